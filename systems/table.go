package systems

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"sync/atomic"

	rt "github.com/noumiso/noumiso/internal/engine/route"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
)

// Table lists the agents of one AI. Anyone may read it between frames; only a [Host] changes it.
// Its methods treat a removed agent as nobody: they do nothing, or return zero.
type Table struct {
	// touched is called before the game is given a board.
	touched func()

	// By slot. What a system scans for every agent is packed, so that it passes over the idle ones without
	// following a pointer.
	ids      []Entity // zero once the agent has left
	flags    []flags
	team     []uint8
	profile  []sensors.Profile
	build    []build
	tiers    []tier
	reach    []reach
	limbs    []limbs
	wrote    []geom.Vec // the last Move that a route or a squad put in the Intent
	manners  []manners
	position []geom.Vec
	velocity []geom.Vec
	facing   []geom.Vec
	shifted  []geom.Vec // how far the game has moved the agent since the last frame began
	wake     boards.WakeList
	serveAt  []clock.Time
	lookAt   []clock.Time
	lookCost []int32
	rows     []row
	claims   []claim
	offers   []*offer

	order   []Entity // by serial number, with those who are leaving
	leaving []Entity // removed, but their tasks have yet to be aborted
	// A slot rests in limbo until a frame begins. So the slots that agents get do not depend on whether
	// a snapshot was taken between two frames.
	limbo, free []int32
	serial      uint64 // the last that was given out
	seed        uint64
	tile        float64
	// profiled is false until any profile is not zero. It only spares work, so it is not saved.
	profiled atomic.Bool
}

// reach is who can have changed an agent's components since the last sync. It only spares work, so it is not saved.
type reach uint8

const (
	ofNobody reach = iota
	ofNodes
	// ofGame lasts, since the game may keep the pointers that it has been given.
	ofGame
)

// build is what moving needs of an Agent component, with the defaults filled in.
type build struct {
	radius, speed float64
	acceleration  float32
	layers        uint16
	class         nav.Class
	rightOfWay    int8
}

// limbs repeats the two pointers of a row that every frame follows.
type limbs struct {
	route  *rt.Route
	intent *components.Intent
}

type flags uint32

const (
	steered   flags = 1 << iota // it has an Intent or a Route
	walking                     // its route is active, or has yet to let go of the Intent
	aiming                      // its Intent sets its facing
	hostFaces                   // its host does
	hostPaces                   // its host has given this frame's velocity
	holding                     // its tree holds its gamepad until the next tick
	holdsMove
	holdsAim
	gameMoves  // its Agent said so at the last sync
	serialTree // its tree must run on the calling goroutine
	queueing   // others who are on their way held it up in the last frame
	rebound    // its components have moved
	bereaved   // it has lost one
	blends     // its tree's Move is added to its route's
	driven     // the Squads system has filled its Move
	attacking  // it surrounds someone, or waits to
	stationed  // and stands in its place
	aboard     // a vehicle carries it
	resting    // at reduced detail, it keeps its velocity in this frame
	placed     // it has a shift
	mannered   // its manners are not zero
	hasty      // at reduced detail, it must steer more often than its level says
	bulky      // others see it from farther than usual
)

// The top byte of an agent's flags is its level of detail, of which 0 is full.
const levelShift = 24

func (f flags) level() int { return int(f>>levelShift) & 7 }

// pick lists the slots, of up to a grain from lo, whose flags under a mask are as wanted.
func (t *Table) pick(room *[grain]int32, lo, hi int, mask, wanted flags) []int32 {
	n := uint(0)
	for i, f := range t.flags[lo:min(lo+grain, hi)] {
		room[n%grain] = int32(lo + i)
		n += uint((uint64(f&mask^wanted) - 1) >> 63) // without a branch, which could not be predicted
	}
	return room[:n]
}

var nowhere = geom.Vec{X: math.NaN(), Y: math.NaN()}

// Join adds an agent with no components and no position. It panics beyond 16,777,216 agents at once.
func (t *Table) Join() Entity {
	slot := len(t.ids)
	if last := len(t.free) - 1; last >= 0 {
		slot, t.free = int(t.free[last]), t.free[:last]
	} else if slot == entity.Limit {
		panic(fmt.Sprintf("noumiso: a world holds at most %d agents", entity.Limit))
	} else {
		t.resize(slot + 1)
	}
	t.serial++
	e := entity.New(t.serial, slot)
	t.admit(e)
	t.order = append(t.order, e)
	return e
}

// Spawn adds an agent whose components the table keeps itself. Until someone asks for its [Table.Components], a sync
// need not look for changes in them.
func (t *Table) Spawn(kind components.Kind, at geom.Vec) Entity {
	e, set := t.Join(), components.Set{}.Only(kind.Parts())
	kind.Fill(set)
	t.Bind(e, set)
	if t.Place(e, at); set.Parts()&^(components.TreeParts|components.HasAgent|components.HasSensors) == 0 {
		t.reach[e.Slot()] = ofNodes
	}
	return e
}

func (t *Table) admit(e Entity) {
	slot := e.Slot()
	t.vacate(slot)
	t.ids[slot], t.rows[slot].rand = e, rng.New(t.seed, e.Serial())
	t.Bind(e, components.Set{})
}

// vacate blanks a slot, and lets go of all that it points to.
func (t *Table) vacate(slot int) {
	t.ids[slot], t.flags[slot], t.team[slot], t.rows[slot], t.wake.Dirty[slot] = 0, 0, 0, row{}, false
	t.claims[slot], t.offers[slot], t.tiers[slot], t.limbs[slot], t.wrote[slot] = claim{}, nil, tier{}, limbs{}, geom.Vec{}
	t.position[slot], t.facing[slot] = nowhere, geom.Vec{X: 1}
	t.velocity[slot], t.shifted[slot] = geom.Vec{}, geom.Vec{}
	t.wake.At[slot], t.serveAt[slot], t.lookAt[slot] = clock.Never, clock.Never, clock.Never
}

func (t *Table) resize(slots int) {
	old := len(t.ids)
	fit(&t.ids, slots)
	fit(&t.flags, slots)
	fit(&t.team, slots)
	fit(&t.profile, slots)
	fit(&t.build, slots)
	fit(&t.tiers, slots)
	fit(&t.reach, slots)
	fit(&t.limbs, slots)
	fit(&t.wrote, slots)
	fit(&t.manners, slots)
	fit(&t.position, slots)
	fit(&t.velocity, slots)
	fit(&t.facing, slots)
	fit(&t.shifted, slots)
	fit(&t.wake.At, slots)
	fit(&t.wake.Writes, slots)
	fit(&t.wake.Dirty, slots)
	fit(&t.serveAt, slots)
	fit(&t.lookAt, slots)
	fit(&t.lookCost, slots)
	fit(&t.rows, slots)
	fit(&t.claims, slots)
	fit(&t.offers, slots)
	for slot := old; slot < slots; slot++ {
		t.vacate(slot)
	}
}

func fit[T any](s *[]T, n int) { *s = reuse.Resized(*s, n) }

// Leave removes an agent. It is gone at once, and its running tasks are aborted in the next sync.
func (t *Table) Leave(e Entity) {
	if t.Alive(e) {
		t.ids[e.Slot()] = 0
		t.leaving = append(t.leaving, e)
	}
}

// Place says where an agent is. A long jump counts as a teleport, after which it plans its route again.
func (t *Table) Place(e Entity, at geom.Vec) {
	if slot := e.Slot(); t.Alive(e) && at != t.position[slot] {
		t.shifted[slot] = t.shifted[slot].Add(at.Sub(t.position[slot]))
		t.position[slot], t.flags[slot] = at, t.flags[slot]|placed
	}
}

// Face says which way an agent faces. From then on it no longer turns to where it walks.
// An [components.Intent.Aim] still overrides it.
func (t *Table) Face(e Entity, direction geom.Vec) {
	if slot := e.Slot(); t.Alive(e) {
		if t.flags[slot] |= hostFaces; t.flags[slot]&aiming == 0 {
			t.turn(slot, direction)
		}
	}
}

// turn faces an agent along a vector, and reports whether that has a direction.
func (t *Table) turn(slot int, direction geom.Vec) bool {
	unit := direction.Unit()
	if unit != (geom.Vec{}) {
		t.facing[slot] = unit
	}
	return unit != (geom.Vec{})
}

// Pace says how fast an agent is moving in the coming frame. Without it, that is worked out from its positions.
func (t *Table) Pace(e Entity, velocity geom.Vec) {
	if t.Alive(e) && velocity.IsFinite() {
		t.flags[e.Slot()] |= hostPaces
		t.velocity[e.Slot()] = velocity
	}
}

// Alive reports whether an agent exists.
func (t *Table) Alive(e Entity) bool { return e.Slot() < len(t.ids) && t.ids[e.Slot()] == e && e != 0 }

// Len returns the number of agents.
func (t *Table) Len() int { return len(t.order) - len(t.leaving) }

// All yields the agents in the order in which they joined. Agents may leave meanwhile, and frames may run.
// Those who join meanwhile are left out.
func (t *Table) All() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for i, last := 0, t.serial; i < len(t.order) && t.order[i].Serial() <= last; i++ {
			e := t.order[i]
			if t.Alive(e) && !yield(e) {
				return
			}
			if i >= len(t.order) || t.order[i] != e { // a sync has closed the gaps in the list
				next, _ := slices.BinarySearch(t.order, e+1)
				i = next - 1
			}
		}
	}
}

// Position returns where an agent is. It is NaN for one that has not been placed.
func (t *Table) Position(e Entity) geom.Vec { return t.read(t.position, e) }

// Velocity returns how fast an agent is moving, per second.
func (t *Table) Velocity(e Entity) geom.Vec { return t.read(t.velocity, e) }

// Facing returns the unit vector along which an agent looks. At first that is +X.
func (t *Table) Facing(e Entity) geom.Vec { return t.read(t.facing, e) }

func (t *Table) read(column []geom.Vec, e Entity) geom.Vec {
	if !t.Alive(e) {
		return geom.Vec{}
	}
	return column[e.Slot()]
}
