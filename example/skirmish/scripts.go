package skirmish

import (
	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/economy"
)

// line is a line of a build order: have so many of a kind.
type line struct {
	kind  strategy.Kind
	count int
}

// script is a scripted opponent. It follows a build order, defends its buildings, and attacks when its army is of a
// size. It is informed, so it always knows where the enemy is.
type script struct {
	*camp
	build []line
	// It sets out with so many troops, and comes home when it is down to a third of that.
	setOut    int
	attacking bool
}

func newScript(c *camp, p Player) *script {
	const endless = mostRoom
	s := &script{camp: c}
	switch p {
	case Rush:
		s.setOut, s.build = 5, []line{{barracks, 1}, {worker, 7}, {soldier, 1}, {barracks, 2}, {soldier, 5}, {worker, 10}, {soldier, endless}, {barracks, 3}}
	case Turtle:
		s.setOut, s.build = 24, []line{
			{worker, 10}, {tower, 1}, {barracks, 1}, {tower, 2}, {soldier, 3}, {workshop, 1}, {barracks, 2}, {archer, 4}, {tower, 3},
			{soldier, 7}, {archer, 9}, {soldier, 11}, {archer, endless}, {soldier, endless},
		}
	case Expander:
		s.setOut, s.build = 24, []line{
			{worker, 10}, {hall, 2}, {barracks, 1}, {worker, 20}, {soldier, 4}, {workshop, 1}, {barracks, 2}, {hall, 3}, {worker, 30},
			{archer, 4}, {barracks, 3}, {soldier, 8}, {archer, 10}, {barracks, 5}, {soldier, 14}, {archer, 22}, {soldier, endless}, {archer, endless}, {barracks, 6},
		}
	default:
		s.build = []line{{worker, seats}}
	}
	return s
}

func (s *script) think() (units int) {
	s.spend()
	goal, troops := s.Rally(), s.count().free[soldier]+s.count().free[archer]
	s.attacking = troops >= s.setOut || s.attacking && 3*troops > s.setOut
	if at, ok := s.intruder(); ok && !s.attacking {
		goal = at
	} else if s.attacking {
		goal = s.nearestHall()
	}
	for i := range s.own.units {
		if u := &s.own.units[i]; isTroop(u.Kind) {
			s.Order(strategy.Order{Unit: u.ID, Verb: strategy.Advance, At: goal, Value: 1})
		}
	}
	return s.staff(func(*unit) bool { return false }) + 10*len(s.own.units)
}

// spend goes down the build order. It skips what no maker is free for, and stops to save for the rest.
func (s *script) spend() {
	n := s.count()
	if s.Room() <= n.have[hall]+n.have[barracks]-1 && !s.buy(house) {
		return
	}
	for _, l := range s.build {
		for t := &s.game.kinds[l.kind]; s.count().have[l.kind] < l.count && s.count().free[t.maker] > 0 && s.game.allowed(s.own, l.kind); {
			if stock, _ := s.Funds(0); stock < t.cost {
				return
			}
			if s.Make(l.kind) != economy.Started {
				break
			}
		}
	}
}

func (s *script) buy(k strategy.Kind) bool {
	stock, _ := s.Funds(0)
	return stock >= s.game.kinds[k].cost && s.Make(k) == economy.Started
}

// intruder finds an enemy troop near a hall.
func (s *script) intruder() (geom.Vec, bool) {
	for _, e := range s.intel.Sightings() {
		if isTroop(e.Kind) && s.own.stands(hall, e.At, 12) {
			return e.At, true
		}
	}
	return geom.Vec{}, false
}

func (s *script) nearestHall() (at geom.Vec) {
	least := float64(2 * span)
	for _, e := range s.intel.Sightings() {
		if d := e.At.Dist(s.home.hall); e.Kind == hall && d < least {
			at, least = e.At, d
		}
	}
	return at
}

func (s *script) work(grant int) (spent int) {
	spent, _ = s.survey(grant)
	return spent
}

func (s *script) code(c *noumiso.Coder) { c.Bool(&s.attacking) }
