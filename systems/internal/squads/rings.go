package squads

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/march"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// rings gives attackers places round their targets. An attacker is one for as long as its route keeps the ticket, so
// whatever replaces or stops that order ends its part.
type rings struct {
	attackers []attacker // by ring, but for those who have just joined
	queue     []*attacker
	free      []geom.Vec
}

// Apply takes in those whose trees have begun to surround someone, and reports whether there were any.
func (sq *System) Apply() bool {
	attacks := table.Drain(sq.Attacks)
	for i := range attacks {
		sq.joinRing(attacks[i].Who, attacks[i].Value)
	}
	return len(attacks) > 0
}

type attacker struct {
	who, target table.Entity
	ticket      uint32
	distance    float64
	// since is the frame in which it came near, and 0 while its route brings it there.
	since  int
	rank   int // in the queue
	placed bool
	offset geom.Vec // of its place
}

// ringOrder keeps the distance in Within, so a route that ends has come as near as it was asked to.
func ringOrder(target table.Entity, distance float64) nav.Order {
	return nav.Order{Target: target, Within: distance, Partial: true}
}

func (sq *System) joinRing(who table.Entity, ticket uint32) {
	r := sq.RouteOf(who)
	if r == nil || r.Ticket() != ticket {
		return
	}
	o := r.Order()
	distance := sq.Radius(o.Target) + float64(1.25*sq.Radius(who))
	if o.Within > distance {
		distance = o.Within
	}
	sq.attackers = append(sq.attackers, attacker{who: who, target: o.Target, ticket: ticket, distance: distance})
}

func byRing(a, b attacker) int {
	return cmp.Or(cmp.Compare(a.target, b.target), cmp.Compare(a.distance, b.distance))
}

func (sq *System) runRings() {
	sq.attackers = slices.DeleteFunc(sq.attackers, sq.quits)
	if len(sq.attackers) == 0 {
		return
	}
	slices.SortFunc(sq.attackers, func(a, b attacker) int { return cmp.Or(byRing(a, b), cmp.Compare(a.who, b.who)) })
	sq.Track()
	for rest := sq.attackers; len(rest) > 0; {
		n := 1
		for n < len(rest) && byRing(rest[0], rest[n]) == 0 {
			n++
		}
		sq.moveRing(rest[:n])
		rest = rest[n:]
	}
}

// quits reports whether an attacker is done, and if so tells its tree.
func (sq *System) quits(a attacker) bool {
	r := sq.RouteOf(a.who)
	if r != nil && r.Ticket() == a.ticket {
		// One that has arrived gets a frame in which to come near.
		if sq.Alive(a.target) && a.target != a.who && r.Progress() <= nav.Arrived {
			return false
		}
		r.Stop()
		sq.Signal(a.who.Slot())
	}
	if sq.Alive(a.who) {
		sq.Flags[a.who.Slot()] &^= table.Attacking | table.Stationed
	}
	return true
}

// moveRing moves the attackers of one ring.
func (sq *System) moveRing(attackers []attacker) {
	target := sq.Body(attackers[0].target)
	ring := march.Ring{Center: target.Position, Radius: attackers[0].distance, Mover: sq.Mover(attackers[0].who)}
	ring.Mover.Radius = float64(sq.Tile / 8)
	for _, a := range attackers {
		ring.Mover.Radius = max(ring.Mover.Radius, sq.Radius(a.who))
	}
	for i := range attackers {
		if a := &attackers[i]; sq.Ready(a.who) != nil {
			sq.Flags[a.who.Slot()] |= table.Attacking
			sq.approach(a, ring, len(attackers))
		}
	}
	if sq.reviews(attackers[0].target) {
		sq.sharePlaces(attackers, ring, target.Radius)
	}
	for i := range attackers {
		a, held := &attackers[i], table.Footprint{}
		if a.placed {
			held = sq.Under(a.who.Slot(), ring.Center.Add(a.offset))
		}
		sq.Occupy(a.who.Slot(), held)
		if sq.Ready(a.who) != nil {
			sq.moveAttacker(a, ring, target)
		}
	}
}

// approach hands an attacker from its route to the ring and back, by how near it is.
func (sq *System) approach(a *attacker, ring march.Ring, attackers int) {
	grid, r := sq.Grid, sq.RouteOf(a.who)
	at, reach := sq.Position[a.who.Slot()], ring.Queue(attackers)+float64(2*grid.TileSize())
	if a.since != 0 {
		reach += float64(2 * grid.TileSize())
	}
	switch near := at.Dist(ring.Center) <= reach && ring.Faces(grid, at); {
	case near && a.since == 0:
		a.since, a.rank = sq.Number, attackers
		r.Suspend()
	case !near && a.since != 0:
		a.since, a.placed = 0, false
		sq.Flags[a.who.Slot()] |= table.Walking
		r.Resume()
	case !near && !r.Progress().Active():
		r.Stop()
		sq.Signal(a.who.Slot())
	}
}

// sharePlaces gives the free places to those who have one, and then to those who have waited longest.
func (sq *System) sharePlaces(attackers []attacker, ring march.Ring, targetRadius float64) {
	sq.queue = sq.queue[:0]
	for i := range attackers {
		sq.Occupy(attackers[i].who.Slot(), table.Footprint{})
		if attackers[i].since != 0 {
			sq.queue = append(sq.queue, &attackers[i])
		}
	}
	sq.free = ring.AppendFree(sq.free[:0], sq.Grid, targetRadius)
	turn := func(a *attacker) int {
		if a.placed {
			return 0
		}
		return a.since
	}
	offset := func(a *attacker) geom.Vec { return sq.Position[a.who.Slot()].Sub(ring.Center) }
	slices.SortFunc(sq.queue, func(a, b *attacker) int {
		return cmp.Or(turn(a)-turn(b), cmp.Compare(offset(a).LenSq(), offset(b).LenSq()), cmp.Compare(a.who, b.who))
	})
	chosen := sq.queue[:min(len(sq.queue), len(sq.free))]
	for rank, a := range sq.queue[len(chosen):] {
		a.placed, a.rank = false, rank
	}
	unsettled := func(a *attacker) bool {
		return !a.placed || sq.Flags[a.who.Slot()]&table.Stationed == 0 || !slices.Contains(sq.free, a.offset)
	}
	if !slices.ContainsFunc(chosen, unsettled) {
		return
	}
	sq.points = sq.points[:0]
	for _, a := range chosen {
		sq.points = append(sq.points, offset(a))
	}
	for i, place := range sq.matcher.Match(sq.points, sq.free) {
		chosen[i].placed, chosen[i].offset = true, sq.free[place]
	}
}

func (sq *System) moveAttacker(a *attacker, ring march.Ring, target group.Body) {
	slot := a.who.Slot()
	b, was, there := sq.Body(a.who), sq.Flags[slot]&table.Stationed != 0, false
	switch out := b.Position.Sub(ring.Center); {
	case a.since == 0:
	case a.placed:
		place, slack := ring.Center.Add(a.offset), ring.Mover.Radius
		if was {
			slack += ring.Mover.Radius
		}
		there = b.Position.Dist(place) <= slack
		sq.drive(a.who, keepAt(b, ring.Approach(b.Position, place), target.Velocity, ring.Mover.Radius/4))
	default:
		wanted := max(min(out.Len(), ring.Queue(a.rank+1)), ring.Queue(0))
		sq.drive(a.who, keepAt(b, ring.Center.Add(out.Unit().Scale(wanted)), target.Velocity, ring.Mover.Radius))
	}
	if a.since != 0 && sq.Flags[slot]&(table.HostFaces|table.Aiming) == 0 {
		sq.Turn(slot, ring.Center.Sub(b.Position))
	}
	if there != was {
		sq.Flags[slot] ^= table.Stationed
		sq.Signal(slot)
	}
}

// keepAt follows a point, and stands once it is near one that stands.
func keepAt(b group.Body, at, velocity geom.Vec, slack float64) geom.Vec {
	if velocity.Len() < b.Speed/20 && b.Position.Dist(at) <= slack {
		return geom.Vec{}
	}
	return group.Match(b, at, velocity)
}
