package combat

import (
	"math"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// intercept returns the target's position when a projectile from the agent first meets it. If it never does, that is where the
// target is, and false. A speed of 0 is that of a ray.
func (t *target) intercept(w *table.Worker, speed float64) (geom.Vec, bool) {
	to := w.Middle(t.who, t.Position).Sub(w.Core())
	if speed == 0 || to == (geom.Vec{}) {
		return t.Position, true
	}
	// This is the least positive root of |to + velocity·time| = speed·time, in the form that holds at equal speeds too.
	away, excess := to.Dot(t.Velocity), float64(speed*speed)-t.Velocity.LenSq()
	time := to.LenSq() / (math.Sqrt(float64(away*away)+float64(excess*to.LenSq())) - away)
	if at := t.Position.Add(t.Velocity.Scale(time)); speed > 0 && time >= 0 && at.IsFinite() {
		return at, true
	}
	return t.Position, false
}

func readLead(p *bt.Ports) bt.Number {
	return p.AtLeast(0, "lead", "0", "The projectile's speed, which is used to lead a moving target. With 0, the target is not led.")
}

func buildKeepAiming(p *bt.Ports) func(*table.Worker) bool {
	place, lead := p.Place("at", bt.Required, "A point or an agent."), readLead(p)
	return func(w *table.Worker) bool {
		t, found := find(w, place)
		if found {
			at, _ := t.intercept(w, lead.Get(w.Blackboard()))
			w.Hold(w.Slot, components.Intent{Aim: w.Middle(t.who, at).Sub(w.Core()).Unit()})
		}
		return found
	}
}

func buildLead(p *bt.Ports) bt.Task[*table.Worker, struct{}] {
	place := p.Place("target", bt.Required, "An agent, or a point.")
	speed := p.AtLeast(0, "speed", bt.Required, "The projectile's speed, in units a second. 0 means that it hits instantly.")
	result := bt.Key[geom.Vec](p, "result", "The key that receives the point to aim at.")
	return bt.Task[*table.Worker, struct{}]{Start: func(w *table.Worker, _ *struct{}) bt.Status {
		t, found := find(w, place)
		at, meets := t.intercept(w, speed.Get(w.Blackboard()))
		if !found || !meets {
			return bt.Failure
		}
		result.Set(w.Blackboard(), w.Middle(t.who, at))
		return bt.Success
	}}
}
