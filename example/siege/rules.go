package siege

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/commander/army"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy/battle"
)

// The kinds.
const (
	foot = iota
	archer
	rider
	ram
	gate
)

// holdFrames is how long the attackers must be alone in the keep.
const holdFrames = 180

type traits struct {
	traits                             battle.Traits
	health, blow, reach, speed, radius float64
}

func traitsOf(kind int) traits {
	switch kind {
	case archer:
		return traits{battle.Missile, 50, 4, 8.3, 3, 0.35}
	case rider:
		return traits{battle.Melee | battle.Fast, 130, 14, 0.65, 6, 0.45}
	case ram:
		return traits{battle.Siege, 900, 0.1, 1.6, 2.4, 0.7}
	case gate:
		return traits{health: 1000, radius: 0.5}
	}
	return traits{battle.Melee, 100, 10, 0.5, 3, 0.4}
}

type soldier struct {
	who        noumiso.Entity
	kind, side int
	health     float64
	// struck is where its last blow fell, and frame when.
	struck geom.Vec
	frame  int
}

func (u *soldier) code(c *noumiso.Coder) {
	c.Word((*uint64)(&u.who))
	c.Int(&u.kind)
	c.Int(&u.side)
	c.Float(&u.health)
	c.Vec(&u.struck)
	c.Int(&u.frame)
	u.side &= 1
}

// state is all of the game that the AI does not hold.
type state struct {
	soldiers []soldier // by entity, with the gate among them
	held     int
}

func (s *state) Code(c *noumiso.Coder) {
	noumiso.CodeList(c, &s.soldiers, (*soldier).code)
	c.Int(&s.held)
}

func (s *state) find(e noumiso.Entity) *soldier {
	if i, ok := slices.BinarySearchFunc(s.soldiers, e, func(u soldier, e noumiso.Entity) int { return cmp.Compare(u.who, e) }); ok {
		return &s.soldiers[i]
	}
	return &soldier{}
}

func (s *Scene) stats(e noumiso.Entity) army.Stats {
	u := s.state.find(e)
	t := traitsOf(u.kind)
	return army.Stats{Health: u.health, MaxHealth: t.health, Damage: t.blow, Traits: t.traits}
}

func (s *Scene) strike(who, foe noumiso.Entity) {
	u, victim := s.state.find(who), s.state.find(foe)
	blow := traitsOf(u.kind).blow
	switch {
	case victim.kind != gate:
	case u.kind == ram:
		blow = 50
	default:
		blow /= 20
	}
	victim.health, u.struck, u.frame = victim.health-blow, s.World.Position(foe), s.AI.Frame()
}

// play clears away the dead, and sees who has the keep.
func (s *Scene) play() {
	g, inKeep := &s.state, [2]bool{}
	g.soldiers = slices.DeleteFunc(g.soldiers, func(u soldier) bool {
		if u.health > 0 {
			inKeep[u.side] = inKeep[u.side] || s.World.Position(u.who).Dist(keepAt()) <= keepRadius
			return false
		}
		s.World.Remove(u.who)
		for y := gateTop; u.kind == gate && y < gateEnd; y++ {
			s.AI.Grid().SetWall(nav.Tile{X: wallX, Y: y}, false)
		}
		return true
	})
	if inKeep[Attackers] && !inKeep[Defenders] {
		g.held++
	} else if !s.Taken() {
		g.held = 0
	}
	for side, a := range s.armies {
		a.Places[0].Ours = s.Taken() == (side == Attackers)
	}
}
