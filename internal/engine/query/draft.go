package query

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
)

// Draft is a query whose steps are being gathered. The zero value is ready to use.
type Draft struct {
	plan   Plan
	scopes []scope // one for the Query, and one for each decorator on the way down to the running step
	fault  Fault   // of the last step that failed

	near    []Entity
	points  []geom.Vec
	members []queries.Anchor
}

type scope struct {
	context        span
	fault          Fault // why the context is no use
	steps, anchors int   // how many there were on entry
}

var selfSpan = span{0, 1}

// Reserve makes room for a query of any usual size.
func (d *Draft) Reserve() {
	d.plan.Reserve(maxSteps)
	d.scopes, d.members = make([]scope, 0, 8), make([]queries.Anchor, 0, maxSteps)
}

// Clear drops a query that a panic has left half gathered.
func (d *Draft) Clear() { d.scopes = d.scopes[:0] }

// open begins a scope with the context of the one round it.
func (d *Draft) open(v View) *scope {
	if len(d.scopes) == 0 {
		d.plan.Clear()
		d.plan.anchors, d.fault = append(d.plan.anchors, anchor{Anchor: v.Self()}), queries.StepFailed
	}
	s := scope{steps: len(d.plan.steps), anchors: len(d.plan.anchors)}
	s.context, s.fault = d.context()
	d.scopes = append(d.scopes, s)
	return &d.scopes[len(d.scopes)-1]
}

// close ends a scope, and unless all has gone well takes back its steps.
func (d *Draft) close(succeeded bool) bool {
	s := d.scopes[len(d.scopes)-1]
	d.scopes = d.scopes[:len(d.scopes)-1]
	if !succeeded {
		d.plan.steps, d.plan.anchors = d.plan.steps[:s.steps], d.plan.anchors[:s.anchors]
	}
	return succeeded
}

func (d *Draft) context() (span, Fault) {
	if len(d.scopes) == 0 {
		return d.self()
	}
	s := &d.scopes[len(d.scopes)-1]
	return s.context, s.fault
}

func (d *Draft) self() (span, Fault) {
	if !d.plan.anchors[0].At.IsFinite() {
		return span{}, queries.NoContext
	}
	return selfSpan, 0
}

// A source appends the members of a context to the draft's anchors.
type source func(View, *Draft) Fault

// capture makes a context of what a source appends.
func (d *Draft) capture(v View, from source) (span, Fault) {
	first := len(d.plan.anchors)
	fault := from(v, d)
	members := d.plan.anchors[first:]
	for i := range members {
		if !members[i].At.IsFinite() {
			fault = queries.NoContext
		}
	}
	switch {
	case fault != 0:
	case len(members) == 0:
		fault = queries.NoContext
	case len(d.plan.anchors)-1 > maxItems:
		fault = queries.TooManyItems
	default:
		return span{int32(first), int32(len(members))}, 0
	}
	d.plan.anchors = d.plan.anchors[:first]
	return span{}, fault
}

// addPoint makes a point an anchor that is like the asker in all else.
func (d *Draft) addPoint(p geom.Vec) *anchor {
	a := d.plan.anchors[0]
	a.At, a.Who = p, 0
	d.plan.anchors = append(d.plan.anchors, a)
	return &d.plan.anchors[len(d.plan.anchors)-1]
}

// addAgent returns nil if the agent is gone.
func (d *Draft) addAgent(v View, e Entity) *anchor {
	a, ok := v.Locate(e)
	if !ok {
		return nil
	}
	d.plan.anchors = append(d.plan.anchors, anchor{Anchor: a})
	return &d.plan.anchors[len(d.plan.anchors)-1]
}

// addMembers adds what a game's context has returned. That may be the game's own slice, so it is not kept as scratch.
func (d *Draft) addMembers(members []queries.Anchor) {
	for _, a := range members {
		d.plan.anchors = append(d.plan.anchors, anchor{Anchor: a})
	}
	d.members = slices.Grow(d.members, len(members))
}

func fromPlace(place bt.Place) source {
	return func(v View, d *Draft) Fault {
		self := d.plan.anchors[0]
		who, at, ok := place.Get(v.Blackboard(), self.Who)
		switch {
		case place.IsSelf():
			d.plan.anchors = append(d.plan.anchors, self)
		case !ok:
			return queries.NoContext
		case who == 0:
			d.addPoint(at)
		case d.addAgent(v, who) == nil:
			return queries.TargetGone
		default:
			d.plan.anchors[len(d.plan.anchors)-1].vital = true
		}
		return 0
	}
}

func fromList(list blackboard.Points) source {
	return func(v View, d *Draft) Fault {
		for i := range list.Len(v.Blackboard()) {
			d.addPoint(list.At(v.Blackboard(), i))
		}
		return 0
	}
}

// addAnswer adds the items of an earlier answer. Its agents count where they are now.
func (d *Draft) addAnswer(v View, b *Buffer) {
	if b == nil {
		return
	}
	for _, it := range b.Items() {
		if it.Who == 0 {
			d.addPoint(it.At).Height = it.Height
		} else {
			d.addAgent(v, it.Who)
		}
	}
}

// addSensed adds each agent that the asker remembers, where it was last sensed.
// A stimulus without a source is a point, and is left out if a relation is asked for.
func (d *Draft) addSensed(v View, regarded sensors.Relation, inView bool) {
	records, now := v.Memory()
	for i := range records {
		switch r := &records[i]; {
		case inView && !r.InView:
		case r.Who == 0 && regarded == sensors.Anyone:
			d.addPoint(r.Position)
		case v.Relation(r.Who)&regarded != 0 && isFreshest(records, i, now):
			if a := d.addAgent(v, r.Who); a != nil {
				a.At = r.Position
			}
		}
	}
}

func isFreshest(records []sensors.Record, i int, now float64) bool {
	r := &records[i]
	for k := range records {
		if other := &records[k]; other.Who == r.Who && !r.InView && (other.InView || other.Age(now) < r.Age(now) || other.Age(now) == r.Age(now) && k < i) {
			return false
		}
	}
	return true
}
