package senses

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// maxStimuli is the most stimuli that are under way at once. Beyond it the weakest are dropped, and counted.
const maxStimuli = 1 << 16

const (
	usualStimuli = 256

	// How many agents a frame's stimuli may be offered to, all told.
	offersPerAgent = 32
	leastOffers    = 1 << 18
)

// stimuli holds those that are under way, and chooses those that a frame delivers.
type stimuli struct {
	queue    []queued // in the order of emission
	ranks    []rank
	arrivals []arrival
	rounds   []round // by worker
	deliver  func(worker, lo, hi int)

	audience  audience   // of the dispatch in hand
	audiences []audience // of a flood
}

type queued struct {
	sensors.Stimulus
	due clock.Time
}

// arrival is a stimulus of the queue that is due, and the strips of the scene that it spreads over.
type arrival struct {
	index, lo, hi, cost int
	team                int // in a flood: see audience
	dropped             bool
}

type rank struct {
	weight, radius float64
	index          int
}

// Apply sends out the stimuli that agents have emitted, and reports whether there were any.
func (s *System) Apply() bool {
	stimuli := table.Drain(s.Stimuli)
	for i := range stimuli {
		s.Emit(stimuli[i].Value)
	}
	return len(stimuli) > 0
}

// Emit sends out a stimulus, or drops and counts one that is not valid.
func (s *System) Emit(st sensors.Stimulus) {
	Check(s.Vocabulary, st.Sense)
	s.Counters.Stimuli++
	if st.Sense == sensors.Heard {
		s.Counters.Noises++
	}
	if !valid(&st) {
		s.Counters.StimuliDropped++
		return
	}
	if s.Tool != nil {
		s.Tool.Emitted(st)
	}
	s.queue = append(s.queue, queued{st, clock.Seconds(s.Seconds + st.Delay)})
	if len(s.queue) == 2*maxStimuli { // letting it grow to twice its limit makes sorting rare
		s.trim()
	}
}

// valid reports whether no number of a stimulus is negative or NaN, and none but the radius is infinite.
func valid(st *sensors.Stimulus) bool {
	return st.Position.IsFinite() && st.Velocity.IsFinite() && min(st.Radius, st.Strength, st.Importance, st.Delay) >= 0 &&
		max(st.Strength, st.Importance, st.Delay) <= math.MaxFloat64
}

// spread delivers the stimuli that are due.
func (s *System) spread() {
	if len(s.queue) > maxStimuli {
		s.trim()
	}
	offers := 0
	s.arrivals = s.arrivals[:0]
	for i := range s.queue {
		if st := &s.queue[i]; st.due <= s.Now {
			if len(s.arrivals) == 0 {
				s.Survey()
			}
			lo, hi, cost := hidden.Of(&s.Scene).Spread(&st.Stimulus)
			s.arrivals, offers = append(s.arrivals, arrival{index: i, lo: lo, hi: hi, cost: cost}), offers+cost
		}
	}
	if len(s.arrivals) == 0 {
		return
	}
	if limit := max(leastOffers, offersPerAgent*s.Len()); offers > limit {
		s.weather(limit)
	} else {
		s.dispatch(offers)
	}
	s.queue = slices.DeleteFunc(s.queue, func(st queued) bool { return st.due <= s.Now })
}

// sortRanks ranks n stimuli of the queue: the weightiest first, then the widest, then the earliest.
func (s *System) sortRanks(n int, stimulus func(i int) *queued) {
	s.ranks = s.ranks[:0]
	for i := range n {
		st := stimulus(i)
		s.ranks = append(s.ranks, rank{st.Weight(), st.Radius, i})
	}
	slices.SortFunc(s.ranks, func(a, b rank) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(b.radius, a.radius), a.index-b.index)
	})
}

// trim keeps the strongest maxStimuli.
func (s *System) trim() {
	s.sortRanks(len(s.queue), func(i int) *queued { return &s.queue[i] })
	for _, r := range s.ranks[maxStimuli:] {
		s.queue[r.index].Sense = 0
		s.Counters.StimuliDropped++
	}
	s.queue = slices.DeleteFunc(s.queue, func(st queued) bool { return st.Sense == 0 })
}

// ration keeps the strongest arrivals whose costs fit a limit.
func (s *System) ration(limit int) {
	s.sortRanks(len(s.arrivals), func(i int) *queued { return &s.queue[s.arrivals[i].index] })
	for _, r := range s.ranks {
		if d := &s.arrivals[r.index]; d.cost <= limit {
			limit -= d.cost
		} else {
			d.dropped = true
			s.Counters.StimuliDropped++
		}
	}
}
