package v1

import (
	"cmp"
	"math"
	"reflect"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/entity"
)

func (d *decoder) route() *saved.Route {
	const moving, arrived, cut, short = 2, 3, 5, 6
	r, searching := &saved.Route{Progress: d.byte()}, d.bool()
	d.take(2) // its strikes and its class
	flags := int(d.byte())
	r.Ticket, r.Short = uint32(d.int()), has(flags, short)
	onField := d.int() != 0
	d.int() // the size that its path is for
	path := &saved.Path{Next: d.int()}
	r.Link = uint32(d.int())
	if timer := d.single(); r.Progress == arrived {
		r.Coast = timer
	}
	d.take(5 * 4) // how it was getting on
	path.End, path.Planned = d.point(), d.point()

	o := &r.Order
	d.floats(&o.Goal.X, &o.Goal.Y, &o.Within, &o.Pace, &o.Coast, &o.Detour)
	o.Target, o.Partial, o.By = d.entity(), d.bool(), uint8(d.int())
	if stops := list(&d.reader, d.vec); stops != nil {
		r.Tour = saved.Tour{Stops: stops, Repeat: uint8(d.int()), Stop: d.int(), FromNearest: d.bool(), Returning: d.bool(), Either: d.bool()}
	}
	path.Corners = list(&d.reader, func() saved.Corner {
		packed := d.word()
		toll := math.Float32frombits(uint32(packed >> 32))
		return saved.Corner{X: int(uint16(packed)), Y: int(uint16(packed >> 16)), ByLink: toll == -1, Toll: max(toll, 0)}
	})
	if r.Progress == moving && !onField && !searching && !has(flags, cut) {
		r.Path = path
	}
	return r
}

func (d *decoder) point() geom.Vec { return geom.Vec{X: float64(d.single()), Y: float64(d.single())} }

func (d *decoder) squad() *saved.Squad {
	s := &saved.Squad{Formation: d.formation(), Facing: d.vec(), Pace: d.float(), Apart: d.bool()}
	s.Members = list(&d.reader, func() saved.Member {
		return saved.Member{
			Who: d.entity(), Place: d.vec(), Ticket: uint32(d.int()), Sent: d.bool(), Failed: d.bool(), Tries: uint8(d.int()),
			Leg: d.name("waiting", "called", "aboard", "landed", "stranded"),
		}
	})
	laidOut := d.formation()
	d.skipMover()
	s.Shuffled = d.bool() || !reflect.DeepEqual(laidOut, s.Formation)
	s.Led, s.Fresh, s.ByTree = d.bool(), d.bool(), d.bool()
	d.bool() // the width of its next search
	s.Order, s.Ticket, s.Progress = d.squadOrder(), uint32(d.int()), uint8(d.int())
	s.Stage = d.name("resting", "forming", "trailing", "seeking", "marching", "surrounding", "ferrying")
	d.int() // its job
	s.Anchor, s.Heading = d.vec(), d.vec()
	d.vec() // the goal of its last search
	s.Idle = d.float()
	d.int() // its searches
	switch s.Stage {
	case "trailing", "marching":
		d.skipMarch()
	case "ferrying":
		s.Crossing = saved.Crossing{
			Order:  d.squadOrder(),
			Phase:  d.name("hailing", "finding drop-off", "finding pick-up", "plotting", "sailing", "boarding", "unloading", "pausing"),
			PickUp: d.landing(), DropOff: d.landing(), Outward: d.bool(), Abandoned: d.bool(),
			Ticket: uint32(d.int()), Failures: d.int(), Refuges: d.int(), Dangers: list(&d.reader, d.vec),
		}
	}
	return s
}

func (d *decoder) formation() saved.Formation {
	return saved.Formation{
		Shape: uint8(d.int()), Spacing: d.float(), Chain: d.bool(),
		Custom: list(&d.reader, func() saved.Slot { return saved.Slot{At: d.vec(), Follows: d.int()} }),
	}
}

func (d *decoder) squadOrder() saved.SquadOrder {
	return saved.SquadOrder{
		Verb: d.name("halt", "go", "surround", "ferry"), Goal: d.vec(), Other: d.entity(), Distance: d.float(), Capacity: d.int(),
	}
}

func (d *decoder) landing() saved.Landing { return saved.Landing{Berth: d.vec(), Quay: d.vec()} }

// attacker reads one who surrounds another. It may have gone, or taken another order since.
func (d *decoder) attacker() {
	who := d.entity()
	ring := &saved.Ring{Target: d.entity(), Ticket: uint32(d.int()), Distance: d.float(), Since: d.int()}
	d.int() // its rank in the queue, which follows from where it stands
	ring.Placed, ring.Offset, ring.Stationed = d.bool(), d.vec(), d.stationed[who]
	i, found := slices.BinarySearchFunc(d.State.Agents, who, func(a saved.Agent, id entity.ID) int { return cmp.Compare(a.ID, id) })
	if found && d.State.Agents[i].Route != nil && d.State.Agents[i].Route.Ticket == ring.Ticket {
		d.State.Agents[i].Ring = ring
	}
}
