package route

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// order is a nav.Order as a route keeps it, in single precision but for the goal.
type order struct {
	Goal                        geom.Vec
	Target                      entity.ID
	Within, Pace, Coast, Detour float32
	Partial                     bool
	By                          nav.Way
}

func packOrder(o nav.Order) order {
	return order{o.Goal, o.Target, float32(o.Within), float32(o.Pace), float32(o.Coast), float32(o.Detour), o.Partial, o.By}
}

// Order returns the order, with the goal as Steer last knew it.
func (r *Route) Order() nav.Order {
	o := &r.order
	return nav.Order{
		Goal: o.Goal, Target: o.Target, Partial: o.Partial, By: o.By,
		Within: float64(o.Within), Pace: float64(o.Pace), Coast: float64(o.Coast), Detour: float64(o.Detour),
	}
}

func (o *order) code(c *wire.Coder) {
	c.Vec(&o.Goal)
	wire.Singles(c, &o.Within, &o.Pace, &o.Coast, &o.Detour)
	wire.Int(c, &o.Target)
	c.Bool(&o.Partial)
	wire.Int(c, &o.By)
}
