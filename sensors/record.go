package sensors

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/bitset"
)

// Sense is a way of learning about someone. As a filter it may be several, combined with |.
type Sense uint32

// The built-in senses. Each of a game's own is one bit, from FirstCustom up.
const (
	Seen Sense = 1 << iota
	Heard
	Hurt
	Touched
	// Told is a report from a friend.
	Told

	FirstCustom Sense = 1 << 8
	AnySense          = ^Sense(0)
)

// String returns the names of the senses, as in "Seen|Heard", or "Any". A game's own are in hexadecimal.
func (s Sense) String() string {
	if s == AnySense {
		return "Any"
	}
	return bitset.Names(uint64(s), "Seen", "Heard", "Hurt", "Touched", "Told")
}

func (s Sense) importance() float64 {
	switch s {
	case Hurt:
		return 4
	case Seen, Touched:
		return 2
	}
	return 1
}

// Record is the latest information that one sense has given about one agent.
type Record struct {
	recordView //lint:ignore U1000 hidden.Of reaches it

	// Who is nobody for a stimulus without a source. It may have been removed since.
	Who                Entity
	Position, Velocity geom.Vec
	// Time is when it was last sensed.
	Time float64
	// Strength is a noise's loudness at the ear, or the strength of another stimulus. For sight it is 1.
	Strength float64
	Sense    Sense
	// InView is true if the last look saw it.
	InView bool

	focused          bool     // of a memory's records, at most one is, and that is in view
	relation         Relation // to Who when it was sensed, or 0 if that is not known
	spare            uint8    // in place of padding, since a record is saved as it lies in memory
	span, importance float32
}

// Age returns how long ago it was last sensed, which is zero while it is in view.
func (r *Record) Age(now float64) float64 {
	if r.InView {
		return 0
	}
	return now - r.Time
}

// Confidence returns how far the record can be trusted: its Strength, up to 1, fading evenly to 0 over its span.
func (r *Record) Confidence(now float64) float64 {
	return float64(min(r.Strength, 1) * max(1-r.Age(now)/float64(r.span), 0))
}

// Prolong keeps a record of a memory from growing too old before a time.
func (r *recordMachinery) Prolong(until float64) { r.span = max(r.span, float32(until-r.Time)) }

// worth decides which record goes when there is no room. One in view is worth more than any other.
func (r *Record) worth(now float64) float64 {
	if r.InView {
		return inViewWorth
	}
	return float64(r.importance) * r.Confidence(now)
}

const (
	maxImportance = 1e30
	inViewWorth   = 2 * maxImportance
)

func (r *Record) is(who Entity, sense Sense) bool { return r.Who == who && r.Sense == sense }

// Change is something that has happened to a memory, and the record as it was then.
type Change struct {
	Record
	Kind ChangeKind
}

// ChangeKind is what has happened to a record.
type ChangeKind uint8

// The kinds of changes.
const (
	// Sensed is an agent coming into view or into touch, or a stimulus arriving.
	Sensed ChangeKind = iota
	// Lost is an agent going out of view, or being removed while in it.
	Lost
	// Forgotten is a record growing too old, or making way for another.
	Forgotten
)

// String returns its name in lower case.
func (c ChangeKind) String() string {
	return [...]string{"sensed", "lost", "forgotten", "invalid"}[min(c, Forgotten+1)]
}
