package systems

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/sensors"
)

// MaxNoises is the most noises in one frame. Later ones are dropped, and counted.
const MaxNoises = 1 << 16

type senses struct {
	ai       *AI
	scene    sensors.Scene
	noises   []sensors.Noise
	earshot  []Entity
	surveyed int // the frame
	look     func(worker, lo, hi int)
}

func (s *senses) init(ai *AI) {
	s.ai, s.look = ai, s.lookSlots
	s.noises, s.earshot = make([]sensors.Noise, 0, 256), make([]Entity, 0, 1024)
}

// MakeNoise makes a noise, which is heard when Senses next runs. A node uses [Actor.MakeNoise] instead.
func (ai *AI) MakeNoise(n sensors.Noise) {
	if len(ai.senses.noises) == MaxNoises {
		ai.counters.NoisesDropped++
		return
	}
	ai.counters.Noises++
	ai.senses.noises = append(ai.senses.noises, n)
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
// workers use appendNear.
func (s *senses) survey() {
	ai, t := s.ai, &s.ai.table
	if ai.open && s.surveyed == ai.frame {
		return
	}
	s.surveyed = ai.frame
	bodies := sensors.Bodies{Who: t.ids, Position: t.position, Velocity: t.velocity, Team: t.team}
	s.scene.Update(ai.config.Grid, bodies, ai.seconds)
}

// appendNear appends the agents that the last survey found within radius of center, and whom team regards in one
// of some ways, in agent order.
func (a *Actor) appendNear(dst []Entity, center geom.Vec, radius float64, team uint8, filter sensors.Relation) []Entity {
	start := len(dst)
	dst = a.scanner.AppendNear(dst, center, radius, team, filter)
	return dst[:start+len(slices.DeleteFunc(dst[start:], func(e Entity) bool { return !a.ai.table.Alive(e) }))]
}

func (s *senses) run() {
	s.survey()
	s.ai.each(s.look)
	for _, n := range s.noises {
		s.spread(n)
	}
	s.noises = s.noises[:0]
}

func lookInterval(sight sensors.Sight) clock.Time {
	if !(sight.Interval > 0) {
		return clock.Seconds(0.1)
	}
	return clock.Seconds(sight.Interval)
}

// firstLook spreads agents evenly over the interval, by the golden ratio, so that each frame has a like share.
func firstLook(e Entity, sight sensors.Sight, now clock.Time) clock.Time {
	const golden = 0x9e37 // of 1<<16
	return now.Add(lookInterval(sight) * clock.Time(e.Serial()*golden%(1<<16)) >> 16)
}

func (s *senses) lookSlots(worker, lo, hi int) {
	t, a, now := &s.ai.table, s.ai.actors[worker], s.ai.now
	for i, due := range t.lookAt[lo:hi] {
		if slot := lo + i; due < now && t.ids[slot] != 0 && t.rows[slot].Sensors != nil {
			s.lookFor(a, t.ids[slot])
			// Counting from the deadline keeps the rate exact, and the agents spread.
			t.lookAt[slot] = max(due.Add(lookInterval(t.rows[slot].Sensors.Sight)), now)
		}
	}
}

func (s *senses) lookFor(a *Actor, e Entity) {
	r := &s.ai.table.rows[e.Slot()]
	c := r.Sensors
	r.memory.Retain(c.Retention, s.ai.seconds)
	if c.Sight.Range > 0 {
		a.counters.Looks++
	}
	for _, change := range a.scanner.Look(e, s.ai.table.facing[e.Slot()], c.Sight, r.memory) {
		if change.InView {
			a.counters.Sightings++
			a.report(Saw, e, change.Who)
		} else {
			a.report(Lost, e, change.Who)
		}
	}
	focus := r.memory.Focus()
	switch {
	case c.Seen.IsZero():
	case focus == nil:
		c.Seen.Clear(r.Blackboard)
	default:
		c.Seen.Set(r.Blackboard, focus.Who)
	}
	if focus != nil && !c.SeenAt.IsZero() {
		c.SeenAt.Set(r.Blackboard, focus.Position)
	}
}

func (s *senses) spread(n sensors.Noise) {
	a := s.ai.actors[0]
	s.earshot = a.scanner.AppendEarshot(s.earshot[:0], n)
	for _, e := range s.earshot {
		r := &s.ai.table.rows[e.Slot()]
		if r.Sensors == nil || r.memory == nil || !a.scanner.Hear(e, n, r.Sensors.Hearing, r.memory) {
			continue
		}
		a.counters.NoisesHeard++
		a.report(Heard, e, n.Source)
		if !r.Sensors.HeardAt.IsZero() {
			r.Sensors.HeardAt.Set(r.Blackboard, n.Position)
		}
	}
}

func (s *senses) code(c *wire.Coder) {
	if c.Reading() {
		s.surveyed = -1
	}
	s.scene.Relations.Code(c)
	wire.Resize(c, &s.noises)
	for i := range s.noises {
		n := &s.noises[i]
		c.Vec(&n.Position)
		c.Float(&n.Radius)
		wire.Int(c, &n.Source)
	}
}

func (ai *AI) relinkSensors(e Entity) {
	t, r := &ai.table, &ai.table.rows[e.Slot()]
	switch {
	case r.Sensors == nil:
		r.memory, t.lookAt[e.Slot()] = nil, clock.Never
	case !r.Sensors.Linked(r.memory):
		if r.memory == nil {
			r.memory = new(sensors.Memory)
		}
		r.memory.Clear()
		r.memory.Retain(r.Sensors.Retention, ai.seconds)
		r.Sensors.Link(r.memory)
		t.lookAt[e.Slot()] = firstLook(e, r.Sensors.Sight, ai.now)
	}
}

// codeAgent is for an agent that has senses.
func (s *senses) codeAgent(c *wire.Coder, slot int) {
	r := &s.ai.table.rows[slot]
	wire.Int(c, &s.ai.table.lookAt[slot])
	r.Sensors.Code(c, s.ai.vocabulary.schema)
	r.memory.Code(c)
}

// senseScratch is one worker's memory for sensing.
type senseScratch struct{ scanner *sensors.Scanner }

func (s *senseScratch) init(ai *AI) { s.scanner = ai.senses.scene.NewScanner() }

// senseWords is what a vocabulary holds for the senses.
type senseWords struct{}

func (*senseWords) define(*Vocabulary) {}
