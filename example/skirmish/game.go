package skirmish

import (
	"cmp"
	"errors"
	"slices"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
)

type unit struct {
	strategy.Unit
	order strategy.Order
	// unbuilt, training and reload count down in turns.
	unbuilt, training, reload int
	// via is where it walks until the way is planned again, in so many turns. It is the goal itself if straight.
	via      geom.Vec
	replan   int
	straight bool

	wound float64 // in this turn
}

func (u *unit) code(c *noumiso.Coder) {
	u.Code(c)
	u.order.Code(c)
	for _, p := range [...]*int{&u.unbuilt, &u.training, &u.reload, &u.replan} {
		c.Int(p)
	}
	c.Vec(&u.via)
	c.Bool(&u.straight)
	if u.Kind < 0 || u.Kind >= kindCount || u.order.Kind < 0 || u.order.Kind >= kindCount {
		u.Kind, u.order.Kind = 0, 0
		c.Fail(errors.New("a saved unit is of an unknown kind"))
	}
}

// side is what one player owns.
type side struct {
	units        []unit // by ID
	fallen       []unit // in the last turn
	gold, income float64
	made, lost   int
	fog          fog

	sighted []*unit // the enemies in sight in this turn
}

func (s *side) find(id strategy.ID) *unit {
	if i, ok := slices.BinarySearchFunc(s.units, id, func(u unit, id strategy.ID) int { return cmp.Compare(u.ID, id) }); ok {
		return &s.units[i]
	}
	return nil
}

// stands reports whether the side has a finished building of a kind within a distance of a point.
func (s *side) stands(k strategy.Kind, near geom.Vec, within float64) bool {
	for i := range s.units {
		if u := &s.units[i]; u.Kind == k && u.unbuilt == 0 && u.At.Dist(near) <= within {
			return true
		}
	}
	return false
}

// game is the rules, and the true state of a match. Players see it only through a camp.
type game struct {
	level
	kinds  *[kindCount]traits
	ground *nav.Grid // the terrain with the buildings
	sides  [2]side
	turn   int

	search nav.Search
	path   []nav.Tile
	crowd  crowd
}

func (g *game) now() float64 { return float64(float64(g.turn) * Step) }

func owner(id strategy.ID) int { return int(id % 2) }

// add makes a unit or a foundation. Pointers to the side's units are then stale.
func (g *game) add(who int, k strategy.Kind, at geom.Vec) *unit {
	s, t := &g.sides[who], &g.kinds[k]
	s.made++
	u := unit{Unit: strategy.Unit{ID: strategy.ID(2*s.made + who), Kind: k, At: at, Health: t.health}}
	if isBuilding(k) {
		u.unbuilt, u.Health = t.seconds*turnsPerSecond, t.health/4
		footprint(at, t.size, func(t nav.Tile) { g.ground.SetWalkable(t, false) })
	}
	s.units = append(s.units, u)
	return &s.units[len(s.units)-1]
}

func (g *game) settle(who int, b base) {
	first := g.add(who, hall, b.hall)
	first.unbuilt, first.Health = 0, g.kinds[hall].health
	for range firstWorkers {
		g.add(who, worker, toward(b.hall, b.mine, 3))
	}
	g.sides[who].gold = firstGold
}

func toward(from, to geom.Vec, distance float64) geom.Vec {
	return from.Add(to.Sub(from).Unit().Scale(distance))
}

// room returns a side's free housing.
func (g *game) room(s *side) int {
	housing, used := 0, 0
	for i := range s.units {
		switch u := &s.units[i]; {
		case !isBuilding(u.Kind):
			used++
		case u.unbuilt == 0:
			housing += g.kinds[u.Kind].room
			if u.training > 0 {
				used++
			}
		}
	}
	return min(housing, mostRoom) - used
}

func (g *game) allowed(s *side, k strategy.Kind) bool {
	return !slices.ContainsFunc(g.kinds[k].needs, func(need strategy.Kind) bool { return !s.stands(need, middle(), span) })
}

// obey takes a player's order, if the rules allow it.
func (g *game) obey(who int, o strategy.Order) bool {
	s := &g.sides[who]
	u, t := s.find(o.Unit), &g.kinds[o.Kind]
	switch {
	case u == nil || u.unbuilt > 0:
		return false
	case o.Verb == strategy.Attack: // it goes back to its standing order afterwards
		target := g.sides[1-who].find(o.Target)
		if target == nil || !s.fog.sees(target.At) {
			return false
		}
		u.Target = o.Target
		return true
	case o.Verb == strategy.Train:
		if u.Kind != t.maker || isBuilding(o.Kind) || u.training > 0 || s.gold < t.cost || g.room(s) < 1 || !g.allowed(s, o.Kind) {
			return false
		}
		s.gold, u.training = s.gold-t.cost, t.seconds*turnsPerSecond
	case isBuilding(u.Kind), o.Verb >= strategy.Gather && u.Kind != worker, o.Verb == strategy.Build && !g.allowed(s, o.Kind):
		return false
	}
	u.order, u.replan = o, 0
	if o.Verb != strategy.Advance || u.Kind == worker {
		u.Target = o.Target
	}
	return true
}

// winner returns the side that alone has a hall, or -1, and whether the match is over.
func (g *game) winner() (who int, over bool) {
	holds := func(who int) bool {
		return slices.ContainsFunc(g.sides[who].units, func(u unit) bool { return u.Kind == hall })
	}
	switch first, second := holds(0), holds(1); {
	case first == second:
		return -1, !first || g.now() >= TimeLimit
	case first:
		return 0, true
	}
	return 1, true
}

func (g *game) Code(c *noumiso.Coder) {
	c.Int(&g.turn)
	g.ground.Code(c)
	for who := range g.sides {
		s := &g.sides[who]
		noumiso.CodeList(c, &s.units, (*unit).code)
		noumiso.CodeList(c, &s.fallen, (*unit).code)
		c.Float(&s.gold)
		c.Float(&s.income)
		c.Int(&s.made)
		c.Int(&s.lost)
		c.Words(s.fog[:])
	}
}
