package skirmish

import (
	"slices"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
)

// play runs a turn. Blows land together at its end, and the sides take turns to go first.
func (g *game) play() {
	g.turn++
	for who := range g.sides {
		s := &g.sides[who]
		s.units = slices.Grow(s.units, len(s.units))
	}
	for n := range g.sides {
		who := (g.turn + n) % 2
		s, enemies := &g.sides[who], g.sides[1-who].units
		s.sighted = s.sighted[:0]
		for i := range enemies {
			if s.fog.sees(enemies[i].At) {
				s.sighted = append(s.sighted, &enemies[i])
			}
		}
		var digging [len(g.bases)]int
		for i := range s.units {
			g.act(who, &s.units[i], &digging)
		}
		s.income = 0
		for i, n := range digging {
			if n > 0 && s.stands(hall, g.bases[i].mine, haul) {
				s.income += float64(wage * float64(min(n, seats)))
			}
		}
		s.gold += float64(s.income * Step)
	}
	g.crowd.part(g)
	for who := range g.sides {
		g.bury(&g.sides[who])
	}
	g.look()
}

// act gives a unit its turn. The room for units is reserved, so adding one moves no other.
func (g *game) act(who int, u *unit, digging *[8]int) {
	u.reload = max(u.reload-1, 0)
	switch t := &g.kinds[u.Kind]; {
	case u.unbuilt > 0:
		u.unbuilt--
		u.Health += t.health * 0.75 / float64(t.seconds*turnsPerSecond)
	case u.training > 0:
		u.training--
		if u.training == 0 {
			g.add(who, u.order.Kind, toward(u.At, middle(), 2.5))
		}
	case u.order.Verb == strategy.Gather:
		if mine := int(u.order.Target - mineID(0)); g.walk(u, g.bases[mine].mine, 2) {
			digging[mine]++
		}
	case u.order.Verb == strategy.Build:
		if g.walk(u, u.order.At, 3.2) {
			g.found(who, u)
		}
	case u.order.Verb == strategy.Move:
		g.walk(u, u.order.At, 1.5)
	case t.blow > 0 && !g.fight(&g.sides[who], u) && u.order.Verb == strategy.Advance:
		g.walk(u, u.order.At, 2.5)
	}
}

// found lays a foundation, which is paid for now and then rises by itself.
func (g *game) found(who int, builder *unit) {
	s, o := &g.sides[who], builder.order
	t, free := &g.kinds[o.Kind], true
	footprint(o.At, t.size, func(t nav.Tile) { free = free && g.ground.Walkable(t) })
	builder.order = (strategy.Order{})
	if free && s.gold >= t.cost {
		s.gold -= t.cost
		g.add(who, o.Kind, o.At)
	}
}

// reach is how near to a target's middle a unit must be to strike it.
func (g *game) reach(striker, target strategy.Kind) float64 {
	return g.kinds[striker].reach + float64(0.7*float64(g.kinds[target].size))
}

// fight keeps at a target that is in reach, or else goes for the nearest, buildings that cannot fight last.
func (g *game) fight(s *side, u *unit) bool {
	const notice = 7.5
	var target *unit
	least := float64(span * span)
	for _, e := range s.sighted {
		d := e.At.Sub(u.At).LenSq()
		if d > notice*notice {
			continue
		}
		if reach := g.reach(u.Kind, e.Kind); g.kinds[e.Kind].blow == 0 {
			d += notice * notice
		} else if e.ID == u.Target && d <= reach*reach {
			d = -1
		}
		if d < least {
			target, least = e, d
		}
	}
	if target == nil {
		u.Target = 0
		return false
	}
	if target.ID != u.Target {
		u.Target, u.replan = target.ID, 0
	}
	if g.walk(u, target.At, g.reach(u.Kind, target.Kind)) && u.reload == 0 {
		target.wound += g.kinds[u.Kind].blow
		u.reload = turnsPerSecond
	}
	return true
}

func (g *game) bury(s *side) {
	living := s.units[:0]
	s.fallen = s.fallen[:0]
	for i := range s.units {
		u := &s.units[i]
		u.Health, u.wound = u.Health-u.wound, 0
		switch {
		case u.Health <= 0:
			footprint(u.At, g.kinds[u.Kind].size, func(t nav.Tile) { g.ground.SetWalkable(t, true) })
			s.fallen, s.lost = append(s.fallen, *u), s.lost+1
		case len(s.fallen) > 0:
			living = append(living, *u)
		default:
			living = living[:i+1]
		}
	}
	s.units = living
}

func (g *game) look() {
	for who := range g.sides {
		s := &g.sides[who]
		s.fog = fog{}
		for i := range s.units {
			s.fog.lift(s.units[i].At)
		}
	}
}
