package query

import (
	"fmt"
	"math"

	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

// recipe is one use of a step's node. It holds the step as far as that is the same for every asker.
type recipe struct {
	base     step
	numbers  []numberPort // those that are read from the blackboard
	from, to context
	tagKey   blackboard.Key[blackboard.Name]
	level    bool // its height is the asker's
	tiled    bool // its spacing is a tile
	// mayBeEmpty makes a context with nobody in it no fault, but no step either.
	mayBeEmpty bool
}

// context finds the anchors for one of a step's ports.
type context func(View, *Draft) (span, Fault)

// form is a recipe while its ports are being read.
type form struct {
	*bt.Ports
	*recipe
}

type numberPort struct {
	value bt.Number
	field func(*step) *float64
	bounds
}

type bounds struct {
	least, most float64
	words       string
}

var (
	finite      = bounds{-math.MaxFloat64, math.MaxFloat64, "is not finite"}
	notNegative = bounds{0, math.MaxFloat64, "is less than 0"}
	positive    = bounds{math.SmallestNonzeroFloat64, math.MaxFloat64, "is not above zero"}
	weights     = bounds{-maxWeight, maxWeight, fmt.Sprint("is beyond ±", maxWeight)}
	angles      = bounds{0, 360, "is not from 0 to 360"}
	counts      = bounds{1, maxItems, fmt.Sprint("is not from 1 to ", maxItems)}
	shares      = bounds{0, 1, "is not from 0 to 1"}
)

func (b bounds) hold(v float64) bool { return v >= b.least && v <= b.most }

// check refuses a constant that is out of bounds.
func (b bounds) check(p *bt.Ports, name string, n bt.Number) bt.Number {
	if v, fixed := n.Fixed(); fixed && !b.hold(v) {
		p.Refuse(fmt.Sprintf("port %q: %v %s", name, v, b.words))
	}
	return n
}

func radiusOf(s *step) *float64  { return &s.radius }
func innerOf(s *step) *float64   { return &s.inner }
func spacingOf(s *step) *float64 { return &s.spacing }
func heightOf(s *step) *float64  { return &s.height }
func xOf(s *step) *float64       { return &s.size.X }
func yOf(s *step) *float64       { return &s.size.Y }
func worstOf(s *step) *float64   { return &s.worst }
func bestOf(s *step) *float64    { return &s.best }
func weightOf(s *step) *float64  { return &s.weight }

func (f form) number(field func(*step) *float64, b bounds, name, fallback, doc string) {
	f.bind(numberPort{b.check(f.Ports, name, f.Number(name, fallback, doc)), field, b})
}

// optional leaves the field as it is, and returns false, unless the port is given.
func (f form) optional(field func(*step) *float64, b bounds, name, doc string) bool {
	n, given := f.OptionalNumber(name, doc)
	if given {
		f.bind(numberPort{b.check(f.Ports, name, n), field, b})
	}
	return given
}

func (r *recipe) bind(port numberPort) {
	if v, fixed := port.value.Fixed(); fixed && port.hold(v) {
		*port.field(&r.base) = v
	} else {
		*port.field(&r.base) = math.NaN() // so that no check at load takes it for a constant
		r.numbers = append(r.numbers, port)
	}
}

func (f form) flag(t traits, name, doc string) {
	if f.Flag(name, false, doc) {
		f.base.traits ^= t
	}
}

func (f form) relation(doc string) {
	f.base.relation = regards[f.Choice("relation", relationNames, doc)]
}

func (f form) tag(required bool) {
	var word blackboard.Name
	word, f.tagKey = f.Name("tag", required, "The tag that it must have, or in braces a name key that holds it.")
	f.base.name = uint64(word)
}

// place declares a port that names a context. It returns nil if that is not given.
func place(p *bt.Ports, name string, required bool, doc string) context {
	at, list := hidden.Of(p).Places(name, required, doc)
	switch {
	case !p.Given(name):
		return nil
	case !list.IsZero():
		return fromList(list).context()
	case at.IsSelf():
		return func(_ View, d *Draft) (span, Fault) { return d.self() }
	}
	return fromPlace(at).context()
}

func (s source) context() context {
	return func(v View, d *Draft) (span, Fault) { return d.capture(v, s) }
}

// origin declares the port for what the step measures from.
func (f form) origin(name, doc string) {
	f.from = place(f.Ports, name, false, doc+" By default it is the query's context.")
	if f.from == nil {
		f.from = func(_ View, d *Draft) (span, Fault) { return d.context() }
	}
}

// add appends the step to a draft, or says why it cannot.
func (r *recipe) add(v View, d *Draft) Fault {
	if len(d.plan.steps) == maxSteps {
		return queries.TooManySteps
	}
	steps, anchors := len(d.plan.steps), len(d.plan.anchors)
	d.plan.steps = append(d.plan.steps, r.base)
	fault := r.complete(v, d, &d.plan.steps[steps])
	if fault != 0 {
		d.plan.steps, d.plan.anchors = d.plan.steps[:steps], d.plan.anchors[:anchors]
	}
	return fault
}

func (r *recipe) complete(v View, d *Draft, s *step) (fault Fault) {
	for _, port := range r.numbers {
		*port.field(s) = port.value.Get(v.Blackboard())
		if !port.hold(*port.field(s)) {
			return queries.BadNumber
		}
	}
	if !r.tagKey.IsZero() {
		s.name = uint64(r.tagKey.Get(v.Blackboard()))
		if s.name == 0 {
			return queries.NoContext
		}
	}
	if r.level {
		s.height = d.plan.anchors[0].Height
	}
	if r.tiled {
		s.spacing = v.Grid().TileSize()
	}
	if r.from != nil {
		s.from, fault = r.from(v, d)
	}
	if r.to != nil && fault == 0 {
		s.to, fault = r.to(v, d)
	}
	switch {
	case fault != 0:
		return fault
	case s.is(scores) && s.best == s.worst:
		return queries.BadNumber
	case s.op.generates() && s.candidates()*float64(s.from.count) > maxItems:
		return queries.TooManyItems
	}
	return 0
}
