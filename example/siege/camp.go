package siege

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/battle"
)

// camp is one side of the siege, as a battle.Game.
type camp struct {
	*Scene
	side      int
	commander *battle.Commander
	limiter   *strategy.Limiter
}

func (c *camp) Now() float64 { return c.AI.Now() }

func (c *camp) Survey(f *battle.Field) {
	for i := range c.state.soldiers {
		u := &c.state.soldiers[i]
		t, list := traitsOf(u.Kind), &f.Enemies
		if u.side == c.side {
			list = &f.Friends
		}
		*list = append(*list, battle.Piece{
			Unit: u.Unit, Traits: t.traits, Strength: math.Sqrt(t.blow*u.Health) / 30, Range: t.reach, Speed: t.speed, Wounded: u.Health < t.health/4,
		})
	}
	across := geom.Vec{X: 1.5}
	f.Gates = append(f.Gates, battle.Gate{
		ID: gateID, Outside: gateAt().Sub(across), Inside: gateAt().Add(across), Toughness: c.state.gate / 100, Open: c.Breached(), Ours: c.side == Defenders,
	})
	f.Places = append(f.Places, battle.Place{ID: keepID, At: keepAt(), Radius: keepRadius, Ours: c.Taken() == (c.side == Attackers)})
}

func (c *camp) Obey(o strategy.Order) bool {
	c.limiter.Offer(o, c.Now())
	return true
}

func (c *camp) Damage(shooter, target *strategy.Unit) float64 {
	if t := traitsOf(shooter.Kind); shooter.At.Dist(target.At) <= t.reach {
		return t.blow
	}
	return 0
}

func (c *camp) Priority(target *strategy.Unit) float64 {
	return traitsOf(target.Kind).blow / target.Health
}
