package skirmish

import (
	"cmp"
	"errors"
	"slices"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/commander"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/techtree"
)

// unit is the game's part of a unit or a building. The rest is its agent's.
type unit struct {
	agent         noumiso.Entity
	side          int
	kind, trainee strategy.Kind
	health        float64
	// unbuilt and training count down in turns.
	unbuilt, training int
}

func (u *unit) code(c *noumiso.Coder) {
	noumiso.CodeInt(c, &u.agent)
	noumiso.CodeInt(c, &u.kind)
	noumiso.CodeInt(c, &u.trainee)
	c.Float(&u.health)
	for _, p := range [...]*int{&u.side, &u.unbuilt, &u.training} {
		c.Int(p)
	}
	if min(u.kind, u.trainee) < 0 || max(u.kind, u.trainee) >= kindCount || uint(u.side) > 1 {
		*u = unit{}
		c.Fail(errors.New("a saved unit is of an unknown kind or side"))
	}
}

// game is the rules, and the true state of a match.
type game struct {
	level
	tree *techtree.Tree
	ai   *noumiso.AI
	host Host

	units []unit // by agent
	sides [2]struct {
		gold       float64
		made, lost int
	}
	turn  int
	holds [2]bool // whether each side has a hall
}

func (g *game) find(e noumiso.Entity) *unit {
	if i, ok := slices.BinarySearchFunc(g.units, e, func(u unit, e noumiso.Entity) int { return cmp.Compare(u.agent, e) }); ok {
		return &g.units[i]
	}
	return nil
}

func (g *game) at(u *unit) geom.Vec                 { return g.ai.Agents().Position(u.agent) }
func (g *game) price(k strategy.Kind) float64       { return g.tree.Types[k].Cost["gold"] }
func (g *game) turns(k strategy.Kind) int           { return int(g.tree.Types[k].Seconds * turnsPerSecond) }
func (g *game) maker(k strategy.Kind) strategy.Kind { return g.tree.Kind(g.tree.Types[k].From) }

// add makes a unit or a foundation. Pointers to other units are then stale.
func (g *game) add(side int, k strategy.Kind, at geom.Vec) *unit {
	t := &g.tree.Types[k]
	u := unit{agent: g.host.Spawn(commander.Agent(t, uint8(side), g.terrain), at), side: side, kind: k, health: t.Health}
	if isBuilding(k) {
		u.unbuilt, u.health = g.turns(k), t.Health/4
		g.occupy(&u, true)
	}
	g.sides[side].made++
	g.units = append(g.units, u)
	return &g.units[len(g.units)-1]
}

func (g *game) occupy(u *unit, taken bool) {
	for t := range commander.Footprint(g.terrain, g.at(u), g.tree.Types[u.kind].Size) {
		g.terrain.SetWalkable(t, !taken)
	}
}

func (g *game) settle(side int, b base) {
	first := g.add(side, hall, b.hall)
	first.unbuilt, first.health = 0, g.tree.Types[hall].Health
	for i := range firstWorkers {
		g.add(side, worker, toward(b.hall, b.mine, 3.2).Add(b.mine.Sub(b.hall).Unit().Perp().Scale(float64(i-firstWorkers/2))))
	}
	g.sides[side].gold, g.holds[side] = firstGold, true
}

// stands reports whether a side has a finished building of a kind within a distance of a point.
func (g *game) stands(side int, k strategy.Kind, near geom.Vec, within float64) bool {
	for i := range g.units {
		if u := &g.units[i]; u.side == side && u.kind == k && u.unbuilt == 0 && g.at(u).Dist(near) <= within {
			return true
		}
	}
	return false
}

// room returns a side's free housing.
func (g *game) room(side int) int {
	housing, used := 0, 0
	for _, u := range g.units {
		if t := &g.tree.Types[u.kind]; u.side == side && u.unbuilt == 0 {
			housing, used = housing+t.Houses, used+t.Takes+min(u.training, 1)
		}
	}
	return min(housing, g.tree.Population) - used
}

func (g *game) allowed(side int, k strategy.Kind) bool {
	return !slices.ContainsFunc(g.tree.Types[k].Needs, func(need string) bool { return !g.stands(side, g.tree.Kind(need), middle(), span) })
}

// buy takes the price of a kind, if the rules let a unit make it now.
func (g *game) buy(u *unit, k strategy.Kind) bool {
	gold := &g.sides[u.side].gold
	if u.kind != g.maker(k) || u.unbuilt+u.training > 0 || *gold < g.price(k) || !g.allowed(u.side, k) || g.over() {
		return false
	}
	*gold -= g.price(k)
	return true
}

// rulesFor returns the game as one side's player works it.
func (g *game) rulesFor(side int) commander.Game {
	return commander.Game{
		Describe: func(e noumiso.Entity) (commander.Status, bool) {
			u := g.find(e)
			return commander.Status{Kind: u.kind, Health: u.health, Busy: u.unbuilt+u.training > 0}, true
		},
		Stock: func(int) float64 { return g.sides[side].gold },
		Train: func(maker noumiso.Entity, k strategy.Kind) bool {
			u := g.find(maker)
			if g.room(side) < 1 || !g.buy(u, k) {
				return false
			}
			u.trainee, u.training = k, g.turns(k)
			return true
		},
		// A foundation is paid for now, and then rises by itself.
		Build: func(builder noumiso.Entity, k strategy.Kind, at geom.Vec) bool {
			for t := range commander.Footprint(g.terrain, at, g.tree.Types[k].Size) {
				if !g.terrain.Walkable(t) {
					return false
				}
			}
			return g.buy(g.find(builder), k) && g.add(side, k, at) != nil
		},
		Gather: func(_ noumiso.Entity, _ int, seconds float64) bool {
			g.sides[side].gold += float64(wage * seconds)
			return true
		},
	}
}

// strike lands a blow. The dead are buried at the end of the turn, so that blows land together.
func (g *game) strike(who, foe noumiso.Entity) {
	if u := g.find(who); u.unbuilt == 0 && !g.over() {
		g.find(foe).health -= g.tree.Types[u.kind].Damage
	}
}

// play ends a turn.
func (g *game) play() {
	g.turn++
	g.units = slices.DeleteFunc(g.units, func(u unit) bool {
		if u.health <= 0 {
			g.occupy(&u, false)
			g.host.Remove(u.agent)
			g.sides[u.side].lost++
		}
		return u.health <= 0
	})
	for i := range g.units {
		switch u := &g.units[i]; {
		case u.unbuilt > 0:
			u.unbuilt--
			u.health += g.tree.Types[u.kind].Health * 0.75 / float64(g.turns(u.kind))
		case u.training == 1:
			u.training = 0
			door, _ := g.terrain.NearestWalkable(toward(g.at(u), middle(), 2.5), span)
			g.add(u.side, u.trainee, g.terrain.Center(door))
		case u.training > 0:
			u.training--
		}
	}
	g.judge()
}

// judge finds which sides still have a hall.
func (g *game) judge() {
	g.holds = [2]bool{}
	for _, u := range g.units {
		g.holds[u.side] = g.holds[u.side] || u.kind == hall
	}
}

func (g *game) over() bool { return !g.holds[0] || !g.holds[1] || g.turn >= TimeLimit*turnsPerSecond }

// winner returns the side that alone has a hall, or -1, and whether the match is over.
func (g *game) winner() (side int, over bool) {
	if g.holds[0] == g.holds[1] {
		return -1, g.over()
	}
	return slices.Index(g.holds[:], true), true
}

func (g *game) Code(c *noumiso.Coder) {
	c.Int(&g.turn)
	noumiso.CodeList(c, &g.units, (*unit).code)
	for i := range g.sides {
		s := &g.sides[i]
		c.Float(&s.gold)
		c.Int(&s.made)
		c.Int(&s.lost)
	}
	g.judge()
}
