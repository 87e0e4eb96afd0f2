package town

import (
	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

const (
	wanderReach  = 64 // how far off a stroll may end
	noiseReach   = 12
	earReach     = 5    // a guard looks into a noise this near
	noticeReach  = 4    // a guard knows an intruder, and an intruder fears a guard, this near
	pursuitReach = 7    // a guard gives up on one this far ahead
	noiseRate    = 0.24 // how often an intruder makes a noise, a second
	prowlEvery   = 0.25
	stoneRate    = 0.9 // how often it throws a stone, while a guard is too near
)

// pickGoal chooses a tile that the agent can walk to.
func (m *Minds) pickGoal(a *noumiso.Actor) bt.Status {
	grid, here := a.Grid(), a.Grid().TileAt(a.Position())
	for range 16 {
		dx, dy := a.Rand().IntN(2*wanderReach+1)-wanderReach, a.Rand().IntN(2*wanderReach+1)-wanderReach
		if to := (nav.Tile{X: here.X + dx, Y: here.Y + dy}); dx*dx+dy*dy <= wanderReach*wanderReach && grid.Connected(here, to) {
			m.goal.Set(a.Blackboard(), grid.Center(to))
			return bt.Success
		}
	}
	return bt.Failure
}

// spot makes the agent in view the rival if it is within reach, and reports whether there is one.
func (m *Minds) spot(a *noumiso.Actor, reach float64) bool {
	b := a.Blackboard()
	if m.seen.IsSet(b) && m.seenAt.Get(b).Dist(a.Position()) <= reach {
		m.rival.Set(b, m.seen.Get(b))
		return true
	}
	m.rival.Clear(b)
	return false
}

// assess is a guard deciding what, of all that it has seen and heard, deserves its attention.
func (m *Minds) assess(a *noumiso.Actor) {
	b := a.Blackboard()
	if m.rival.IsSet(b) {
		m.spot(a, pursuitReach)
	} else {
		m.spot(a, noticeReach)
	}
	if m.heardAt.IsSet(b) && m.heardAt.Get(b).Dist(a.Position()) <= earReach && m.Activity(b) == Patrolling {
		m.lead.Set(b, m.heardAt.Get(b))
	}
	m.heardAt.Clear(b)
}

func (m *Minds) arrest(a *noumiso.Actor) bt.Status {
	a.Tell(m.rival.Get(a.Blackboard()), m.caught.To(true))
	m.rival.Clear(a.Blackboard())
	return bt.Success
}

// prowl is an intruder watching for guards, pelting those who come near, and now and then stumbling.
func (m *Minds) prowl(a *noumiso.Actor) {
	// At reduced detail it has fewer turns, and spots fewer guards, but the scene is to be as busy.
	elapsed := min(a.Now()-m.prowledAt.Get(a.Blackboard()), 1)
	m.prowledAt.Set(a.Blackboard(), a.Now())
	if m.spot(a, noticeReach) && a.Rand().Float64() < stoneRate*elapsed*elapsed/prowlEvery {
		a.Tell(m.rival.Get(a.Blackboard()), m.hurtFrom.To(a.Position()))
	}
	if a.Rand().Float64() < noiseRate*elapsed {
		a.MakeNoise(noiseReach)
	}
}

// reenter has a caught intruder try again from somewhere else, so that their number stays the same.
func (m *Minds) reenter(a *noumiso.Actor) bt.Status {
	if m.pickGoal(a) == bt.Success {
		a.Warp(m.goal.Get(a.Blackboard()))
	}
	return bt.Success
}
