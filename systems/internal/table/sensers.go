package table

import (
	"bytes"
	"unsafe"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/sensors"
)

// Sensers is the agents' senses and what they have found.
type Sensers struct {
	// LookAt is when an agent is next visited: for its look, or sooner for a reaction.
	LookAt []clock.Time
	// Settings is nil for an agent without senses. Others may share them, so do not change them.
	Settings []*components.Sensors

	// NextReport is when it may next tell its friends of the agent in focus.
	NextReport paged.Column[clock.Time]
	// Searchers has those who run a Search node.
	Searchers paged.Column[Searcher]

	memories paged.Column[sensors.Memory]
	early    paged.Column[clock.Time] // how long before its look that visit is; zero unless a reaction is pending
	t        *Table
}

func (s *Sensers) resize(slots int) {
	Fit(&s.LookAt, slots)
	Fit(&s.Settings, slots)
	paged.Fit(&s.memories, slots)
	paged.Fit(&s.Searchers, slots)
	paged.Fit(&s.early, slots)
	paged.Fit(&s.NextReport, slots)
}

// LookDue returns when an agent next looks.
func (s *Sensers) LookDue(slot int) clock.Time { return s.LookAt[slot] + paged.Get(&s.early, slot) }

// SetLook sets when an agent is next visited, and when it next looks.
func (s *Sensers) SetLook(slot int, visit, look clock.Time) {
	s.LookAt[slot] = visit
	paged.Put(&s.early, slot, look-visit)
}

// CodeTimers saves or restores when some agents next look and report.
func (s *Sensers) CodeTimers(c *wire.Coder, b *Batch) {
	wire.Column(c, s.LookAt, b.Slots)
	CodeSparse(c, b, &s.early, wire.Plain[clock.Time])
	CodeSparse(c, b, &s.NextReport, wire.Plain[clock.Time])
}

// ExpectReactions makes room for visits that come before an agent's looks, so that the first allocates nothing.
func (s *Sensers) ExpectReactions(slot int) { paged.Open(&s.early, slot) }

// MemoryOf returns nil for an agent without senses. One that gained them in mid-frame has none yet.
func (s *Sensers) MemoryOf(slot int) *sensors.Memory {
	if s.t.Flags[slot]&HasMemory == 0 || s.Settings[slot] == nil {
		return nil
	}
	return paged.At(&s.memories, slot)
}

// OpenMemory returns a slot's, whether or not it is in use.
func (s *Sensers) OpenMemory(slot int) *sensors.Memory { return paged.Open(&s.memories, slot) }

// LinkSensors joins an agent's Sensors, if that has been made, to its memory.
func (s *Sensers) LinkSensors(slot int) {
	if b := s.t.Bound(slot); b.Sensors != nil {
		*hidden.Of(b.Sensors) = state.Senses{Link: state.NewLink(paged.At(&s.memories, slot), &b.Generation), Scene: &s.t.Scene, Self: s.t.IDs[slot]}
	}
}

// SameSettings reports whether two agents with senses have settings that are alike to the bit. It is much quicker than ==.
func (s *Sensers) SameSettings(slot, other int) bool {
	const link = unsafe.Sizeof(state.Senses{})
	a, b := s.Settings[slot], s.Settings[other]
	return a == b || bytes.Equal(bytesOf(a)[link:], bytesOf(b)[link:])
}

// SetSettings overwrites an agent's settings. It shares those of another slot if they are the same; that may be -1.
func (s *Sensers) SetSettings(slot int, settings *components.Sensors, other int) {
	t := s.t
	switch own := t.Bound(slot).Sensors; {
	case own != nil:
		*own = *settings
		s.LinkSensors(slot)
	case *s.Settings[slot] == *settings:
	case other >= 0 && t.Bound(other).Sensors == nil && s.Settings[other] != nil && *s.Settings[other] == *settings:
		s.Settings[slot] = s.Settings[other]
	default:
		shared := *settings
		s.Settings[slot] = &shared
	}
}

// Forgot reports whether the game has overwritten an agent's Sensors since the last sync, which is to empty its memory.
func (s *Sensers) Forgot(slot int) bool {
	b := s.t.Bound(slot)
	return b.Sensors != nil && !state.Holds(&hidden.Of(b.Sensors).Link, &b.Generation)
}
