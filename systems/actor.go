package systems

import (
	"cmp"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// Actor is a node's view of the agent that it runs for. It is valid only during the call.
//
// Through it a node may read and change its own agent, and read where others are. What would touch another
// agent is put off until the system ends, and then done in agent order. So a node that uses nothing else
// is parallel-safe.
type Actor struct {
	// Each worker has one Actor, which it points at one agent after another. It holds no pointer into the
	// table, since a serial node may spawn an agent and so move the table's arrays.
	ai       *AI
	entity   Entity
	rand     bt.Rand
	parallel bool
	acting   bool    // between become and retire
	thinking bool    // and in its tree
	lent     bool    // a node has had a component that a sync looks at
	delta    float64 // if it is not the frame's
	runner   interp.Runner

	// The worker's scratch memory and output.
	senseScratch
	queryScratch
	routeScratch
	steerScratch
	world    program.World
	effects  []effect
	cargoes  []cargo // its effects point to these
	changed  []Entity
	panics   []*Panic
	counters Counters
	_        [64]byte // keeps workers off each other's cache lines
}

// usual is how many effects, and steps of queries, a system has room for at first.
const usual = 1024

func newActor(ai *AI) *Actor {
	a := &Actor{ai: ai, effects: make([]effect, 0, usual), cargoes: make([]cargo, 0, usual)}
	a.senseScratch.init(ai)
	a.queryScratch.init()
	interp.Bind(&a.runner, &a)
	a.runner.Rand = &a.rand
	return a
}

// become points the actor at an agent, until retire.
func (a *Actor) become(e Entity, r *row) {
	a.entity, a.rand, a.runner.Board, a.acting = e, r.rand, r.Blackboard, true
	if e == a.ai.watched {
		a.runner.Tracer = a.ai.tracer
	} else if a.runner.Tracer != nil {
		a.runner.Tracer = nil
	}
}

func (a *Actor) retire() {
	t, slot := &a.ai.table, a.entity.Slot()
	if b := t.rows[slot].Blackboard; a.lent || b != nil && !b.Linked() {
		t.reach[slot] = max(t.reach[slot], ofNodes)
	}
	if a.lent {
		t.measure(slot)
	}
	a.row().rand, a.acting, a.thinking, a.lent, a.delta = a.rand, false, false, false, 0
}

func (a *Actor) row() *row { return &a.ai.table.rows[a.entity.Slot()] }

// Entity returns the agent's handle.
func (a *Actor) Entity() Entity { return a.entity }

// Blackboard returns the agent's blackboard.
func (a *Actor) Blackboard() *components.Blackboard { return a.runner.Board }

// Agent returns the agent's team and body, to read or change.
func (a *Actor) Agent() *components.Agent {
	a.lent = true
	return a.row().Agent
}

// Intent returns the agent's gamepad, to read or fill. An active route overwrites its Move.
func (a *Actor) Intent() *components.Intent { return a.row().Intent }

// Sensors returns the agent's senses and memory, or nil if it has none.
func (a *Actor) Sensors() *components.Sensors {
	a.lent = true
	return a.row().Sensors
}

// Route returns the agent's route, or nil if it has none.
func (a *Actor) Route() *components.Route {
	a.lent = true
	return a.row().Route
}

// Position returns where the agent is.
func (a *Actor) Position() geom.Vec { return a.ai.table.position[a.entity.Slot()] }

// Velocity returns how fast the agent is moving, per second.
func (a *Actor) Velocity() geom.Vec { return a.ai.table.velocity[a.entity.Slot()] }

// Facing returns the unit vector along which the agent looks.
func (a *Actor) Facing() geom.Vec { return a.ai.table.facing[a.entity.Slot()] }

// Radius returns the radius of the agent's body, with the default filled in.
func (a *Actor) Radius() float64 { return a.ai.Radius(a.entity) }

// Locate returns where another agent is, whether or not it can be sensed, or false if it is gone.
func (a *Actor) Locate(e Entity) (geom.Vec, bool) { return a.ai.table.Position(e), a.ai.table.Alive(e) }

// Resolve returns where the place in a port is, or false if its key is unset or its agent gone.
func (a *Actor) Resolve(p bt.Place) (geom.Vec, bool) {
	who, at, ok := p.Get(a.Blackboard(), a.entity)
	if ok && who != 0 {
		return a.Locate(who)
	}
	return at, ok
}

// Grid returns the level's map.
func (a *Actor) Grid() *nav.Grid { return a.ai.config.Grid }

// Now returns the game time in seconds.
func (a *Actor) Now() float64 { return a.ai.seconds }

// Delta returns the game time in this frame, in seconds. At reduced detail it includes that of the ticks that were put off.
func (a *Actor) Delta() float64 { return cmp.Or(a.delta, a.ai.dt) }

// Rand returns the agent's own random stream, which snapshots save.
func (a *Actor) Rand() *bt.Rand { return &a.rand }

// Sleep spares the calling task, once it returns Running, its ticks for some seconds.
// After several Sleep calls of any kind, the first thing to happen wakes it.
func (a *Actor) Sleep(seconds float64) { a.runner.Sleep(seconds) }

// SleepUntilChange is like Sleep, but until a key changes.
func (a *Actor) SleepUntilChange(key blackboard.Slot) { a.runner.SleepUntilChange(key) }

// SleepUntilEvent is like Sleep, but until an event is raised on the agent's blackboard.
func (a *Actor) SleepUntilEvent(event blackboard.Event) { a.runner.SleepUntilEvent(event) }

// SleepUntilRouteEnds is like Sleep, but until the agent's route arrives, fails or is given another order.
// The task may be woken sooner, so check the route's progress.
func (a *Actor) SleepUntilRouteEnds() { a.runner.SleepUntilSignal() }

// Host returns the world that holds the agent. It panics in a tree that runs on the workers, however many
// those are; such a tree reaches the host through [Actor.Later].
func (a *Actor) Host() Host {
	if a.parallel {
		panic("noumiso: a node defined with bt.ParallelSafe used the host; drop the option, or use Actor.Later")
	}
	return a.ai.host
}
