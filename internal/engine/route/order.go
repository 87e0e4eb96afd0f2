package route

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// order is a nav.Order as a route keeps it, in single precision but for the goal. The Pace is in the Leg, and the
// small fields are among the route's own, where they need no padding.
type order struct {
	Goal geom.Vec
	terms
}

// terms are saved as they lie in memory.
type terms struct {
	Target                entity.ID
	Within, Coast, Detour float32
	ticket                uint32 // tells it from later orders
}

// manner is an order's By in its low half and its Fight in its high one, since a route has no byte to spare.
type manner uint8

func (r *Route) by() nav.Way { return nav.Way(r.manner & 15) }

// Fight returns that of the order.
func (r *Route) Fight() nav.Fight { return nav.Fight(r.manner >> 4) }

func (r *Route) setOrder(o nav.Order) {
	r.order = order{o.Goal, terms{o.Target, float32(o.Within), float32(o.Coast), float32(o.Detour), r.order.ticket}}
	r.partial = o.Partial || o.Fight == nav.Attack // its goal is often a building
	r.patient, r.manner = o.Wait, manner(min(o.By, 15))|manner(min(o.Fight, 15))<<4
	r.attentive, r.pace = o.Target != 0 || r.Detours(), 1
	if o.Pace > 0 && o.Pace < 1 {
		r.pace = float32(o.Pace)
	}
}

// Order returns the order, with the goal as Steer last knew it.
func (r *Route) Order() nav.Order {
	o := &r.order
	return nav.Order{
		Goal: o.Goal, Target: o.Target, Partial: r.partial, Wait: r.patient, By: r.by(), Fight: r.Fight(),
		Within: float64(o.Within), Pace: float64(r.pace), Coast: float64(o.Coast), Detour: float64(o.Detour),
	}
}

func (r *Route) codeOrder(c *wire.Coder) {
	o := &r.order
	c.Vec(&o.Goal)
	wire.Plain(c, &o.terms)
	if c.Reading() {
		r.attentive = o.Target != 0 || r.Detours()
	}
}

// Detours reports whether the order goes round the tiles that units hold.
func (r *Route) Detours() bool { return r.order.Detour > 0 }
