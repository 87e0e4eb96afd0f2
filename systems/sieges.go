package systems

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/march"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
)

// sieges is the part of the Squads system that gives attackers places round their targets. An attacker is one for as
// long as its route keeps the ticket, so whatever replaces or stops that order ends its part.
type sieges struct {
	ai        *AI
	attackers []attacker // by ring, but for those who have just joined

	queue        []*attacker
	free, points []geom.Vec
}

type attacker struct {
	who, target Entity
	ticket      uint32
	distance    float64
	// since is the frame in which it came near, and 0 while its route brings it there.
	since  int
	rank   int // in the queue
	placed bool
	offset geom.Vec // of its place
}

// siegeOrder keeps the distance in Within, so a route that ends has come as near as it was asked to.
func siegeOrder(target Entity, distance float64) nav.Order {
	return nav.Order{Target: target, Within: distance, Partial: true}
}

func (si *sieges) join(who Entity, ticket uint32) {
	route := si.ai.routes.route(who)
	if route == nil || route.Ticket() != ticket {
		return
	}
	o := route.Order()
	distance := si.ai.Radius(o.Target) + float64(1.25*si.ai.Radius(who))
	if o.Within > distance {
		distance = o.Within
	}
	si.attackers = append(si.attackers, attacker{who: who, target: o.Target, ticket: ticket, distance: distance})
}

func byRing(a, b attacker) int {
	return cmp.Or(cmp.Compare(a.target, b.target), cmp.Compare(a.distance, b.distance))
}

func (si *sieges) run() {
	if si.attackers = slices.DeleteFunc(si.attackers, si.quits); len(si.attackers) == 0 {
		return
	}
	slices.SortFunc(si.attackers, func(a, b attacker) int { return cmp.Or(byRing(a, b), cmp.Compare(a.who, b.who)) })
	si.ai.routes.holds.keep()
	for rest := si.attackers; len(rest) > 0; {
		n := 1
		for n < len(rest) && byRing(rest[0], rest[n]) == 0 {
			n++
		}
		si.besiege(rest[:n])
		rest = rest[n:]
	}
}

// quits reports whether an attacker is done, and if so tells its tree.
func (si *sieges) quits(a attacker) bool {
	ai, t, route := si.ai, &si.ai.table, si.ai.routes.route(a.who)
	if route != nil && route.Ticket() == a.ticket {
		// One that has arrived gets a frame in which to come near.
		if t.Alive(a.target) && a.target != a.who && route.Progress() <= nav.Arrived {
			return false
		}
		route.Stop()
		ai.signal(a.who.Slot())
	}
	if t.Alive(a.who) {
		t.flags[a.who.Slot()] &^= attacking | stationed
	}
	return true
}

// besiege moves the attackers of one ring.
func (si *sieges) besiege(attackers []attacker) {
	ai, t, target := si.ai, &si.ai.table, si.ai.body(attackers[0].target)
	ring := march.Ring{Center: target.Position, Radius: attackers[0].distance, Mover: ai.routes.mover(attackers[0].who)}
	ring.Mover.Radius = float64(ai.config.Grid.TileSize() / 8)
	for _, a := range attackers {
		ring.Mover.Radius = max(ring.Mover.Radius, ai.Radius(a.who))
	}
	for i := range attackers {
		if a := &attackers[i]; t.walker(a.who) != nil {
			t.flags[a.who.Slot()] |= attacking
			si.approach(a, ring, len(attackers))
		}
	}
	if ai.reviews(attackers[0].target) {
		si.share(attackers, ring, target.Radius)
	}
	for i := range attackers {
		a, held := &attackers[i], footprint{}
		if a.placed {
			held = ai.routes.holds.under(a.who.Slot(), ring.Center.Add(a.offset))
		}
		if ai.routes.holds.set(a.who.Slot(), held); t.walker(a.who) != nil {
			si.move(a, ring, target)
		}
	}
}

// approach hands an attacker from its route to the ring and back, by how near it is.
func (si *sieges) approach(a *attacker, ring march.Ring, attackers int) {
	ai, grid, route := si.ai, si.ai.config.Grid, si.ai.routes.route(a.who)
	at, reach := ai.table.position[a.who.Slot()], ring.Queue(attackers)+float64(2*grid.TileSize())
	if a.since != 0 {
		reach += float64(2 * grid.TileSize())
	}
	switch near := at.Dist(ring.Center) <= reach && ring.Faces(grid, at); {
	case near && a.since == 0:
		a.since, a.rank = ai.frame, attackers
		route.Suspend()
	case !near && a.since != 0:
		a.since, a.placed = 0, false
		ai.table.flags[a.who.Slot()] |= walking
		route.Resume()
	case !near && !route.Progress().Active():
		route.Stop()
		ai.signal(a.who.Slot())
	}
}

// share gives the free places to those who have one, and then to those who have waited longest.
func (si *sieges) share(attackers []attacker, ring march.Ring, targetRadius float64) {
	ai, t := si.ai, &si.ai.table
	si.queue = si.queue[:0]
	for i := range attackers {
		if ai.routes.holds.set(attackers[i].who.Slot(), footprint{}); attackers[i].since != 0 {
			si.queue = append(si.queue, &attackers[i])
		}
	}
	si.free = ring.AppendFree(si.free[:0], ai.config.Grid, targetRadius)
	turn := func(a *attacker) int {
		if a.placed {
			return 0
		}
		return a.since
	}
	offset := func(a *attacker) geom.Vec { return t.position[a.who.Slot()].Sub(ring.Center) }
	slices.SortFunc(si.queue, func(a, b *attacker) int {
		return cmp.Or(turn(a)-turn(b), cmp.Compare(offset(a).LenSq(), offset(b).LenSq()), cmp.Compare(a.who, b.who))
	})
	chosen := si.queue[:min(len(si.queue), len(si.free))]
	for rank, a := range si.queue[len(chosen):] {
		a.placed, a.rank = false, rank
	}
	unsettled := func(a *attacker) bool {
		return !a.placed || t.flags[a.who.Slot()]&stationed == 0 || !slices.Contains(si.free, a.offset)
	}
	if !slices.ContainsFunc(chosen, unsettled) {
		return
	}
	si.points = si.points[:0]
	for _, a := range chosen {
		si.points = append(si.points, offset(a))
	}
	for i, place := range ai.squads.matcher.Match(si.points, si.free) {
		chosen[i].placed, chosen[i].offset = true, si.free[place]
	}
}

func (si *sieges) move(a *attacker, ring march.Ring, target group.Body) {
	ai, t, slot := si.ai, &si.ai.table, a.who.Slot()
	b, was, there := ai.body(a.who), t.flags[slot]&stationed != 0, false
	switch out := b.Position.Sub(ring.Center); {
	case a.since == 0:
	case a.placed:
		place, slack := ring.Center.Add(a.offset), ring.Mover.Radius
		if was {
			slack += ring.Mover.Radius
		}
		there = b.Position.Dist(place) <= slack
		ai.squads.drive(a.who, keepAt(b, ring.Approach(b.Position, place), target.Velocity, ring.Mover.Radius/4))
	default:
		wanted := max(min(out.Len(), ring.Queue(a.rank+1)), ring.Queue(0))
		ai.squads.drive(a.who, keepAt(b, ring.Center.Add(out.Unit().Scale(wanted)), target.Velocity, ring.Mover.Radius))
	}
	if a.since != 0 && t.flags[slot]&(hostFaces|aiming) == 0 {
		t.turn(slot, ring.Center.Sub(b.Position))
	}
	if there != was {
		t.flags[slot] ^= stationed
		ai.signal(slot)
	}
}

// keepAt follows a point, and stands once it is near one that stands.
func keepAt(b group.Body, at, velocity geom.Vec, slack float64) geom.Vec {
	if velocity.Len() < b.Speed/20 && b.Position.Dist(at) <= slack {
		return geom.Vec{}
	}
	return group.Match(b, at, velocity)
}

func (si *sieges) code(c *wire.Coder) {
	wire.Resize(c, &si.attackers)
	for i := range si.attackers {
		a := &si.attackers[i]
		wire.Int(c, &a.who)
		wire.Int(c, &a.target)
		wire.Int(c, &a.ticket)
		c.Float(&a.distance)
		c.Int(&a.since)
		c.Int(&a.rank)
		c.Bool(&a.placed)
		c.Vec(&a.offset)
	}
}
