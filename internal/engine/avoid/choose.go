package avoid

const (
	shortStride = 0.1 // tiles: a step that an agent may take however many are around it

	swerve = 0.9 // how sharply an agent turns from each who is coming at it, which sorts streams into lanes

	// In tiles per second. Any slower is standing, so that no velocity decays for ever.
	stillness = 1e-6
	fidget    = 0.01 // for one that wants nothing
)

// The solver's cost grows with the square of the neighbours, and most batches have few.
const few = 3

//lanes:kernel
func chooseAmongFew(b *batch, lane int) bool { return choose(b, few, lane) } //nolint:unused // it is for ./lanes

//lanes:kernel
func chooseAmongAll(b *batch, lane int) bool { return choose(b, neighbours, lane) } //nolint:unused // it is for ./lanes

// choose finds an agent's velocity as solve would, but from the soft constraints alone, which nearly always does.
// It reports failure if they conflict, if the answer breaks a hard one, or if the agent is buried.
func choose(b *batch, ranks, lane int) (failed bool) {
	// Those that it does not heed are no nearer than the last that it does.
	speed := min(b.speed[lane], max(gapOf(b.pairs[neighbours-1].key[lane])*0.5, shortStride)*b.rate)
	aim := b.want.get(lane).scale(1 - float32(patience*b.queue[lane]))
	top := b.speed[lane] * b.speed[lane]
	lean := swerve * b.oncoming[lane] / (float32(top*top) + 1e-9)
	aim = aim.add(aim.perp().scale(min(max(lean, -1), 1)))
	b.limit[lane] = speed
	b.aim.set(lane, aim)

	v := aim.within(speed)
	for i := range ranks {
		if edge := b.pairs[i].soft.get(lane); edge.excess(v) > tolerance {
			s := spanOf(edge, speed)
			for j := range i {
				s.cut(b.pairs[j].soft.get(lane))
			}
			v, failed = s.nearest(aim), failed || s.empty()
		}
	}
	v = b.ease(lane, v)
	for i := range ranks {
		failed = failed || b.pairs[i].hard.get(lane).excess(v) > tolerance
	}
	b.move(lane, v)
	return failed || b.isBuried(lane)
}

// ease returns what an agent makes of the solver's answer: it stands rather than creep.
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
	return v
}

func (b *batch) move(lane int, velocity Vec) {
	b.result.set(lane, velocity)
	b.position.set(lane, b.at.get(lane).add(velocity.scale(b.dt)))
}
