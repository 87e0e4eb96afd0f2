package systems

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/htn/execution"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/internal/prefetch"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/sensors"
)

// effect is something that an agent does to shared state, put off until its system ends.
type effect struct {
	who    Entity
	number uint32
	kind   effectKind
	event  EventKind
	ticket uint32
	sense  sensors.Sense
	other  Entity
	*cargo
}

// cargo is what the rarer effects carry. It is kept apart since every agent may have an effect in one frame.
type cargo struct {
	at        geom.Vec
	stimulus  sensors.Stimulus
	write     blackboard.Write
	query     *query.Plan
	execution *execution.Execution
	call      func(*Actor)
}

type effectKind uint8

const (
	effectEmit effectKind = iota
	effectTell
	effectWarp
	effectCall
	effectQuery
	effectSearch
	effectLeap
	effectJam
	effectClaim
	effectSurround
	effectPlan
	effectEvent
)

// Tell writes a key of another agent when the system ends, as in a.Tell(victim, Hurt.To(true)).
// It does nothing if that agent is gone or has no blackboard.
func (a *Actor) Tell(e Entity, w blackboard.Write) {
	a.put(a.entity, effect{kind: effectTell, other: e, cargo: a.stow(cargo{write: w})})
}

// Warp teleports the agent when the system ends.
func (a *Actor) Warp(to geom.Vec) {
	a.put(a.entity, effect{kind: effectWarp, cargo: a.stow(cargo{at: to})})
}

// Later calls f for this agent when the system ends, on the goroutine that runs the frame, unless the agent is
// gone by then. There f may do anything, such as spawn and remove entities. To avoid allocating, build f once.
func (a *Actor) Later(f func(*Actor)) {
	if f == nil {
		panic("noumiso: Actor.Later needs a function, not nil")
	}
	a.put(a.entity, effect{kind: effectCall, cargo: a.stow(cargo{call: f})})
}

func (a *Actor) put(who Entity, e effect) {
	r := &a.ai.table.rows[who.Slot()]
	r.effects++
	e.who, e.number = who, r.effects
	a.effects = append(a.effects, e)
}

// stow keeps a cargo until the end of the next flush.
func (a *Actor) stow(c cargo) *cargo {
	a.cargoes = append(a.cargoes, c)
	return &a.cargoes[len(a.cargoes)-1]
}

// flush applies the workers' effects in agent order, and gathers their counts.
func (ai *AI) flush() {
	for {
		ai.effects = ai.effects[:0]
		for _, a := range ai.actors {
			ai.effects, a.effects = append(ai.effects, a.effects...), a.effects[:0]
		}
		if len(ai.effects) == 0 {
			break
		}
		slices.SortFunc(ai.effects, func(a, b effect) int {
			return cmp.Or(cmp.Compare(a.who, b.who), int(int32(a.number-b.number)))
		})
		for i := range ai.effects {
			if i+4 < len(ai.effects) { // this is serial, so a miss here holds up every worker
				slot := ai.effects[i+4].who.Slot()
				prefetch.Value(&ai.table.rows[slot])
				prefetch.Value(ai.table.limbs[slot].route)
			}
			ai.apply(&ai.effects[i])
		}
	}
	for _, a := range ai.actors {
		a.flushed()
		a.cargoes = a.cargoes[:0]
		a.counters.Aborts, a.runner.Aborts = a.runner.Aborts, 0
		ai.counters.take(&a.counters)
	}
	if ai.vocabulary.onPanic != nil {
		ai.reportPanics()
	}
}

func (ai *AI) apply(e *effect) {
	t := &ai.table
	switch e.kind {
	case effectEmit:
		ai.Emit(e.stimulus)
	case effectTell:
		if t.Alive(e.other) && t.rows[e.other.Slot()].Blackboard != nil {
			e.write.Apply(t.rows[e.other.Slot()].Blackboard)
		}
	case effectPlan:
		ai.plans.dispatcher.Settle(e.who, e.execution)
	case effectEvent:
		ai.events = append(ai.events, Event{Kind: e.event, Who: e.who, Other: e.other, Sense: e.sense})
	default:
		if t.Alive(e.who) {
			ai.applyToSelf(e)
		}
	}
}

func (ai *AI) applyToSelf(e *effect) {
	t, slot := &ai.table, e.who.Slot()
	switch r := &t.rows[slot]; e.kind {
	case effectWarp:
		t.position[slot], t.velocity[slot] = e.at, geom.Vec{}
		ai.warped = true
		if r.route != nil {
			r.route.Replan()
		}
	case effectCall:
		a := ai.serialActor()
		a.become(e.who, r)
		e.call(a)
		a.retire()
	case effectQuery:
		ai.queries.ask(e.who, r, e.query)
	case effectLeap:
		ai.routes.leap(e.who, r)
	case effectJam:
		ai.routes.fallIn(e.who, r)
	case effectSearch:
		ai.routes.ask(e.who, r)
	case effectClaim:
		ai.settleClaim(e.who)
	case effectSurround:
		ai.sieges.join(e.who, e.ticket)
	}
}

// serialActor returns the actor of the goroutine that runs the frame, for nodes that may use the host.
func (ai *AI) serialActor() *Actor {
	a := ai.actors[0]
	a.parallel, a.runner.Now = false, ai.now
	return a
}
