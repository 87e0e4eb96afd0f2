package techtree

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/internal/making"
)

// Limits of a tree.
const (
	maxTypes     = 96
	maxResources = 8
	maxSize      = 32
	maxNumber    = 1e9
)

// Tree is all that the sides of a game can own. Names match whatever their letter case.
type Tree struct {
	// Resources are numbered by their places in this list.
	Resources []string
	// Types are the units and the buildings. The index of each is its [strategy.Kind].
	Types []Type
	// Start names the types that the game hands out. All the others must be ones that can be made from these.
	Start []string
	// Population is the most housing that counts for one side. Zero means no limit.
	Population int
}

// Type is a kind of unit or building. Distances are in tiles.
type Type struct {
	Name string
	// Cost has an amount of each resource that it takes, by name.
	Cost map[string]float64
	// Seconds is how long it takes to make.
	Seconds float64
	// From names what trains or builds it, if anything, and Needs what else must stand first.
	From  string
	Needs []string
	// Houses is the housing that it adds, and Takes what it takes up.
	Houses, Takes int
	// Size is the side of a building. It is 0 for a unit.
	Size int
	// Health is its full health. Zero means 1.
	Health float64
	// Damage is what one blow does, and Reload the seconds between blows: zero means 1. Range is the widest gap between
	// two bodies that it strikes across, and zero means a half.
	Damage, Reload, Range float64
	// Speed is per second, and zero means 4. Sight is how far it sees, and zero means 9.
	Speed, Sight float64
	// Gathers makes a unit a worker.
	Gathers bool
	// Depot is how near a deposit must be to this building to be worked. If no type has one, all deposits can be.
	Depot float64
	// Share is its proportion of an army, relative to the shares of the other troops. Zero means 1, or 0.12 for a unit that
	// is 40% faster than the slowest troop. A unit with no Damage is trained only if it has a share.
	Share float64
}

// Kind returns the kind of a name, or -1 if there is none.
func (t *Tree) Kind(name string) strategy.Kind {
	return strategy.Kind(slices.IndexFunc(t.Types, func(ty Type) bool { return same(ty.Name, name) }))
}

// Kinds returns the kinds by name, as a campaign takes them.
func (t *Tree) Kinds() map[string]strategy.Kind {
	kinds := map[string]strategy.Kind{}
	for k, ty := range t.Types {
		kinds[ty.Name] = strategy.Kind(k)
	}
	return kinds
}

// Cost returns how much of each resource a kind takes, in a new slice.
func (t *Tree) Cost(k strategy.Kind) []float64 {
	cost := make([]float64, len(t.Resources))
	for name, amount := range t.Types[k].Cost {
		if r := index(t.Resources, name); r >= 0 {
			cost[r] = amount
		}
	}
	return cost
}

// Makeable reports which kinds a side can come to make, if it starts with the types of some names.
func (t *Tree) Makeable(start []string) []bool {
	_, made := making.Reach(t.graph(start))
	return made
}

func same(a, b string) bool { return strings.EqualFold(a, b) }

func index(names []string, name string) int {
	return slices.IndexFunc(names, func(n string) bool { return same(n, name) })
}

func (t *Tree) graph(start []string) []making.Item {
	items := make([]making.Item, len(t.Types))
	for k, ty := range t.Types {
		items[k] = making.Item{Name: ty.Name, Maker: int(t.Kind(ty.From)), Given: index(start, ty.Name) >= 0}
		for _, need := range ty.Needs {
			items[k].Needs = append(items[k].Needs, int(t.Kind(need)))
		}
	}
	return items
}

// Check names every mistake in a tree.
func (t *Tree) Check() error {
	var faults []error
	t.check(func(_ place, message string) { faults = append(faults, errors.New("techtree: "+message)) })
	return errors.Join(faults...)
}

// place is a field of a type, or of the tree itself if the kind is -1.
type place struct {
	kind  int
	field string
}

// checker finds the mistakes in a tree.
type checker struct {
	*Tree
	names  []string
	report func(place, string)
	failed bool
}

func (t *Tree) check(report func(place, string)) {
	c := &checker{Tree: t, report: report}
	for _, ty := range t.Types {
		c.names = append(c.names, ty.Name)
	}
	if len(t.Types) == 0 || len(t.Types) > maxTypes || len(t.Resources) > maxResources {
		c.fault(place{-1, ""}, "there are %d types of unit and building and %d resources, but there must be 1 to %d and at most %d",
			len(t.Types), len(t.Resources), maxTypes, maxResources)
		return
	}
	for r, name := range t.Resources {
		if name == "" || index(t.Resources, name) < r {
			c.fault(place{-1, "resources"}, "resource %q needs a name of its own", name)
		}
	}
	for _, name := range t.Start {
		c.known(place{-1, "start"}, "type", name, c.names)
	}
	if len(t.Start) == 0 {
		c.fault(place{-1, "start"}, `"start" must name the units and buildings that a side starts with`)
	}
	c.within(place{-1, "population"}, float64(t.Population), maxNumber)
	for k := range t.Types {
		c.checkType(k)
	}
	if !c.failed {
		making.Faults(t.graph(t.Start), func(k int, cause string) {
			if t.Types[k].From == "" {
				cause += `; give it "from", or list it under "start"`
			}
			c.fault(place{k, ""}, "%s", cause)
		})
	}
	if !c.failed {
		c.checkHousing()
	}
}

// checkHousing finds the types that there could never be room to make.
func (c *checker) checkHousing() {
	housed := slices.ContainsFunc(c.Types, func(ty Type) bool { return ty.Houses > 0 })
	for k, ty := range c.Types {
		switch {
		case ty.From == "" || ty.Takes == 0:
		case c.Population > 0 && ty.Takes > c.Population:
			c.fault(place{k, "takes"}, `"takes" is %d, but the whole "population" is %d`, ty.Takes, c.Population)
		case !housed:
			c.fault(place{k, "takes"}, `"takes" is %d, but no type has "houses"`, ty.Takes)
		}
	}
}

func (c *checker) checkType(k int) {
	ty := &c.Types[k]
	if ty.Name == "" || index(c.names, ty.Name) < k {
		c.fault(place{k, ""}, "each type needs a name of its own")
	}
	costed := make([]bool, len(c.Resources))
	for _, name := range slices.Sorted(maps.Keys(ty.Cost)) {
		c.within(place{k, "cost"}, ty.Cost[name], maxNumber)
		if r := c.known(place{k, "cost"}, "resource", name, c.Resources); r >= 0 && costed[r] {
			c.fault(place{k, "cost"}, "the cost in %q is given twice", name)
		} else if r >= 0 {
			costed[r] = true
		}
	}
	for _, need := range ty.Needs {
		c.known(place{k, "needs"}, "type", need, c.names)
	}
	if ty.From != "" {
		c.known(place{k, "from"}, "type", ty.From, c.names)
	}
	for _, n := range ty.numbers() {
		c.within(place{k, n.field}, *n.value, maxNumber)
	}
	c.within(place{k, "houses"}, float64(ty.Houses), maxNumber)
	c.within(place{k, "takes"}, float64(ty.Takes), maxNumber)
	c.within(place{k, "size"}, float64(ty.Size), maxSize)
	if ty.Gathers && ty.Size > 0 {
		c.fault(place{k, "gathers"}, `a building cannot gather; give it "depot" if workers bring their loads to it`)
	}
	if ty.Depot > 0 && ty.Size == 0 {
		c.fault(place{k, "depot"}, "only a building can be a depot")
	}
}

type number struct {
	field string
	value *float64
}

func (ty *Type) numbers() []number {
	return []number{
		{"seconds", &ty.Seconds}, {"health", &ty.Health}, {"damage", &ty.Damage}, {"reload", &ty.Reload}, {"range", &ty.Range},
		{"speed", &ty.Speed}, {"sight", &ty.Sight}, {"depot", &ty.Depot}, {"share", &ty.Share},
	}
}

func (c *checker) within(at place, value, most float64) {
	if !(value >= 0 && value <= most) {
		c.fault(at, "%q is %v, but must be 0 to %.0f", at.field, value, most)
	}
}

// known returns the index of a name, and reports it if there is none.
func (c *checker) known(at place, what, name string, names []string) int {
	i := index(names, name)
	if i < 0 {
		choices := "; there are " + cmp.Or(strings.Join(names[:min(len(names), 20)], ", "), "none")
		c.fault(at, "%q has the unknown %s %q%s", at.field, what, name, cmp.Or(suggest.Hint(name, names), choices))
	}
	return i
}

func (c *checker) fault(at place, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if at.kind >= 0 {
		message = fmt.Sprintf("%q: %s", c.names[at.kind], message)
	}
	c.failed = true
	c.report(at, message)
}
