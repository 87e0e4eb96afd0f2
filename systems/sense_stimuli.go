package systems

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/sensors"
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
	ai      *AI
	queue   []queued // in the order of emission
	ranks   []rank
	due     []arrival
	deliver func(worker, lo, hi int)
}

type queued struct {
	sensors.Stimulus
	due clock.Time
}

// arrival is a stimulus of the queue that is due, and the strips of the scene that it spreads over.
type arrival struct{ index, lo, hi, cost int }

type rank struct {
	weight, radius float64
	index          int
}

func (q *stimuli) init(ai *AI) {
	q.ai, q.deliver = ai, q.deliverStrips
	q.queue, q.due = make([]queued, 0, usualStimuli), make([]arrival, 0, usualStimuli)
}

// Emit sends out a stimulus, which arrives when Senses next runs, or after its Delay. One that is not
// [sensors.Stimulus.Valid] is dropped, and counted. A node uses [Actor.Emit] instead.
// It panics unless the stimulus is for one sense that is defined, other than Seen.
func (ai *AI) Emit(s sensors.Stimulus) {
	ai.vocabulary.senses.check(s.Sense)
	if ai.counters.Stimuli++; s.Sense == sensors.Heard {
		ai.counters.Noises++
	}
	if !s.Valid() {
		ai.counters.StimuliDropped++
		return
	}
	if ai.tool != nil {
		ai.tool.Emitted(s)
	}
	q := &ai.senses.stimuli
	// Letting the queue grow to twice its limit makes sorting rare.
	if q.queue = append(q.queue, queued{s, clock.Seconds(ai.seconds + s.Delay)}); len(q.queue) == 2*maxStimuli {
		q.trim()
	}
}

// MakeNoise is [AI.Emit] for a noise.
func (ai *AI) MakeNoise(n sensors.Noise) { ai.Emit(n.Stimulus()) }

// Emit is [AI.Emit] for a node. The stimulus sets out when the system ends.
func (a *Actor) Emit(s sensors.Stimulus) {
	a.ai.vocabulary.senses.check(s.Sense)
	a.emit(a.entity, s)
}

// MakeNoise makes a noise where the agent stands, which carries so far. It is heard in the next frame.
func (a *Actor) MakeNoise(radius float64) {
	a.emit(a.entity, sensors.Noise{Position: a.Position(), Radius: radius, Source: a.entity}.Stimulus())
}

func (a *Actor) emit(who Entity, s sensors.Stimulus) {
	a.put(who, effect{kind: effectEmit, cargo: a.stow(cargo{stimulus: s})})
}

func (w *senseWords) check(sense sensors.Sense) {
	const builtIn = sensors.Heard | sensors.Hurt | sensors.Touched | sensors.Told
	custom := sensors.FirstCustom<<len(w.custom) - sensors.FirstCustom
	if bits.OnesCount32(uint32(sense)) != 1 || sense&(builtIn|custom) == 0 {
		panic(fmt.Sprintf("noumiso: a stimulus is for one sense: Heard, Hurt, Touched, Told or one of these Definitions, not %#x", sense))
	}
}

func (q *stimuli) run() {
	if len(q.queue) > maxStimuli {
		q.trim()
	}
	ai, offers := q.ai, 0
	q.due = q.due[:0]
	for i := range q.queue {
		if s := &q.queue[i]; s.due <= ai.now {
			ai.senses.survey()
			lo, hi, cost := ai.senses.scene.Spread(&s.Stimulus)
			q.due, offers = append(q.due, arrival{i, lo, hi, cost}), offers+cost
		}
	}
	if len(q.due) == 0 {
		return
	}
	if limit := max(leastOffers, offersPerAgent*ai.table.Len()); offers > limit {
		q.ration(limit)
	}
	q.dispatch(offers)
	q.queue = slices.DeleteFunc(q.queue, func(s queued) bool { return s.due <= ai.now })
}

// sortRanks ranks n stimuli of the queue: the weightiest first, then the widest, then the earliest.
func (q *stimuli) sortRanks(n int, stimulus func(i int) *queued) {
	q.ranks = q.ranks[:0]
	for i := range n {
		s := stimulus(i)
		q.ranks = append(q.ranks, rank{s.Weight(), s.Radius, i})
	}
	slices.SortFunc(q.ranks, func(a, b rank) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(b.radius, a.radius), a.index-b.index)
	})
}

// trim keeps the strongest maxStimuli.
func (q *stimuli) trim() {
	q.sortRanks(len(q.queue), func(i int) *queued { return &q.queue[i] })
	for _, r := range q.ranks[maxStimuli:] {
		q.queue[r.index].Sense = 0
		q.ai.counters.StimuliDropped++
	}
	q.queue = slices.DeleteFunc(q.queue, func(s queued) bool { return s.Sense == 0 })
}

// ration keeps the strongest arrivals whose costs fit a limit.
func (q *stimuli) ration(limit int) {
	q.sortRanks(len(q.due), func(i int) *queued { return &q.queue[q.due[i].index] })
	for _, r := range q.ranks {
		if d := &q.due[r.index]; d.cost <= limit {
			limit -= d.cost
		} else {
			d.lo, d.hi = 0, 0
			q.ai.counters.StimuliDropped++
		}
	}
}

func (q *stimuli) code(c *wire.Coder) {
	wire.Resize(c, &q.queue)
	for i := range q.queue {
		q.queue[i].Code(c)
		wire.Int(c, &q.queue[i].due)
	}
}
