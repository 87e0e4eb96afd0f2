package sideview

import (
	"math"
)

// Rescue returns the X to steer for that brings a falling body down soonest on a node, not far from where it is
// heading. It returns false if there is none. The jump button is held while the body rises, if it is now.
func (t *Terrain) Rescue(b Body, jumping bool) (x float64, ok bool) {
	b.held, b.rising, b.Ground, b.climbing, b.stunned = jumping, jumping, false, false, false
	heading, least := b.X+float64(b.VX*0.3), math.Inf(1)
	column, _ := t.nearestColumns(heading)
	for i := range 2*min(t.rangeAt(0), 6) + 1 {
		aim := t.middle(column + (i+1)/2*(i%2*2-1))
		if math.Abs(aim-heading)-t.apex()*2 > least {
			break
		}
		trial := b
		for steps := 0; steps < 90 && !trial.Ground && trial.Y < float64(t.height); steps++ {
			trial.Step(t, &t.doubles[lowFast], t.Glide(&trial, aim, jumping, 2*t.Step), 2*t.Step)
		}
		_, landed := t.Locate(&trial)
		if cost := math.Abs(aim-heading) + float64(2*(trial.Y-b.Y)); landed && trial.Ground && cost < least {
			x, least = aim, cost
		}
	}
	return x, !math.IsInf(least, 1)
}

// Glide returns the gamepad that steers a falling body for an X.
func (t *Terrain) Glide(b *Body, x float64, jumping bool, dt float64) Input {
	return Input{X: t.toward(x-b.X, dt), Jump: jumping && b.VY < 0}
}
