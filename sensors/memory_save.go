package sensors

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/saved"
)

func (r *Record) export(due clock.Time) saved.Record {
	return saved.Record{
		Who: r.Who, Position: r.Position, Velocity: r.Velocity, Time: r.Time, Strength: r.Strength,
		Sense: uint32(r.Sense), InView: r.InView, Relation: uint8(r.relation), Importance: r.importance, Due: due,
	}
}

// Export returns the memory as lasting state. It is for snapshots.
func (own *memoryMachinery) Export() saved.Memory {
	m := (*Memory)(own)
	s := saved.Memory{Focus: m.focus(), Looked: m.pending().looked, Felt: m.pending().felt}
	for _, r := range m.Records() {
		out := r.export(0)
		if r.span > m.span {
			out.Span = r.span
		}
		s.Records = append(s.Records, out)
	}
	for _, w := range m.pending().waiting {
		s.Waiting = append(s.Waiting, w.export(w.due))
	}
	for _, g := range m.pending().glimpses {
		s.Glimpses = append(s.Glimpses, saved.Glimpse{Who: g.who, At: g.at, Level: g.level, InView: g.inView})
	}
	return s
}

// Import fills an empty memory that [Scanner.Retain] has sized. sense returns what a saved one is now, or 0 to drop
// its records. It is for snapshots.
func (own *memoryMachinery) Import(s *saved.Memory, sense func(uint32) Sense) {
	m := (*Memory)(own)
	record := func(r saved.Record) Record {
		return Record{recordView{}, r.Who, r.Position, r.Velocity, r.Time, r.Strength, sense(r.Sense), r.InView, false, Relation(r.Relation), 0, max(m.span, r.Span), r.Importance}
	}
	m.oldest = -math.MaxFloat32
	touched := slices.ContainsFunc(s.Records, func(r saved.Record) bool { return Sense(r.Sense) == Touched })
	if s.Looked != 0 || touched {
		m.delay().looked, m.delay().felt = s.Looked, s.Felt
	}
	m.makeRoom(min(len(s.Records), maxRecords))
	for _, r := range s.Records[:min(len(s.Records), maxRecords)] {
		if sense(r.Sense) != 0 {
			m.setRecords(append(m.Records(), record(r)))
			if records := m.Records(); r.InView {
				records[m.inView], records[m.count-1] = records[m.count-1], records[m.inView]
				m.inView++
			}
		}
	}
	for _, r := range s.Waiting {
		if sense(r.Sense) != 0 {
			m.delay().waiting = append(m.delay().waiting, reaction{record(r), r.Due})
		}
	}
	for _, g := range s.Glimpses {
		m.delay().glimpses = append(m.delay().glimpses, glimpse{g.Who, g.At, g.Level, g.InView})
	}
	m.offerFocus(s.Focus)
}

// Export returns the relations that are not the usual ones. It is for snapshots.
func (r *relationsMachinery) Export() (all []saved.Relation) {
	for _, e := range r.exceptions {
		all = append(all, saved.Relation{Team: uint8(e.pair >> 8), Other: uint8(e.pair), Relation: uint8(e.relation)})
	}
	return all
}
