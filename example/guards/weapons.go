package guards

import (
	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

const (
	earshot   = 18
	damage    = 10
	sureReach = 3 // the chance of a hit falls off beyond this
	fallen    = 2 // is added to the team of one who is down, whom nobody then minds
)

// shoot fires at the enemy. Other agents may be thinking meanwhile, so the wound is left for Later.
func (s *Scene) shoot(a *noumiso.Actor) bt.Status {
	b := a.Blackboard()
	at, alive := a.Locate(s.enemy.Get(b))
	if !alive {
		return bt.Failure
	}
	a.MakeNoise(earshot)
	s.firedAt.Set(b, a.Now())
	s.aimed.Set(b, at)
	a.Later(s.wound)
	return bt.Success
}

func (s *Scene) woundEnemy(a *noumiso.Actor) {
	b, score := a.Blackboard(), s.AI.WorldBoard()
	enemy, way := s.enemy.Get(b), s.aimed.Get(b).Sub(a.Position())
	s.shots.Set(score, s.shots.Get(score)+1)
	victim := s.World.Get(enemy).Blackboard
	if victim == nil || s.hp.Get(victim) <= 0 || a.Rand().Float64()*way.Len() > sureReach {
		s.aimed.Set(b, s.aimed.Get(b).Add(way.Unit().Perp().Scale(0.7)))
		return
	}
	s.hp.Set(victim, s.hp.Get(victim)-damage)
	s.hits.Set(score, s.hits.Get(score)+1)
	a.Emit(noumiso.Stimulus{Sense: sensors.Hurt, Target: enemy, Source: a.Entity(), Position: a.Position(), Strength: damage})
	if s.hp.Get(victim) <= 0 {
		s.falls.Set(score, s.falls.Get(score)+1)
		s.World.Get(enemy).Agent.Team |= fallen
	}
}

// startAgain has one who has fallen come back far off, so that the numbers stay the same.
func (s *Scene) startAgain(a *noumiso.Actor) bt.Status {
	const reach = 40
	grid, here := a.Grid(), a.Grid().TileAt(a.Position())
	farthest := here
	for range 32 {
		to := nav.Tile{X: here.X + a.Rand().IntN(2*reach+1) - reach, Y: here.Y + a.Rand().IntN(2*reach+1) - reach}
		if grid.Connected(here, to) && grid.Center(to).Dist(a.Position()) > grid.Center(farthest).Dist(a.Position()) {
			farthest = to
		}
	}
	a.Warp(grid.Center(farthest))
	a.Forget(sensors.Filter{})
	a.Agent().Team &^= fallen
	s.hp.Clear(a.Blackboard())
	return bt.Success
}
