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

// ringPatience is the seconds for which an attacker pushes in vain towards its place.
const ringPatience = 3

// rings gives attackers places round their targets. An attacker is one for as long as its route keeps the ticket, so
// whatever replaces or stops that order ends its part.
type rings struct {
	attackers []attacker // by ring, but for those who have just joined
	queue     []queued   // those who are near, from the inside out
	chosen    []queued
	turns     []int64 // when each of the queue is due a place, above its index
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

// queued is an attacker that is near its ring.
type queued struct {
	*attacker
	at         geom.Vec // from the centre
	distanceSq float64
}

type attacker struct {
	who, target table.Entity
	ticket      uint32
	distance    float64
	// since is the frame in which it came near, and 0 while its route brings it there.
	since  int
	placed bool
	offset geom.Vec // of its place, which unless it is placed is in an outer ring; zero if it has none
	// stalled is the seconds for which it has pushed without getting far from the mark, among so many attackers.
	stalled float64
	mark    geom.Vec
	among   int
}

// ringOrder hands joinRing the distance in Within.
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
	o.Within = min(o.Within, sq.Tile) // it must get to the ring, and not stop across a fence from it
	r.Amend(o, nav.Once)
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
	review := sq.reviews(attackers[0].target)
	for i := range attackers {
		if a := &attackers[i]; sq.Ready(a.who) != nil {
			sq.Flags[a.who.Slot()] |= table.Attacking
			sq.approach(a, ring, attackers, review)
		}
	}
	if review {
		sq.sharePlaces(attackers, ring, target.Radius)
	}
	for i := range attackers {
		a, held := &attackers[i], table.Footprint{}
		if a.placed {
			held = sq.Under(a.who.Slot(), ring.Center.Add(a.offset))
		}
		sq.Occupy(a.who.Slot(), held)
		if sq.Ready(a.who) != nil {
			if review {
				sq.watchAttacker(a, ring, target, len(attackers))
			}
			sq.moveAttacker(a, ring, target)
		}
	}
}

// approach hands an attacker from its route to the ring and back. It stays with the ring while it is near and can see
// the target or its own place, or while it is in a queue that leads there.
func (sq *System) approach(a *attacker, ring march.Ring, all []attacker, review bool) {
	r := sq.RouteOf(a.who)
	if !review && (a.since != 0 || r.Progress().Active()) {
		return
	}
	at, reach := sq.Position[a.who.Slot()], ring.Queue(len(all))+float64(2*sq.Tile)
	if a.since != 0 {
		reach += float64(2 * sq.Tile)
	}
	place := ring.Center.Add(a.offset)
	near := at.Dist(ring.Center) <= reach && ring.Faces(sq.Grid, at) ||
		a.hasPlace() && at.Dist(place) <= 4*ring.Gap() && sq.sees(a.who, place)
	if !near {
		a.placed, a.offset = false, geom.Vec{}
		near = sq.queues(a, all)
	}
	switch {
	case near && a.since == 0:
		a.since = sq.Number
		r.Suspend()
	case !near && a.since != 0:
		a.since = 0
		sq.Flags[a.who.Slot()] |= table.Walking
		r.Resume()
	case !near && !r.Progress().Active():
		r.Stop()
		sq.Signal(a.who.Slot())
	}
}

// queues reports whether an attacker is held up against one who has come before it.
func (sq *System) queues(a *attacker, all []attacker) bool {
	b := sq.Body(a.who)
	if a.since == 0 && b.Velocity.Len() > b.Speed/4 {
		return false
	}
	return sq.touchesAny(a.who, func(e table.Entity) bool {
		i, found := slices.BinarySearchFunc(all, e, func(other attacker, e table.Entity) int { return cmp.Compare(other.who, e) })
		return found && all[i].since != 0 && (a.since == 0 || cmp.Or(all[i].since-a.since, cmp.Compare(e, a.who)) < 0)
	})
}

func (a *attacker) hasPlace() bool { return a.offset != geom.Vec{} }

// sharePlaces gives the free places to those who have one, and then to those who have waited longest, of whom
// the second ring's come first.
func (sq *System) sharePlaces(attackers []attacker, ring march.Ring, targetRadius float64) {
	sq.queue = sq.queue[:0]
	for i := range attackers {
		a := &attackers[i]
		sq.Occupy(a.who.Slot(), table.Footprint{})
		if a.since != 0 && (a.hasPlace() || ring.Faces(sq.Grid, sq.Position[a.who.Slot()])) {
			at := sq.Position[a.who.Slot()].Sub(ring.Center)
			sq.queue = append(sq.queue, queued{a, at, at.LenSq()})
		}
	}
	sq.free = ring.AppendFree(sq.free[:0], sq.Grid, targetRadius)
	second := ring.Outer().Radius + ring.Gap()
	turn := func(a queued) (turn int) {
		distance := a.at.Len()
		switch {
		case a.placed && (a.stalled <= ringPatience || sq.Flags[a.who.Slot()]&table.Stationed != 0):
		case distance <= ring.Radius+ring.Mover.Radius: // it is in the way of one that has given up
			turn = 1
		case a.placed:
			turn = 2
		default:
			turn = 2 + a.since
		}
		if distance > second { // it would have to get through the second ring
			turn += sq.Number + 3
		}
		return turn
	}
	chosen := sq.takeFirst(len(sq.free), turn)
	unsettled := func(a queued) bool {
		return !a.placed || sq.Flags[a.who.Slot()]&table.Stationed == 0 || !slices.Contains(sq.free, a.offset)
	}
	if slices.ContainsFunc(chosen, unsettled) {
		sq.points = sq.points[:0]
		for _, a := range chosen {
			sq.points = append(sq.points, a.at)
		}
		for i, place := range sq.matcher.Match(sq.points, sq.free) {
			chosen[i].placed, chosen[i].offset = true, sq.free[place]
		}
	}
	sq.shareOuterPlaces(sq.queue, ring)
}

// takeFirst takes up to n from the queue, in the order of their turns and then from the inside out, as it leaves the rest.
func (sq *System) takeFirst(n int, turn func(queued) int) []queued {
	slices.SortFunc(sq.queue, func(a, b queued) int {
		if order := cmp.Compare(a.distanceSq, b.distanceSq); order != 0 {
			return order
		}
		return cmp.Compare(a.who, b.who)
	})
	sq.turns, sq.chosen = sq.turns[:0], sq.chosen[:0]
	for i, a := range sq.queue {
		sq.turns = append(sq.turns, int64(turn(a))<<24|int64(i))
	}
	slices.Sort(sq.turns)
	for _, key := range sq.turns[:min(n, len(sq.turns))] {
		a := &sq.queue[key&(1<<24-1)]
		sq.chosen, a.attacker = append(sq.chosen, *a), nil
	}
	sq.queue = slices.DeleteFunc(sq.queue, func(a queued) bool { return a.attacker == nil })
	return sq.chosen
}

// watchAttacker counts for how long an attacker has pushed in vain round a target that stands. One that has given up
// tries again when another joins or leaves, or when it has room.
func (sq *System) watchAttacker(a *attacker, ring march.Ring, target group.Body, among int) {
	b := sq.Body(a.who)
	pushes := a.hasPlace() && b.Position.Dist(ring.Center.Add(a.offset)) > a.slack(ring)
	switch {
	case among != a.among, b.Position.Dist(a.mark) > min(1.5*ring.Gap(), b.Speed), target.Velocity.Len() > b.Speed/20,
		pushes && a.stalled > ringPatience && !sq.touchesAny(a.who, func(table.Entity) bool { return true }):
		a.stalled, a.mark, a.among = 0, b.Position, among
	case pushes:
		a.stalled += float64(reviewFrames * sq.Delta)
	}
}

// slack returns how near its place an attacker comes to rest.
func (a *attacker) slack(ring march.Ring) float64 {
	if a.placed {
		return ring.Mover.Radius / 4
	}
	return ring.Mover.Radius / 2
}

func (sq *System) moveAttacker(a *attacker, ring march.Ring, target group.Body) {
	slot, b, place := a.who.Slot(), sq.Body(a.who), ring.Center.Add(a.offset)
	was, reach := sq.Flags[slot]&table.Stationed != 0, ring.Mover.Radius
	if was {
		reach += ring.Mover.Radius
	}
	// One that cannot get round to its place is as well off anywhere on the ring.
	there := a.placed && (b.Position.Dist(place) <= reach || a.stalled > ringPatience && b.Position.Dist(ring.Center) <= ring.Radius+reach)
	// Where the bodies leave room, it stands just inside the ring, and is in its place only while the target is within that.
	if inset := float64(1.5 * a.slack(ring)); a.placed && ring.Radius-inset >= target.Radius+float64(1.25*b.Radius) {
		to := target.Position.Sub(b.Position)
		next := to.Add(target.Velocity.Sub(b.Velocity).Scale(sq.Delta)) // as its tree will find it
		margin := float64(inset / 8)                                    // for changes of speed
		place, there = place.Sub(a.offset.Unit().Scale(inset)), there && max(to.Len(), next.Len()) <= ring.Radius-margin
	}
	switch {
	case a.since == 0:
	case !a.hasPlace() || a.stalled > ringPatience: // it waits where it is
		sq.drive(a.who, geom.Vec{})
	default:
		own := ring
		own.Radius = a.offset.Len()
		if via := own.Approach(b.Position, place); via != place && (a.placed || sq.sees(a.who, via)) {
			place = via
		}
		sq.drive(a.who, keepAt(b, place, target.Velocity, a.slack(ring)))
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
