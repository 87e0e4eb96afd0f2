package systems

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/sensors"
)

const (
	// parallelOffers is the least work that is worth waking the workers for.
	parallelOffers = 1024
	// partsPerWorker evens out a scene whose agents are bunched.
	partsPerWorker = 2
	leastRound     = 256
)

// dispatch shares out the scene by strips. So each agent belongs to one worker, which hands it its stimuli in the
// order of their emission.
func (q *stimuli) dispatch(offers int) {
	strips, parts, workers := q.ai.senses.scene.Strips(), 1, q.ai.pool.Count()
	if offers >= parallelOffers && workers > 1 {
		parts = partsPerWorker * workers
	}
	q.ai.pool.For(strips, (strips+parts-1)/parts, q.deliver)
}

// round is the deliveries that a worker has lined up. It makes them roughly in the order of their slots, which is
// that of their memory, and so misses the processor's caches far less than it would stimulus by stimulus.
type round struct {
	found          []delivery
	slots, stimuli []int32 // the same, sorted
}

// delivery is an agent's slot, and the index of a stimulus in the queue.
type delivery struct{ slot, stimulus int32 }

// reserve sets the most deliveries in a round, which changes no result.
func (r *round) reserve(n int) {
	r.found = slices.Grow(r.found[:0], n)
	fit(&r.slots, cap(r.found))
	fit(&r.stimuli, cap(r.found))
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

func (q *stimuli) deliverStrips(worker, lo, hi int) {
	defer q.ai.actors[worker].blame()
	a := q.ai.actors[worker]
	next := &a.round
	for _, d := range q.due {
		if d.lo >= hi || d.hi <= lo {
			continue
		}
		for _, body := range a.scanner.Reached(&q.queue[d.index].Stimulus, lo, hi) {
			if len(next.found) == cap(next.found) {
				q.deliverRound(a)
			}
			next.found = append(next.found, delivery{int32(body.Who.Slot()), int32(d.index)})
		}
	}
	if len(next.found) > 0 {
		q.deliverRound(a)
	}
}

func (q *stimuli) deliverRound(a *Actor) {
	t := &q.ai.table
	slots := a.round.slots[:a.round.sort(len(t.ids))]
	for i := -fetchAhead; i < len(slots); i++ {
		if t.fetchSensers(slots, i, true); i < 0 {
			continue
		}
		slot := int(slots[i])
		a.offer(t.ids[slot], &t.rows[slot], &q.queue[a.round.stimuli[i]].Stimulus)
	}
}

// offer delivers a stimulus that has reached an agent, if the agent senses it.
func (a *Actor) offer(e Entity, r *row, s *sensors.Stimulus) {
	if s.Sense == sensors.Hurt {
		a.ai.detail.promote(e.Slot())
	}
	// Checking here also spares the compiler's own check, which would read a line that has not been fetched.
	c := r.Sensors
	if c == nil || r.memory == nil {
		return
	}
	var strength float64
	var sensed bool
	if s.Sense == sensors.Heard {
		strength, sensed = a.scanner.Loudness(e, a.ai.table.position[e.Slot()], &c.Hearing, s)
	} else if strength, sensed = cmp.Or(s.Strength, 1), c.Receives&s.Sense != 0; sensed && s.Sense >= sensors.FirstCustom {
		if perceive := a.ai.vocabulary.senses.customOf(s.Sense).perceive; perceive != nil {
			a.become(e, r)
			a.parallel = true
			whole := *s
			whole.Strength = strength
			strength = min(perceive(a, whole), math.MaxFloat64)
			a.retire()
			sensed = strength > 0
		}
	}
	if !sensed {
		return
	}
	if d := &a.ai.detail; strength >= d.Loud && s.Sense == sensors.Heard {
		d.promote(e.Slot())
	}
	a.counters.Deliveries++
	if a.scanner.Receive(r.memory, s, strength); !a.announce(e, r) {
		a.ai.table.schedule(e.Slot(), r) // it has yet to sink in
	}
}
