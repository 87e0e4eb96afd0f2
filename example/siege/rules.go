package siege

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/battle"
)

const (
	foot strategy.Kind = iota
	archer
	rider
	ram
)

const (
	// These are above every entity.
	gateID, keepID strategy.ID = 1 << 62, 1<<62 + 1

	gateHealth = 1000
	// holdFrames is how long the attackers must be alone in the keep, and reloadFrames the time between blows.
	holdFrames, reloadFrames = 180, 60
)

type traits struct {
	traits                             battle.Traits
	health, blow, reach, speed, radius float64
}

func traitsOf(k strategy.Kind) traits {
	switch k {
	case archer:
		return traits{battle.Missile, 50, 4, 9, 3, 0.35}
	case rider:
		return traits{battle.Melee | battle.Fast, 130, 14, 1.5, 6, 0.45}
	case ram:
		return traits{battle.Siege, 900, 0.1, 3, 2.4, 0.7}
	}
	return traits{battle.Melee, 100, 10, 1.3, 3, 0.4}
}

type soldier struct {
	strategy.Unit
	side, reload int
	order        strategy.Order
	// struck is where its last blow fell.
	struck geom.Vec
}

func (u *soldier) entity() noumiso.Entity { return noumiso.Entity(u.ID) }

func (u *soldier) code(c *noumiso.Coder) {
	u.Code(c)
	u.order.Code(c)
	c.Int(&u.side)
	c.Int(&u.reload)
	c.Vec(&u.struck)
	u.side &= 1
}

// state is all of the game that the AI does not hold.
type state struct {
	soldiers []soldier // by ID
	gate     float64
	held     int
}

func (s *state) Code(c *noumiso.Coder) {
	noumiso.CodeList(c, &s.soldiers, (*soldier).code)
	c.Float(&s.gate)
	c.Int(&s.held)
}

func (s *state) find(id strategy.ID) *soldier {
	if i, ok := slices.BinarySearchFunc(s.soldiers, id, func(u soldier, id strategy.ID) int { return cmp.Compare(u.ID, id) }); ok {
		return &s.soldiers[i]
	}
	return nil
}

// obey sets a soldier walking, unless it or its target has died.
func (s *Scene) obey(o strategy.Order) bool {
	u, way := s.state.find(o.Unit), nav.Order{Goal: o.At, Within: 0.6, Partial: true}
	if u == nil {
		return false
	}
	if target := s.state.find(o.Target); target != nil {
		way.Target, way.Within = target.entity(), traitsOf(u.Kind).reach-0.2
	} else if o.Target != 0 && o.Target != gateID {
		return false
	}
	u.order, u.Target = o, o.Target
	s.World.Get(u.entity()).Route.Go(way)
	return true
}

// play lands the blows of a frame together, and then clears away the dead.
func (s *Scene) play() {
	g, inKeep := &s.state, [2]bool{}
	for i := range g.soldiers {
		u := &g.soldiers[i]
		u.At, u.reload = s.World.Position(u.entity()), max(u.reload-1, 0)
		inKeep[u.side] = inKeep[u.side] || u.At.Dist(keepAt()) <= keepRadius
	}
	for i := range g.soldiers {
		if u := &g.soldiers[i]; u.reload == 0 && u.order.Verb != strategy.Move {
			s.strike(u)
		}
	}
	g.soldiers = slices.DeleteFunc(g.soldiers, func(u soldier) bool {
		if u.Health <= 0 {
			s.World.Remove(u.entity())
		}
		return u.Health <= 0
	})
	if inKeep[Attackers] && !inKeep[Defenders] {
		g.held++
	} else if !s.Taken() {
		g.held = 0
	}
}

// strike hits what a soldier was told to, or else the nearest enemy in reach. Only arrows clear the wall.
func (s *Scene) strike(u *soldier) {
	g, t := &s.state, traitsOf(u.Kind)
	if u.Target == gateID && !s.Breached() && u.At.Dist(gateAt()) <= t.reach+1 {
		s.batter(u)
		return
	}
	var best *soldier
	for i := range g.soldiers {
		foe := &g.soldiers[i]
		if foe.side == u.side || foe.At.Dist(u.At) > t.reach || u.Kind != archer && !s.AI.Grid().Visible(u.At, foe.At) {
			continue
		}
		if best == nil || foe.ID == u.Target || best.ID != u.Target && foe.At.Dist(u.At) < best.At.Dist(u.At) {
			best = foe
		}
	}
	if best != nil {
		best.Health, u.struck, u.reload = best.Health-t.blow, best.At, reloadFrames
	}
}

func (s *Scene) batter(u *soldier) {
	blow := 5.
	if u.Kind == ram {
		blow = 50
	}
	s.state.gate, u.struck, u.reload = s.state.gate-blow, gateAt(), reloadFrames
	if s.Breached() {
		for y := gateTop; y < gateEnd; y++ {
			s.AI.Grid().SetWall(nav.Tile{X: wallX, Y: y}, false)
		}
	}
}
