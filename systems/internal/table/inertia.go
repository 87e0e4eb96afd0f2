package table

import (
	"math"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/avoid"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Foresee adds to the handling of an agent with inertia what its route has in store.
func (w *Walkers) Foresee(slot int, h *avoid.Handling) {
	t, m, r := w.t, &w.t.Motion[slot], w.underway(slot)
	if r == nil {
		return
	}
	brakes := route.Brakes{
		Rate: min(float64(m.Acceleration), math.MaxFloat32), Top: float64(m.Speed), Swing: max(avoid.Swing, float64(h.Radius)/2),
		Floor: t.Grid.Layer(nav.Mover{Class: m.Class}),
	}
	if target := r.Target(); t.Alive(target) {
		brakes.Target = t.Velocity[target.Slot()].Len() * t.PerUnit
	}
	mark, within := r.Mark()
	h.Routed, h.Stalled, h.Safe = true, r.Stalled(), float32(r.SafeSpeed(t.Grid.ToTiles(t.Position[slot]), &brakes))
	h.Mark, h.Within, h.End = avoid.Narrow(mark), float32(within), avoid.Narrow(r.End())
}

// AllowFor has an agent's route allow for its least speed, and for a stride in which it has been busy turning.
func (w *Walkers) AllowFor(slot int, busy bool, stride float64) {
	t, r := w.t, w.underway(slot)
	if r == nil {
		return
	}
	if busy {
		r.Excuse(stride)
	}
	least := min(t.Agent(slot).Turning.LeastSpeed()*t.PerUnit, float64(t.Motion[slot].Speed))
	r.Widen(0.75 * least * t.Stride(slot))
}

// underway returns the route that steers an agent, or nil.
func (w *Walkers) underway(slot int) *route.Route {
	if r := w.Route(slot); r != nil && w.t.Flags[slot]&Walking != 0 && r.Underway() {
		return r
	}
	return nil
}

// turningOf is the inverse of a Turning's methods.
func turningOf(rate, radius, leastSpeed float64) components.Turning {
	if radius > 0 {
		return components.Vehicle(radius, leastSpeed)
	}
	return components.TurnRate(rate)
}

func codeTurning(c *wire.Coder, t *components.Turning) {
	var rate, radius, leastSpeed float64
	limited := *t != components.Turning{}
	c.Bool(&limited)
	if limited {
		rate, radius, leastSpeed = t.Rate(), t.Radius(), t.LeastSpeed()
		wire.Floats(c, &rate, &radius, &leastSpeed)
	}
	*t = turningOf(rate, radius, leastSpeed)
}

// codeHelm follows the settings, and spends nothing on an agent that turns freely.
func (t *Table) codeHelm(c *wire.Coder, slot int) {
	if t.Agent(slot).Turning != (components.Turning{}) {
		helm := paged.Get(&t.Helms, slot)
		helm.Code(c)
		paged.Put(&t.Helms, slot, helm)
	} else if c.Reading() {
		paged.Clear(&t.Helms, slot)
	}
}

// isParked reports whether an idle agent is a vehicle that stands, and so cannot step aside.
func (b *Bodies) isParked(slot int) bool {
	turning := b.Agent(slot).Turning
	return turning.Radius() > 0 && (turning.LeastSpeed() == 0 || b.Velocity[slot] == geom.Vec{})
}
