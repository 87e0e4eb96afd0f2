package senses

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

const (
	// parallelOffers is the least work that is worth waking the workers for.
	parallelOffers = 256
	// partsPerWorker evens out a scene whose agents are bunched.
	partsPerWorker        = 2
	leastRound, mostRound = 256, 8192
)

// dispatch shares out the scene by strips. So each agent belongs to one worker, which hands it its stimuli in the
// order of their emission.
func (s *System) dispatch(offers int) {
	strips, parts, workers := s.Scene.Strips(), 1, s.Pool.Count()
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
		for _, body := range w.Scanner.Reached(&s.queue[a.index].Stimulus, lo, hi) {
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
	for i, slot := range r.slots[:r.sort(len(s.IDs))] {
		s.offer(w, s.IDs[slot], &s.queue[r.stimuli[i]].Stimulus)
	}
}

// offer delivers a stimulus that has reached an agent, if the agent senses it.
func (s *System) offer(w *table.Worker, e table.Entity, st *sensors.Stimulus) {
	slot := e.Slot()
	if st.Sense == sensors.Hurt {
		s.Promote(slot)
	}
	m, ok := mindOf(w, e)
	if !ok {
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
	w.Scanner.Receive(&m.Memory, st, strength)
	if !m.announce() {
		s.schedule(slot, m.Senser) // it has yet to sink in
	}
}

// perceive returns how strongly an agent senses a stimulus, or false if it does not.
func (s *System) perceive(m *mind, st *sensors.Stimulus) (strength float64, sensed bool) {
	w := m.w
	if st.Sense == sensors.Heard {
		return w.Scanner.Loudness(m.who, s.Position[m.who.Slot()], &m.settings.Hearing, st)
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
