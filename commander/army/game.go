package army

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/battle"
	"github.com/noumiso/noumiso/systems"
)

const (
	// firstPlace is above every entity.
	firstPlace strategy.ID = 1 << 63
	// postSlack is how many tiles from its place in a formation is near enough.
	postSlack = 0.6
)

// game is an army as its commander sees it.
type game struct{ *Army }

func (g game) Now() float64 { return g.surveyed }

func (g game) Survey(f *battle.Field) {
	for i, p := range g.Places {
		p.ID = cmp.Or(p.ID, firstPlace+strategy.ID(i))
		f.Places = append(f.Places, p)
	}
	for _, gate := range g.Gates {
		if e := systems.Entity(gate.ID); !g.ai.Agents().Alive(e) {
			gate.Open = true
		} else if gate.Toughness == 0 {
			gate.Toughness = math.Sqrt(g.stats(e).Health)
		}
		f.Gates = append(f.Gates, gate)
	}
	for i := range g.known {
		if u := &g.known[i]; u.friend {
			f.Friends = append(f.Friends, u.Piece)
		} else if !g.isGate(u.ID) {
			f.Enemies = append(f.Enemies, u.Piece)
		}
	}
}

func (a *Army) isGate(id strategy.ID) bool {
	return slices.ContainsFunc(a.Gates, func(g battle.Gate) bool { return g.ID == id })
}

// Obey sends a unit to where its target was sensed, not after the target, which would follow that through the fog.
func (g game) Obey(o strategy.Order) bool {
	e, target, agents := systems.Entity(o.Unit), systems.Entity(o.Target), g.ai.Agents()
	route, u := agents.Components(e).Route, g.find(o.Unit)
	if route == nil || u == nil || target != 0 && !agents.Alive(target) {
		return false
	}
	order := nav.Order{Goal: o.At, Within: postSlack * g.ai.Grid().TileSize(), Fight: nav.Attack}
	switch {
	case o.Verb == strategy.Move:
		order.Fight = nav.Ignore
	case o.Verb != strategy.Attack:
	case g.isGate(o.Target):
		order.Target = target
	default:
		g.ai.SetFoe(e, target)
		if foe, _ := g.ai.Foe(e); foe != 0 && u.At.Dist(o.At) <= u.Range {
			return true // it is fighting already, and need not move
		}
		order.Within = 0.9 * u.Range
	}
	route.Go(order)
	return true
}

func (g game) Damage(shooter, target *strategy.Unit) float64 {
	if u := g.find(shooter.ID); u != nil && shooter.At.Sub(target.At).LenSq() <= u.Range*u.Range {
		return u.damage * max(g.o.Interval/u.reload, 1)
	}
	return 0
}

func (g game) Priority(target *strategy.Unit) float64 {
	if u := g.find(target.ID); u != nil {
		return u.damage / u.reload / target.Health
	}
	return 0
}
