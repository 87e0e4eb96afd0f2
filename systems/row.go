package systems

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/htn/execution"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/query"
	rt "github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/private"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/squad"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

var wiring = components.Wiring(private.Key{})

// row is what a system reads only once it has work to do for an agent.
type row struct {
	// These come first, so that all that sensing reads is close together.
	memory *sensors.Memory
	watch  watch
	// The host's components, with stand-ins for those that the others cannot do without.
	components.Set
	// The engines' state. Each is made for one agent and never reused, so that a component which the game has
	// kept cannot come to show another's.
	cursor    *interp.Cursor
	tree      *bt.Tree // the cursor's, here to spare each sync a cache miss
	route     *rt.Route
	buffer    *query.Buffer
	execution *execution.Execution
	squad     *squad.State

	rand    rng.Stream
	leader  Entity           // the head of the squad that it is a member of
	putOff  clock.Time       // when its tree was last ticked, if reduced detail has put off the next tick
	held    uint64           // the buttons that its tree holds
	joined  int16            // one more than the team whose shared keys its board has, or 0
	parts   components.Parts // which components are the host's
	effects uint32           // numbers the agent's effects, to keep them in order
}

// Bind says where an agent's components are. Call it again whenever one is added, removed or moved.
// No two agents may share one: see [components.Owners].
func (t *Table) Bind(e Entity, set components.Set) {
	if !t.Alive(e) {
		return
	}
	slot, r := e.Slot(), &t.rows[e.Slot()]
	if t.reach[slot] = ofGame; r.Agent != nil && set.Parts() == r.parts && set == r.Only(r.parts) {
		return
	}
	if t.flags[slot] |= rebound; r.parts&^set.Parts() != 0 {
		t.flags[slot] |= bereaved
	}
	r.bind(set)
	t.limbs[slot].intent = r.Intent
	t.show(slot)
}

// Components returns the components that an agent's host has bound.
func (t *Table) Components(e Entity) components.Set {
	if !t.Alive(e) {
		return components.Set{}
	}
	t.touched()
	r := &t.rows[e.Slot()]
	if t.reach[e.Slot()] != ofGame {
		t.reach[e.Slot()] = ofGame
	}
	return r.Only(r.parts)
}

func (r *row) bind(set components.Set) {
	parts := set.Parts()
	thinks := set.TreeCursor != nil || r.cursor != nil // a tree that has been taken away must still be aborted
	standIn(&set.Agent, r.Agent, r.parts&components.HasAgent, true)
	standIn(&set.Intent, r.Intent, r.parts&components.HasIntent, thinks || set.Route != nil)
	standIn(&set.Blackboard, r.Blackboard, r.parts&components.HasBlackboard, thinks || set.Sensors != nil)
	if set.Blackboard != r.Blackboard {
		unlink(r.Blackboard)
		unlink(set.Blackboard)
	}
	r.Set, r.parts = set, parts
}

// standIn fills a gap that needs it with the stand-in that was there before, or else with a new one.
func standIn[C any](gap **C, old *C, wasHosts components.Parts, needed bool) {
	switch {
	case *gap != nil || !needed:
	case old != nil && wasHosts == 0:
		*gap = old
	default:
		*gap = new(C)
	}
}

func unlink(b *components.Blackboard) {
	if b != nil {
		boards.Unlink(b)
	}
}

// intact reports whether the game has left the components' links alone.
func (r *row) intact() bool {
	return (r.Blackboard == nil || r.Blackboard.Linked()) &&
		(r.TreeCursor == nil || r.keepsTree() && !wiring.TreeCursorPending(r.TreeCursor)) &&
		(r.Route == nil || wiring.RouteLinked(r.Route, r.route)) &&
		(r.Sensors == nil || wiring.SensorsLinked(r.Sensors, r.memory)) &&
		(r.Plan == nil || wiring.PlanLinked(r.Plan, r.execution)) &&
		(r.Squad == nil || wiring.SquadLinked(r.Squad, r.squad) && !wiring.SquadPending(r.Squad)) &&
		(r.QueryBuffer == nil || wiring.QueryBufferLinked(r.QueryBuffer, r.buffer))
}

// show packs what systems need of an agent's Agent. It writes only what has changed, so that the lines stay clean.
func (t *Table) show(slot int) {
	agent := t.rows[slot].Agent
	if profile := (sensors.Profile{Height: agent.Height, Stealth: agent.Stealth}); t.team[slot] != agent.Team || t.profile[slot] != profile {
		t.team[slot], t.profile[slot] = agent.Team, profile
		if profile != (sensors.Profile{}) {
			t.profiled.Store(true)
		}
	}
	t.measure(slot)
}

// measure is the part of show that no worker reads of another's agent.
func (t *Table) measure(slot int) {
	agent := t.rows[slot].Agent
	radius, speed := size(agent, t.tile)
	if b := (build{radius, speed, float32(agent.Acceleration), agent.Layers, agent.Class, agent.RightOfWay}); t.build[slot] != b || t.tiers[slot].speed == 0 {
		t.build[slot], t.tiers[slot].speed = b, float32(speed/t.tile)
	}
	if tier := &t.tiers[slot]; tier.pinned != agent.Detail {
		tier.pinned = agent.Detail
	}
	if radius > usualRadius*t.tile != (t.flags[slot]&bulky != 0) {
		t.flags[slot] ^= bulky
	}
}

// size returns an agent's radius and top speed, in the game's units.
func size(a *components.Agent, tile float64) (radius, speed float64) {
	radius, speed = a.Radius, a.Speed
	if radius == 0 {
		radius = 0.4 * tile
	}
	if speed == 0 {
		speed = 4 * tile
	}
	if !(radius > 0) {
		radius = 0
	}
	if !(speed > 0) {
		speed = 0
	}
	return radius, speed
}
