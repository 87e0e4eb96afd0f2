package table

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/nav"
)

// Pilot is a system that finds and follows the routes of agents who move in some other way than walking. Routes and
// steering pass over those, who have the flag Piloted, and walkers go round them.
type Pilot interface {
	System
	// Route follows the walkers' routes in a frame. It takes each agent's Course, and searches within the budget.
	Route()
	// Move follows the walkers' steering.
	Move()
	// Ways returns the map as queries are to see it for an agent, or nil if that is not its own, or goes where walkers do.
	Ways(w *Worker, slot int) query.Ways
}

// Movement is a way of moving that a game has defined.
type Movement struct {
	Name     string
	Settings MovementSettings
	// Offset leads from an agent's position to the middle of its body.
	Offset geom.Vec
	// Sideways says that its agents are seen from the side.
	Sideways bool
}

// MovementSettings has a type for each pilot, by which that knows its own agents.
type MovementSettings interface {
	// Digest differs for settings that would give a saved path another meaning.
	Digest() uint64
}

// Bulky is MovementSettings that have their own defaults for an Agent's Radius and Speed.
type Bulky interface {
	Bulk(tile float64) (radius, speed float64)
}

// Sideways is MovementSettings whose agents are seen from the side. Their positions need not be the middles of their bodies.
type Sideways interface {
	ToMiddle() geom.Vec
}

// DefineMovement adds a way of moving.
func (v *Vocabulary) DefineMovement(name string, settings MovementSettings) (components.Movement, error) {
	switch {
	case name == "":
		return 0, errors.New("a movement needs a name")
	case v.FindMovement(name) != 0:
		return 0, fmt.Errorf("movement %q is defined twice", name)
	case len(v.Movements) == math.MaxUint8:
		return 0, fmt.Errorf("movement %q: there may be %d at most", name, math.MaxUint8)
	}
	m := Movement{Name: name, Settings: settings}
	if own, ok := settings.(Sideways); ok {
		m.Offset, m.Sideways = own.ToMiddle(), true
	}
	v.Movements, v.Offset = append(v.Movements, m), cmp.Or(v.Offset, m.Offset)
	return components.Movement(len(v.Movements)), nil
}

// FindMovement returns zero for an unknown name.
func (v *Vocabulary) FindMovement(name string) components.Movement {
	return components.Movement(1 + slices.IndexFunc(v.Movements, func(m Movement) bool { return m.Name == name }))
}

// Movement returns a definition, or the zero one for walking.
func (v *Vocabulary) Movement(m components.Movement) Movement {
	if m == 0 {
		return Movement{}
	}
	return v.Movements[m-1]
}

// MovementOf returns how an agent moves, as of the last sync.
func (w *Walkers) MovementOf(slot int) components.Movement {
	if w.t.Flags[slot]&Piloted == 0 {
		return 0
	}
	return paged.Get(&w.movements, slot)
}

// relinkMovement hands an agent to another pilot, or back to routes and steering, and keeps its order.
func (t *Table) relinkMovement(slot int) {
	m := t.Agent(slot).Movement
	piloted := m != 0 || t.TurnBased
	if m == t.MovementOf(slot) && piloted == (t.Flags[slot]&Piloted != 0) {
		return
	}
	if int(m) > len(t.Vocabulary.Movements) {
		panic(fmt.Sprintf("noumiso: the Movement of %v is from other definitions", t.IDs[slot]))
	}
	paged.Put(&t.movements, slot, m)
	t.Flags[slot].Set(Piloted, piloted)
	t.Motion[slot].Forget()
	if r := t.Route(slot); r != nil {
		r.Replan()
		t.TakeBack(slot)
		t.Flags[slot] |= When(r.Progress().Active(), Walking)
	}
}

// Course returns what a pilot is to do for an agent in a step of some seconds, or false if it has no order under way.
// It sees to targets, and to orders that wait. Once an order has ended, it takes back the Move that Drive has given.
func (w *Worker) Course(e Entity, seconds float64) (route.Course, bool) {
	slot := e.Slot()
	r := w.Route(slot)
	if r == nil {
		return route.Course{}, false
	}
	for r.Progress().Active() && r.Target() != 0 {
		if at, alive := w.Locate(r.Target()); alive {
			r.Retarget(at)
			break
		}
		r.LoseTarget(w.Grid)
		w.EndOrder(e)
	}
	r.Rest(seconds)
	if p := r.Progress(); p != nav.Planning && p != nav.Moving {
		w.LetGo(slot)
		return route.Course{}, false
	}
	w.Flags[slot] |= Walking
	return r.Course(w.Position[slot]), true
}

// Reach is a pilot saying that an agent has come to the goal of its Course, or if short, as near as it can.
// The next Course may be for a tour's next stop, or a queued order.
func (w *Worker) Reach(e Entity, short bool) {
	w.Route(e.Slot()).Reach(w.Grid, w.Position[e.Slot()], short)
	w.endCourse(e)
}

// Miss is a pilot saying that an agent has no way, or is stuck. It blames an agent, if any, and a place.
func (w *Worker) Miss(e Entity, cause nav.Cause, blocker Entity, where geom.Vec) {
	w.Route(e.Slot()).Miss(w.Grid, w.Position[e.Slot()], cause, blocker, where)
	w.endCourse(e)
}

func (w *Worker) endCourse(e Entity) {
	if !w.Route(e.Slot()).Progress().Active() && !w.EndOrder(e) {
		w.LetGo(e.Slot())
	}
}

// MovementWanted is MovementOf as the sync that is under way will leave it.
func (p *Parts) MovementWanted(slot int) components.Movement { return p.t.Agent(slot).Movement }
