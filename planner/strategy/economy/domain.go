package economy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/planner/strategy"
)

// horizon is how many wanted items a plan holds, besides what they need.
const horizon = 4

type number = blackboard.Key[float64]

// keys are the planner's view of the game. In the domain, a key of each resource or kind ends in its number.
type keys struct {
	stock, income             []number
	have, want, free, blocked []number
	// making marks the items whose needs are being planned for, since those may go round: a worker needs a hall,
	// which needs a worker.
	making []number
	// lead is how far the army's spending is ahead of its share.
	lead, share, room, slack, left number
}

func (c *Catalogue) declare() error {
	var faults []error
	one := func(name string) number {
		key, err := blackboard.Declare[float64](c.schema, name)
		faults = append(faults, err)
		return key
	}
	each := func(name string, n int) (all []number) {
		for i := range n {
			all = append(all, one(fmt.Sprint(name, i)))
		}
		return all
	}
	n := len(c.items)
	c.keys = keys{
		each("stock", c.resources), each("income", c.resources),
		each("have", n), each("want", n), each("free", n), each("blocked", n), each("making", n),
		one("lead"), one("share"), one("room"), one("slack"), one("left"),
	}
	return errors.Join(faults...)
}

// compile writes the domain:
//
//	Develop   = House, Develop | Grow(the purpose that is behind), Develop | Grow(the other), Develop | nothing
//	Grow      = Get(the wanted kind that is furthest behind) | Get(any wanted kind)
//	Get(kind) = Have(each need), Maker(kind), Room, Afford(each resource), Make(kind)
func (c *Catalogue) compile() (err error) {
	if err := c.declare(); err != nil {
		return err
	}
	d := htn.Define("economy")
	develop := d.Compound("Develop")
	develop.Method("enough").If("left <= 0")
	develop.Method("house").If("room < slack").Do("House", "Count", "Develop")
	develop.Method("army").If("lead < 0 || share == 1").Do("Grow1", "Count", "Develop")
	develop.Method("economy").Do("Grow0", "Count", "Develop")
	develop.Method("spare").Do("Grow1", "Count", "Develop")
	develop.Method("rest")
	d.Primitive("Count").Effects("left -= 1")
	c.defineHousing(d)
	c.defineGrowth(d, Economy)
	c.defineGrowth(d, Army)
	for k := range c.items {
		c.defineItem(d, k)
	}
	for r := range c.resources {
		afford := d.Compound(fmt.Sprint("Afford", r), "amount: float")
		afford.Method("saved").If(fmt.Sprintf("stock%d >= amount", r))
		afford.Method("gather").If(fmt.Sprintf("stock%d < amount", r)).Do(fmt.Sprintf("Gather%d(amount)", r))
		c.steps = append(c.steps, fmt.Sprint("Gather", r))
		d.Primitive(fmt.Sprint("Gather", r), "amount: float").
			Seconds(fmt.Sprintf("min((amount - stock%d) / max(income%[1]d, 1e-9), 3600)", r)).Effects(fmt.Sprintf("stock%d = amount", r))
	}
	c.domain, err = htn.NewLibrary(bt.NewLibrary[struct{}](c.schema)).Compile(d)
	return err
}

// kinds returns those of the items that pass a test.
func (c *Catalogue) kinds(passes func(*Item) bool) (kinds []int) {
	for k := range c.items {
		if passes(&c.items[k]) {
			kinds = append(kinds, k)
		}
	}
	return kinds
}

// defineHousing uses only the cheapest item that adds room, since a town hall is a dear way to house a soldier.
func (c *Catalogue) defineHousing(d *htn.Definition) {
	house := d.Compound("House").Method("build")
	if houses := c.kinds(func(it *Item) bool { return it.Room > 0 }); len(houses) == 0 {
		house.If("false")
	} else {
		house.Do(fmt.Sprint("Get", slices.MinFunc(houses, func(a, b int) int { return cmp.Compare(c.items[a].price(), c.items[b].price()) })))
	}
	room := d.Compound("Room", "needed: float")
	room.Method("free").If("room >= needed")
	room.Method("build").If("room < needed").Do("House", "Room(needed)")
}

func (c *Catalogue) defineGrowth(d *htn.Definition, p Purpose) {
	grow, kinds := d.Compound(fmt.Sprint("Grow", int(p))), c.kinds(func(it *Item) bool { return it.Purpose == p })
	for _, k := range kinds {
		m := grow.Method(fmt.Sprint("behind", k)).If(fmt.Sprintf("have%d < want%[1]d", k))
		for _, other := range kinds {
			if other != k {
				m.If(fmt.Sprintf("have%d * want%d <= have%[2]d * want%[1]d", k, other))
			}
		}
		m.Do(fmt.Sprint("Get", k))
	}
	for _, k := range kinds {
		grow.Method(fmt.Sprint("any", k)).If(fmt.Sprintf("have%d < want%[1]d", k)).Do(fmt.Sprint("Get", k))
	}
	grow.Method("none").If("false")
}

func (c *Catalogue) defineItem(d *htn.Definition, k int) {
	it, name := &c.items[k], func(task string, kind strategy.Kind) string { return fmt.Sprint(task, kind) }
	kind, maker := strategy.Kind(k), &c.items[it.Maker]

	have := d.Compound(name("Have", kind))
	have.Method("there").If(name("have", kind) + " > 0")
	have.Method("get").If(name("have", kind) + " == 0").Do(name("Get", kind))

	makers := d.Compound(name("Maker", kind))
	makers.Method("free").If(name("free", it.Maker) + " > 0")
	makers.Method("first").If(name("have", it.Maker) + " == 0").Do(name("Get", it.Maker))
	if maker.Multiply && it.Seconds > 0 {
		// Another pays if this purpose's income, with the stock spread over a minute, would keep it a third busy.
		another := makers.Method("another").If(name("free", it.Maker) + " <= 0").Do(name("Get", it.Maker))
		for r, amount := range it.Cost {
			another.If(fmt.Sprintf("(income%d * %s + stock%[1]d / 60) * %[3]v >= (have%d + 0.33) * %v",
				r, [...]string{"(1 - share)", "share"}[it.Purpose], it.Seconds, it.Maker, amount))
		}
	}

	get := d.Compound(name("Get", kind)).Method("make").If(fmt.Sprintf("blocked%d == 0 && making%[1]d == 0", k)).Do(name("Begin", kind))
	for _, need := range it.Needs {
		get.Do(name("Have", need))
	}
	get.Do(name("Maker", kind))
	if it.Room < 0 {
		get.Do(fmt.Sprintf("Room(%d)", -it.Room))
	}
	d.Primitive(name("Begin", kind)).Effects(name("making", kind) + " = 1")
	c.steps = append(c.steps, name("Make", kind))
	step := d.Primitive(name("Make", kind)).If(name("free", it.Maker) + " > 0").Effects(fmt.Sprintf(
		"making%d = 0; have%[1]d += 1; free%[1]d += 1; free%d -= 1; room += %d; lead += %v * (%d - share)", k, it.Maker, it.Room, it.price(), it.Purpose))
	for r, amount := range it.Cost {
		if amount > 0 {
			get.Do(fmt.Sprintf("Afford%d(%v)", r, amount))
			step.Effects(fmt.Sprintf("stock%d -= %v", r, amount))
		}
	}
	get.Do(name("Make", kind))
}
