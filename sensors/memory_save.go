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
func (m *memoryMachinery) Export() saved.Memory {
	memory := (*Memory)(m)
	s := saved.Memory{Focus: memory.focus(), Looked: memory.pending().looked, Felt: memory.pending().felt}
	for _, r := range memory.Records() {
		out := r.export(0)
		if r.span > memory.span {
			out.Span = r.span
		}
		s.Records = append(s.Records, out)
	}
	for _, w := range memory.pending().waiting {
		s.Waiting = append(s.Waiting, w.export(w.due))
	}
	for _, g := range memory.pending().glimpses {
		s.Glimpses = append(s.Glimpses, saved.Glimpse{Who: g.who, At: g.at, Level: g.level, InView: g.inView})
	}
	return s
}

// Import fills an empty memory that [Scanner.Retain] has sized. sense returns what a saved one is now, or 0 to drop
// its records. It is for snapshots.
func (m *memoryMachinery) Import(s *saved.Memory, sense func(uint32) Sense) {
	memory := (*Memory)(m)
	record := func(r saved.Record) Record {
		return Record{recordView{}, r.Who, r.Position, r.Velocity, r.Time, r.Strength, sense(r.Sense), r.InView, false, Relation(r.Relation), 0, max(memory.span, r.Span), r.Importance}
	}
	memory.oldest = -math.MaxFloat32
	touched := slices.ContainsFunc(s.Records, func(r saved.Record) bool { return Sense(r.Sense) == Touched })
	if s.Looked != 0 || touched {
		memory.delay().looked, memory.delay().felt = s.Looked, s.Felt
	}
	memory.makeRoom(min(len(s.Records), maxRecords))
	for _, r := range s.Records[:min(len(s.Records), maxRecords)] {
		if sense(r.Sense) != 0 {
			memory.setRecords(append(memory.Records(), record(r)))
			if records := memory.Records(); r.InView {
				records[memory.inView], records[memory.count-1] = records[memory.count-1], records[memory.inView]
				memory.inView++
			}
		}
	}
	for _, r := range s.Waiting {
		if sense(r.Sense) != 0 {
			memory.delay().waiting = append(memory.delay().waiting, reaction{record(r), r.Due})
		}
	}
	for _, g := range s.Glimpses {
		memory.delay().glimpses = append(memory.delay().glimpses, glimpse{g.Who, g.At, g.Level, g.InView})
	}
	memory.offerFocus(s.Focus)
}

// Export returns the relations that are not the usual ones. It is for snapshots.
func (r *relationsMachinery) Export() (all []saved.Relation) {
	for _, e := range r.exceptions {
		all = append(all, saved.Relation{Team: uint8(e.pair >> 8), Other: uint8(e.pair), Relation: uint8(e.relation)})
	}
	return all
}
