package sensors

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
)

// Sense is a way of learning about someone.
type Sense uint8

// The senses.
const (
	Seen Sense = iota + 1
	Heard
)

// Record is the last that one sense told of one agent.
type Record struct {
	// Who is nobody for a noise without a source. It may have been removed since.
	Who      Entity
	Position geom.Vec
	// Velocity is zero unless it was seen.
	Velocity geom.Vec
	// Time is when it was last sensed.
	Time float64
	// Strength is how clearly it was sensed then, from 0 to 1.
	Strength float64
	Sense    Sense
	// InView is true if the last look saw it.
	InView bool

	span float32
}

// Age returns how long ago it was last sensed, which is zero while it is in view.
func (r *Record) Age(now float64) float64 {
	if r.InView {
		return 0
	}
	return now - r.Time
}

// Confidence returns how far the record can be trusted: its Strength, fading evenly to 0 at the end of its span.
func (r *Record) Confidence(now float64) float64 {
	return float64(r.Strength * max(1-r.Age(now)/float64(r.span), 0))
}

// MaxRecords is the most records that a memory holds.
const MaxRecords = 1024

// Retention describes how much an agent remembers.
type Retention struct {
	// Records is how many it keeps, and so how many agents it sees at once, up to MaxRecords. Zero means 4.
	// When they are used up, the oldest that is not in view goes.
	Records int
	// Span is how long it keeps one. Zero means 10.
	Span float64
}

// Memory is what one agent has sensed. The zero value has no room until [Memory.Retain] is called.
type Memory struct {
	records []Record
	focus   Entity
	span    float32
}

// Records returns all that is remembered. The slice is valid until the memory next changes.
func (m *Memory) Records() []Record { return m.records }

// Focus returns the agent in view that has the viewer's attention: the nearest, though it stays with one until
// another is about 30% nearer. It returns nil if nobody is in view.
func (m *Memory) Focus() *Record {
	if m.focus == 0 {
		return nil
	}
	return m.find(m.focus, Seen)
}

// Clear forgets everything.
func (m *Memory) Clear() { m.records, m.focus = m.records[:0], 0 }

// Retain sizes the memory and forgets what is too old by now.
func (m *Memory) Retain(r Retention, now float64) {
	if r.Records <= 0 {
		r.Records = 4
	}
	if !(r.Span > 0) {
		r.Span = 10
	}
	m.span = float32(r.Span)
	m.resize(min(r.Records, MaxRecords))
	m.records = slices.DeleteFunc(m.records, func(old Record) bool { return !old.InView && now-old.Time > r.Span })
}

// resize keeps the n records that matter most: the focus, then those in view, then the newest.
func (m *Memory) resize(n int) {
	if n == cap(m.records) {
		return
	}
	if n < len(m.records) {
		worth := func(r Record) float64 {
			switch {
			case !r.InView:
				return r.Time
			case r.Who == m.focus:
				return math.Inf(1)
			}
			return math.MaxFloat64
		}
		slices.SortStableFunc(m.records, func(a, b Record) int { return cmp.Compare(worth(b), worth(a)) })
		m.records = m.records[:n]
	}
	m.records = append(make([]Record, 0, n), m.records...)
}

func (m *Memory) find(who Entity, sense Sense) *Record {
	for i := range m.records {
		if r := &m.records[i]; r.Who == who && r.Sense == sense {
			return r
		}
	}
	return nil
}

// recall returns the record of an agent by a sense, making it if need be. It returns nil if all are in view.
func (m *Memory) recall(who Entity, sense Sense) *Record {
	r := m.find(who, sense)
	if r != nil {
		return r
	}
	if n := len(m.records); n < cap(m.records) {
		m.records = m.records[:n+1]
		r = &m.records[n]
	} else if r = m.oldest(); r == nil {
		return nil
	}
	*r = Record{Who: who, Sense: sense, Strength: 1, span: m.span}
	return r
}

func (m *Memory) oldest() (oldest *Record) {
	for i := range m.records {
		if r := &m.records[i]; !r.InView && (oldest == nil || r.Time < oldest.Time) {
			oldest = r
		}
	}
	return oldest
}

// Code saves or restores the memory. It is for snapshots.
func (m *Memory) Code(c *wire.Coder) {
	room := cap(m.records)
	wire.Int(c, &room)
	m.resize(min(max(room, 0), MaxRecords))
	wire.Int(c, &m.focus)
	c.Pair(&m.span, new(float32))
	wire.Resize(c, &m.records)
	for i := range m.records {
		r := &m.records[i]
		wire.Int(c, &r.Who)
		c.Vec(&r.Position)
		c.Vec(&r.Velocity)
		c.Float(&r.Time)
		c.Float(&r.Strength)
		c.Pair(&r.span, new(float32))
		wire.Int(c, &r.Sense)
		c.Bool(&r.InView)
	}
}
