package systems

import (
	"cmp"
	"unsafe"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/objects"
	"github.com/noumiso/noumiso/systems/internal/querying"
	"github.com/noumiso/noumiso/systems/internal/senses"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Actor is a node's view of the agent that it runs for. It is valid only during the call.
//
// Through it a node may read and change its own agent, and read where others are. What would touch another
// agent is put off until the system ends, and then done in agent order. So a node that uses nothing else
// is parallel-safe.
type Actor struct {
	w  table.Worker // first, so that a worker and its actor have one address
	ai *AI
}

// newActor returns that of a worker, or with -1 one that only looks.
func newActor(ai *AI, number int) *Actor {
	a := &Actor{ai: ai}
	a.w.Init(ai.t, number)
	interp.Bind(&a.w.Runner, &a)
	return a
}

func actorOf(w *table.Worker) *Actor { return (*Actor)(unsafe.Pointer(w)) }

// Entity returns the agent's handle.
func (a *Actor) Entity() Entity { return a.w.Self }

// Blackboard returns the agent's blackboard.
func (a *Actor) Blackboard() *components.Blackboard { return a.w.Blackboard() }

// Agent returns the agent's team and body, to read or change.
func (a *Actor) Agent() *components.Agent { return a.w.Borrow(components.HasAgent).Agent }

// Intent returns the agent's gamepad, to read or fill. An active route overwrites its Move.
func (a *Actor) Intent() *components.Intent { return a.w.OwnIntent() }

// Sensors returns the agent's senses and memory, or nil if it has none.
func (a *Actor) Sensors() *components.Sensors { return a.w.Borrow(components.HasSensors).Sensors }

// Route returns the agent's route, or nil if it has none.
func (a *Actor) Route() *components.Route { return a.w.Borrow(components.HasRoute).Route }

// Position returns where the agent is.
func (a *Actor) Position() geom.Vec { return a.w.Here() }

// Velocity returns how fast the agent is moving, per second.
func (a *Actor) Velocity() geom.Vec { return a.w.Velocity[a.w.Slot] }

// Facing returns the unit vector along which the agent looks.
func (a *Actor) Facing() geom.Vec { return a.w.Facing[a.w.Slot] }

// Radius returns the radius of the agent's body, with the default filled in.
func (a *Actor) Radius() float64 { return a.w.Radius(a.w.Self) }

// Locate returns where another agent is, whether or not it can be sensed, or false if it is gone.
func (a *Actor) Locate(e Entity) (geom.Vec, bool) { return a.w.Locate(e) }

// Resolve returns where the place in a port is, or false if its key is unset or its agent gone.
func (a *Actor) Resolve(p bt.Place) (geom.Vec, bool) { return a.w.Resolve(p) }

// Relation returns how the agent regards another, or 0 if that one is gone.
func (a *Actor) Relation(other Entity) sensors.Relation { return a.w.Relation(other) }

// Grid returns the level's map.
func (a *Actor) Grid() *nav.Grid { return a.w.Map }

// Now returns the game time in seconds.
func (a *Actor) Now() float64 { return a.w.Seconds }

// Delta returns the game time in this frame, in seconds. At reduced detail it includes that of the ticks that were put off.
func (a *Actor) Delta() float64 { return cmp.Or(a.w.Elapsed, a.w.Delta) }

// Rand returns the agent's own random stream, which snapshots save.
func (a *Actor) Rand() *bt.Rand { return &a.w.Random }

// Sleep spares the calling task, once it returns Running, its ticks for some seconds.
// After several Sleep calls of any kind, the first thing to happen wakes it.
func (a *Actor) Sleep(seconds float64) { a.w.Runner.Sleep(seconds) }

// SleepUntilChange is like Sleep, but until a key changes.
func (a *Actor) SleepUntilChange(key blackboard.Slot) { a.w.Runner.SleepUntilChange(key) }

// SleepUntilEvent is like Sleep, but until an event is raised on the agent's blackboard.
func (a *Actor) SleepUntilEvent(event blackboard.Event) { a.w.Runner.SleepUntilEvent(event) }

// SleepUntilRouteEnds is like Sleep, but until the agent's route arrives, fails or is given another order.
// The task may be woken sooner, so check the route's progress.
func (a *Actor) SleepUntilRouteEnds() { a.w.Runner.SleepUntilSignal() }

// Hold works the agent's gamepad for this frame only: it adds the buttons, and sets Move and Aim unless they are
// zero. The tree's next tick lets go of them first. So a task that calls Hold on each tick has nothing to undo
// when it is aborted, and cannot undo what another task holds.
func (a *Actor) Hold(in components.Intent) { a.w.Hold(a.w.Slot, in) }

// Recall returns the record that matters most of those in the agent's memory that a filter picks, or false.
func (a *Actor) Recall(f sensors.Filter) (sensors.Record, bool) { return senses.Recall(&a.w, f) }

// Forget drops the records that a filter picks from the agent's memory, with the usual events and keys.
func (a *Actor) Forget(f sensors.Filter) { senses.Forget(&a.w, f) }

// Claimed returns the smart object that the agent holds a place of, or nobody.
func (a *Actor) Claimed() Entity { return objects.Claimed(&a.w) }

// Emit is [AI.Emit] for a node. The stimulus sets out when the system ends.
func (a *Actor) Emit(s sensors.Stimulus) {
	senses.Check(a.w.Vocabulary, s.Sense)
	table.Put(&a.w.Stimuli, &a.w, a.w.Self, s)
}

// MakeNoise makes a noise where the agent stands, which carries so far. It is heard in the next frame.
func (a *Actor) MakeNoise(radius float64) {
	a.Emit(sensors.Noise{Position: a.Position(), Radius: radius, Source: a.w.Self}.Stimulus())
}

// Tell writes a key of another agent when the system ends, as in a.Tell(victim, Hurt.To(true)).
// It does nothing if that agent is gone or has no blackboard.
func (a *Actor) Tell(e Entity, w blackboard.Write) {
	a.w.Tell(e, w)
}

// Warp teleports the agent when the system ends.
func (a *Actor) Warp(to geom.Vec) { a.w.WarpLater(to) }

// Later calls f for this agent when the system ends, on the goroutine that runs the frame, unless the agent is
// gone by then. There f may do anything, such as spawn and remove entities. To avoid allocating, build f once.
func (a *Actor) Later(f func(*Actor)) {
	if f == nil {
		panic("noumiso: Actor.Later needs a function, not nil")
	}
	a.w.Later(*(*func(*table.Worker))(unsafe.Pointer(&f))) // a wrapper would allocate
}

// Host returns the world that holds the agent. It panics in a tree that runs on the workers, however many
// those are; such a tree reaches the host through [Actor.Later].
func (a *Actor) Host() Host {
	if a.w.Parallel {
		panic("noumiso: a node defined with bt.ParallelSafe used the host; drop the option, or use Actor.Later")
	}
	return a.ai.host
}

// asker is an actor as the query nodes see it.
type asker struct{ querying.Asker }

func askerOf(w *table.Worker) query.Asker { return asker{querying.Asker{W: w}} }

func (a asker) Agent() *Actor                             { return actorOf(a.W) }
func (a asker) Usable(e Entity) bool                      { return objects.Usable(a.W, e) }
func (a asker) Tagged(e Entity, tag blackboard.Name) bool { return objects.Tagged(a.W, e, tag) }
