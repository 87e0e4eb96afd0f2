package systems

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/sensors"
)

const (
	// parallelOffers is the least work that is worth waking the workers for.
	parallelOffers = 1024
	// partsPerWorker evens out a scene whose agents are bunched.
	partsPerWorker = 4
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

func (q *stimuli) deliverStrips(worker, lo, hi int) {
	t, a := &q.ai.table, q.ai.actors[worker]
	for _, d := range q.due {
		if d.lo >= hi || d.hi <= lo {
			continue
		}
		s := &q.queue[d.index].Stimulus
		for bodies := range slices.Chunk(a.scanner.Reached(s, lo, hi), batch) {
			a.warmth = t.warmReceivers(bodies)
			for _, body := range bodies {
				if r := t.senser(body.Who.Slot()); r != nil {
					a.offer(body, r, s)
				}
			}
		}
	}
}

// warmReceivers is warmLooks for deliveries.
func (t *Table) warmReceivers(bodies []sensors.Body) (sum float64) {
	for _, body := range bodies {
		if r := t.senser(body.Who.Slot()); r != nil {
			sum += r.Sensors.Hearing.Range
			if records := r.memory.Records(); r.Blackboard.Linked() && cap(records) > 0 {
				sum += records[:1][0].Time
			}
		}
	}
	return sum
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
