package skirmish

import (
	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/commander"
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
	game  *game
	side  int
	home  geom.Vec
	build []line
	// It sets out with so many troops, and comes home when it is down to a third of that.
	setOut    int
	attacking bool
}

func newScript(g *game, side int, home geom.Vec, p Player) *script {
	s, endless := &script{game: g, side: side, home: home}, g.tree.Population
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

// parts leaves the commander only its gathering, and its way of making things.
func (s *script) parts() commander.Parts {
	return commander.Parts{
		Goals: commander.Idle, Scouting: commander.Idle, Militia: commander.Idle, Targeting: commander.Idle, Spending: s.spend, Army: s.lead,
	}
}

func (s *script) lead(c *commander.Commander) (units int) {
	goal, troops := c.Rally(), s.free(c, soldier)+s.free(c, archer)
	s.attacking = troops >= s.setOut || s.attacking && 3*troops > s.setOut
	if s.attacking {
		goal = s.nearestHall(c)
	} else if at, ok := s.intruder(c); ok {
		goal = at
	}
	for _, u := range c.Units() {
		if isTroop(u.Kind) {
			c.Order(strategy.Order{Unit: u.ID, Verb: strategy.Advance, At: goal, Value: 1})
		}
	}
	return 10 * len(c.Units())
}

// spend goes down the build order. It skips what no maker is free for, and stops to save for the rest.
func (s *script) spend(c *commander.Commander) (units int) {
	units = 10 * len(s.build)
	have := func(k strategy.Kind) int { n, _ := c.Count(k); return n }
	affords := func(k strategy.Kind) bool { stock, _ := c.Funds(0); return stock >= s.game.price(k) }
	if c.Room() < have(hall)+have(barracks) && (!affords(house) || c.Make(house) != economy.Started) {
		return units
	}
	for _, l := range s.build {
		for have(l.kind) < l.count && s.free(c, s.game.maker(l.kind)) > 0 && s.game.allowed(s.side, l.kind) {
			if !affords(l.kind) {
				return units
			}
			if c.Make(l.kind) != economy.Started {
				break
			}
		}
	}
	return units
}

// free counts those of a kind that are making nothing, and are finished or soon will be.
func (s *script) free(c *commander.Commander, k strategy.Kind) (n int) {
	const soon = 2 * turnsPerSecond
	for _, u := range c.Units() {
		if u.Kind == k && u.Order.Verb != strategy.Train && u.Order.Verb != strategy.Build {
			if own := s.game.find(noumiso.Entity(u.ID)); own != nil && own.unbuilt <= soon {
				n++
			}
		}
	}
	return n
}

// intruder finds an enemy troop near a hall.
func (s *script) intruder(c *commander.Commander) (geom.Vec, bool) {
	for _, e := range c.Intel().Sightings() {
		if isTroop(e.Kind) && s.game.stands(s.side, hall, e.At, 12) {
			return e.At, true
		}
	}
	return geom.Vec{}, false
}

func (s *script) nearestHall(c *commander.Commander) (at geom.Vec) {
	least := float64(2 * span)
	for _, e := range c.Intel().Sightings() {
		if d := e.At.Dist(s.home); e.Kind == hall && d < least {
			at, least = e.At, d
		}
	}
	return at
}

func (s *script) Code(c *noumiso.Coder) { c.Bool(&s.attacking) }
