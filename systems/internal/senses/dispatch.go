package senses

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/prefetch"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

const (
	// parallelOffers is the least work that is worth waking the workers for.
	parallelOffers = 256
	// partsPerWorker evens out a scene whose agents are bunched.
	partsPerWorker = 2
	// cachedSlots is the most whose state stays near enough that prefetching costs more than it saves.
	cachedSlots = 1 << 14
)

// dispatch shares out the scene by strips. So each agent belongs to one worker, which hands it its stimuli in the
// order of their emission.
func (s *System) dispatch(offers int) {
	strips, parts, workers := hidden.Of(&s.Scene).Strips(), 1, s.Pool.Count()
	if offers >= parallelOffers && workers > 1 {
		parts = partsPerWorker * workers
	}
	s.Pool.For(strips, (strips+parts-1)/parts, s.deliver)
}

// round is the deliveries that a worker has lined up. It makes them roughly in the order of their slots, which is
// that of their memory, and so misses the processor's caches far less than it would stimulus by stimulus.
type round struct {
	found          []delivery
	slots, stimuli []int32  // the same, sorted
	_              [56]byte // keeps workers off each other's cache lines
}

// delivery is an agent's slot, and the index of a stimulus in the queue.
type delivery struct{ slot, stimulus int32 }

// roundSize returns the deliveries in a round of a worker with so many slots. It keeps growing with a large crowd, since
// each round walks through all the pages of their state.
func roundSize(slots int) int { return 256 + max(min(slots, 8192), slots/4) }

// reserve sets the most deliveries in a round, which changes no result.
func (r *round) reserve(n int) {
	r.found = slices.Grow(r.found[:0], n)
	table.Fit(&r.slots, cap(r.found))
	table.Fit(&r.stimuli, cap(r.found))
}

// sort moves what has been found into slots and stimuli. It is stable, and ignores the low bits of a slot.
func (r *round) sort(slots int) (n int) {
	const bucketBits = 9
	var starts [1<<bucketBits + 1]int32
	shift := max(bits.Len(uint(slots))-bucketBits, 0)
	for _, d := range r.found {
		starts[d.slot>>shift+1]++
	}
	for i := range 1 << bucketBits {
		starts[i+1] += starts[i]
	}
	for _, d := range r.found {
		at := &starts[d.slot>>shift]
		r.slots[*at], r.stimuli[*at] = d.slot, d.stimulus
		*at++
	}
	n, r.found = len(r.found), r.found[:0]
	return n
}

func (s *System) deliverStrips(worker, lo, hi int) {
	w, next := s.Workers[worker], &s.rounds[worker]
	defer w.Blame()
	for _, a := range s.arrivals {
		if a.lo >= hi || a.hi <= lo {
			continue
		}
		st := s.offered(a.index)
		for _, body := range hidden.Of(w.Scanner).ReachedIn(&st, lo, hi) {
			if len(next.found) == cap(next.found) {
				s.deliverRound(w, next)
			}
			next.found = append(next.found, delivery{int32(body.Who.Slot()), int32(a.index)})
		}
	}
	if len(next.found) > 0 {
		s.deliverRound(w, next)
	}
}

func (s *System) deliverRound(w *table.Worker, r *round) {
	slots := r.slots[:r.sort(len(s.IDs))]
	for i, slot := range slots {
		if len(s.IDs) > cachedSlots {
			s.fetch(slots[i:])
		}
		s.offer(w, s.IDs[slot], &s.queue[r.stimuli[i]].Stimulus)
	}
}

// fetch prefetches for the deliveries that follow the first. In a large crowd few agents are reached, so few share
// a cache line. It works in three stages, since each holds the pointers of the next.
func (s *System) fetch(slots []int32) {
	const stage = 4
	if len(slots) <= 3*stage {
		return
	}
	far, middle, near := slots[3*stage], int(slots[2*stage]), int(slots[stage])
	prefetch.Each(&struct {
		id       *table.Entity
		flags    *table.Flags
		position *geom.Vec
		settings **components.Sensors
		board    **components.Blackboard
		writes   *uint32
		team     *uint8
	}{&s.IDs[far], &s.Flags[far], &s.Position[far], &s.Settings[far], &s.Board[far], &s.Wake.Writes[far], &s.Team[far]})
	if memory := s.MemoryOf(middle); memory != nil {
		prefetch.Value(memory)
		prefetch.Start(s.Board[middle], 2*prefetch.Line)
		if settings := s.Settings[middle]; settings != s.Settings[near] { // they are not shared
			prefetch.Value(settings)
		}
	}
	if memory := s.MemoryOf(near); memory != nil {
		records := memory.Records()
		prefetch.Slice(records[:min(len(records), 4)])
	}
}

// offer delivers a stimulus that has reached an agent, if the agent senses it.
func (s *System) offer(w *table.Worker, e table.Entity, st *sensors.Stimulus) {
	slot := e.Slot()
	if st.Sense == sensors.Hurt {
		s.Promote(slot)
	}
	var m mind
	if !m.open(w, e) {
		return
	}
	strength, sensed := s.perceive(&m, st)
	if !sensed {
		return
	}
	if strength >= s.Loud && st.Sense == sensors.Heard {
		s.Promote(slot)
	}
	w.Counts.Deliveries++
	w.Scanner.Receive(e, m.Memory, st, strength)
	if !m.announce() {
		s.schedule(slot, m.Memory, s.LookDue(slot)) // it has yet to sink in
	}
}

// perceive returns how strongly an agent senses a stimulus, or false if it does not.
func (s *System) perceive(m *mind, st *sensors.Stimulus) (strength float64, sensed bool) {
	w := m.w
	if st.Sense == sensors.Heard {
		noise := *st
		noise.Position = w.Middle(0, st.Position)
		return w.Scanner.Loudness(m.who, w.Middle(m.who, s.Position[m.who.Slot()]), &m.settings.Hearing, &noise)
	}
	strength, sensed = cmp.Or(st.Strength, 1), m.settings.Receives&st.Sense != 0
	if !sensed || st.Sense < sensors.FirstCustom || customOf(s.Vocabulary, st.Sense).Perceive == nil {
		return strength, sensed
	}
	whole := *st
	whole.Strength = strength
	w.Become(m.who)
	w.Parallel = true
	strength = min(customOf(s.Vocabulary, st.Sense).Perceive(w, whole), math.MaxFloat64)
	w.Retire()
	return strength, strength > 0
}
