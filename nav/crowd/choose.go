package crowd

const (
	shortStride = 0.1 // tiles: a step that an agent may take however many are around it

	// In tiles per second. Any slower is standing, so that no velocity decays for ever.
	stillness = 1e-6
	fidget    = 0.01 // for one that wants nothing
)

// choose finds an agent's velocity as solve would, but from the soft constraints alone, which nearly always does.
// It reports failure if they conflict, or if the answer breaks a hard one.
//
//lanes:kernel
func choose(b *batch, lane int) (failed bool) {
	// Those that it does not heed are no nearer than the last that it does.
	speed := min(b.speed[lane], max(gapOf(b.pairs[neighbours-1].key[lane])*0.5, shortStride)*b.rate)
	aim := b.want.get(lane).scale(1 - float32(patience*b.queue[lane]))
	b.limit[lane] = speed
	b.aim.set(lane, aim)

	v := aim.within(speed)
	for i := range neighbours {
		if edge := b.pairs[i].soft.get(lane); edge.excess(v) > tolerance {
			s := spanOf(edge, speed)
			for j := range i {
				s.cut(b.pairs[j].soft.get(lane))
			}
			v, failed = s.nearest(aim), failed || s.empty()
		}
	}
	v = b.ease(lane, v)
	for i := range neighbours {
		failed = failed || b.pairs[i].hard.get(lane).excess(v) > tolerance
	}
	b.move(lane, v)
	return failed
}

// ease returns what an agent makes of the solver's answer: it stands rather than creep, and minds its acceleration.
func (b *batch) ease(lane int, v Vec) Vec {
	want, least := b.want.get(lane), float32(stillness*stillness)
	if want.isZero() {
		least = fidget * fidget
	} else if b.notes[lane]&facing == 0 {
		least = max(creep*creep*b.queue[lane]*want.dot(want), stillness*stillness)
	}
	if v.dot(v) < least {
		v = Vec{}
	}
	was, most := b.velocity.get(lane), b.acceleration[lane]*b.dt
	if change := v.sub(was); b.acceleration[lane] > 0 && change.dot(change) > most*most {
		return was.add(change.scale(most / change.length())).within(b.limit[lane])
	}
	return v
}

func (b *batch) move(lane int, velocity Vec) {
	b.result.set(lane, velocity)
	b.position.set(lane, b.at.get(lane).add(velocity.scale(b.dt)))
}
