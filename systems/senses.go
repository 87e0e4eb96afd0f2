package systems

import (
	"slices"
	"unsafe"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/prefetch"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/sensors"
)

// senses is the Senses system. Agents whose turn it is look round, and then stimuli are delivered.
type senses struct {
	ai       *AI
	scene    sensors.Scene
	surveyed int // the frame that the scene is of
	looks    looks
	stimuli  stimuli
	reported [changeKinds]sensors.Sense
}

// watch is an agent's timers for sensing.
type watch struct {
	lookAt   clock.Time // the table's may be sooner, for a reaction
	reportAt clock.Time
}

func (s *senses) init(ai *AI) {
	s.ai = ai
	s.looks.init(ai)
	s.stimuli.init(ai)
}

func (s *senses) run() {
	s.surveyed = -1
	for _, a := range s.ai.actors { // even in a silent frame, so that the first noise allocates nothing
		a.round.reserve(leastRound + len(s.ai.table.ids)/len(s.ai.actors))
	}
	s.looks.run()
	s.stimuli.run()
}

// Relations returns how the teams regard each other, to read or change. Snapshots save it.
func (ai *AI) Relations() *sensors.Relations { return &ai.senses.scene.Relations }

// Relation returns how the agent regards another, or 0 if that one is gone.
func (a *Actor) Relation(other Entity) sensors.Relation {
	t := &a.ai.table
	if !t.Alive(other) {
		return 0
	}
	return a.ai.Relations().Of(t.team[a.entity.Slot()], t.team[other.Slot()])
}

// survey indexes the agents by place, once in a frame and each time between frames. A system calls it before its
// workers use the scene.
func (s *senses) survey() {
	ai, t := s.ai, &s.ai.table
	if ai.open && s.surveyed == ai.frame {
		return
	}
	s.surveyed = ai.frame
	bodies := sensors.Bodies{Who: t.ids, Position: t.position, Velocity: t.velocity, Team: t.team}
	if t.profiled.Load() {
		bodies.Profile = t.profile
	}
	s.scene.Update(ai.config.Grid, bodies, ai.seconds)
}

// appendNear appends the agents that the last survey found within radius of center, and whom team regards in one
// of some ways, in agent order.
func (a *Actor) appendNear(dst []Entity, center geom.Vec, radius float64, team uint8, filter sensors.Relation) []Entity {
	start := len(dst)
	dst = a.scanner.AppendNear(dst, center, radius, team, filter)
	return dst[:start+len(slices.DeleteFunc(dst[start:], func(e Entity) bool { return !a.ai.table.Alive(e) }))]
}

// senser returns the row of an agent that has senses, or nil. One that gained them in mid-frame has none yet.
func (t *Table) senser(slot int) *row {
	if r := &t.rows[slot]; r.Sensors != nil && r.memory != nil {
		return r
	}
	return nil
}

// How many visits lie between the stages of fetching an agent, and between the first and its own.
const (
	fetchStage = 4
	fetchAhead = 3 * fetchStage
)

// fetchSensers prefetches for the visits that follow the ith, in three stages, since each holds the next's pointers.
// A stimulus and a look read different parts of the Sensors.
func (t *Table) fetchSensers(slots []int32, i int, stimulus bool) {
	if i += fetchStage; uint(i) < uint(len(slots)) {
		if r := t.senser(int(slots[i])); r != nil {
			records := r.memory.Records()
			prefetch.Slice(records[:min(len(records), 4)])
		}
	}
	if i += fetchStage; uint(i) < uint(len(slots)) {
		r := &t.rows[slots[i]]
		if stimulus {
			if c := r.Sensors; c != nil {
				prefetch.Start(&c.HeardAt, unsafe.Offsetof(c.Reports)-unsafe.Offsetof(c.HeardAt))
			}
		} else {
			prefetch.Start(r.Sensors, unsafe.Offsetof(r.Sensors.HeardAt))
		}
		prefetch.Start(r.memory, 64)
		prefetch.Start(r.Blackboard, 128)
	}
	if i += fetchStage; uint(i) < uint(len(slots)) {
		slot := slots[i]
		r := &t.rows[slot]
		prefetch.Start(r, unsafe.Offsetof(r.Sensors)+unsafe.Sizeof(r.Sensors))
		prefetch.Two(&t.ids[slot], &t.wake.Writes[slot])
		if prefetch.Value(&t.position[slot]); !stimulus {
			prefetch.Value(&t.facing[slot])
		}
	}
}

// schedule sets when an agent is next visited.
func (t *Table) schedule(slot int, r *row) {
	t.lookAt[slot] = r.watch.lookAt
	if when, ok := r.memory.NextReaction(); ok {
		t.lookAt[slot] = min(r.watch.lookAt, clock.Seconds(when)-1)
	}
}

func (ai *AI) relinkSensors(e Entity) {
	t, slot := &ai.table, e.Slot()
	switch r := &t.rows[slot]; {
	case r.Sensors == nil:
		r.memory, t.lookAt[slot] = nil, clock.Never
	case !wiring.SensorsLinked(r.Sensors, r.memory):
		if r.memory == nil {
			r.memory = new(sensors.Memory)
		}
		r.memory.Clear()
		ai.actors[0].scanner.Retain(r.memory, r.Sensors.Retention)
		wiring.LinkSensors(r.Sensors, r.memory)
		r.watch, t.lookCost[slot] = watch{lookAt: firstLook(e, &r.Sensors.Sight, ai.now)}, firstLookUnits
		t.schedule(slot, r)
	}
}

func (s *senses) code(c *wire.Coder) {
	if c.Reading() {
		s.surveyed = -1
	}
	s.scene.Relations.Code(c)
	wire.Int(c, &s.looks.turn)
	s.stimuli.code(c)
}

// codeAgent is for an agent that has senses.
func (s *senses) codeAgent(c *wire.Coder, slot int) {
	t, r := &s.ai.table, &s.ai.table.rows[slot]
	wire.Int(c, &t.lookAt[slot])
	wire.Int(c, &t.lookCost[slot])
	wire.Int(c, &r.watch.lookAt)
	wire.Int(c, &r.watch.reportAt)
	r.memory.Code(c)
}

// senseScratch is one worker's memory for sensing.
type senseScratch struct {
	scanner *sensors.Scanner
	round   round
}

func (s *senseScratch) init(ai *AI) { s.scanner = ai.senses.scene.NewScanner() }
