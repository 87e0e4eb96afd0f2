package systems

import (
	"cmp"
	"math"

	"github.com/noumiso/noumiso/sensors"
)

const (
	// parallelOffers is the least work that is worth waking the workers for.
	parallelOffers = 1024
	// partsPerWorker evens out a scene whose agents are bunched.
	partsPerWorker = 4
	roundLength    = 256
)

// dispatch shares out the scene by strips. So each agent belongs to one worker, which hands it its stimuli in the
// order of their emission, and nothing has to be sorted.
func (q *stimuli) dispatch(offers int) {
	strips, parts := q.ai.senses.scene.Strips(), 1
	if offers >= parallelOffers {
		parts = partsPerWorker * q.ai.pool.Count()
	}
	q.ai.pool.For(strips, (strips+parts-1)/parts, q.deliver)
}

// round is the deliveries that a worker has lined up, so that it can fetch its receivers ahead.
type round struct {
	slots  [roundLength]int32
	offers [roundLength]struct {
		sensors.Body
		stimulus *sensors.Stimulus
	}
	n int
}

func (q *stimuli) deliverStrips(worker, lo, hi int) {
	a := q.ai.actors[worker]
	next := a.round
	for _, d := range q.due {
		if d.lo >= hi || d.hi <= lo {
			continue
		}
		s := &q.queue[d.index].Stimulus
		for _, body := range a.scanner.Reached(s, lo, hi) {
			o := &next.offers[next.n]
			next.slots[next.n], o.Body, o.stimulus = int32(body.Who.Slot()), body, s
			if next.n++; next.n == roundLength {
				a.deliverRound()
			}
		}
	}
	a.deliverRound()
}

func (a *Actor) deliverRound() {
	t, slots := &a.ai.table, a.round.slots[:a.round.n]
	a.round.n = 0
	for i := -fetchAhead; i < len(slots); i++ {
		if t.fetchSensers(slots, i, true); i < 0 {
			continue
		}
		if r, o := t.senser(int(slots[i])), &a.round.offers[i]; r != nil {
			a.offer(o.Body, r, o.stimulus)
		}
	}
}

// offer delivers a stimulus that has reached an agent, if the agent senses it.
func (a *Actor) offer(body sensors.Body, r *row, s *sensors.Stimulus) {
	strength, sensed := cmp.Or(s.Strength, 1), r.Sensors.Receives&s.Sense != 0
	if s.Sense == sensors.Heard {
		strength, sensed = a.scanner.Loudness(body.Who, body.At, &r.Sensors.Hearing, s)
	} else if sensed && s.Sense >= sensors.FirstCustom {
		if perceive := a.ai.vocabulary.senses.customOf(s.Sense).perceive; perceive != nil {
			a.become(body.Who, r)
			a.parallel = true
			strength = min(perceive(a, *s), math.MaxFloat64)
			a.retire()
			sensed = strength > 0
		}
	}
	if !sensed {
		return
	}
	a.counters.Deliveries++
	if a.scanner.Receive(r.memory, s, strength); !a.announce(body.Who, r) {
		a.ai.table.schedule(body.Who.Slot(), r) // it has yet to sink in
	}
}
