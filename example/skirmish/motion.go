package skirmish

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// walk takes a step towards a goal, unless the unit is within a distance of it, and reports whether it now is.
func (g *game) walk(u *unit, goal geom.Vec, within float64) bool {
	stride := float64(g.kinds[u.Kind].speed * Step)
	if there := u.At.Sub(goal).LenSq() <= within*within; there || stride == 0 {
		return there
	}
	u.replan--
	if u.replan < 0 || !u.straight && u.At == u.via {
		g.route(u, goal)
	}
	if u.straight {
		u.via = goal
	}
	to := u.via
	if u.At.Dist(to) > stride {
		to = toward(u.At, to, stride)
	}
	if !g.slide(u, to) {
		u.replan = 0
	}
	return u.At.Sub(goal).LenSq() <= within*within
}

func (g *game) open(at geom.Vec) bool { return g.ground.Walkable(g.ground.TileAt(at)) }

// slide moves a unit to a point, or else along the wall that is in the way, and reports which.
func (g *game) slide(u *unit, to geom.Vec) bool {
	for i, p := range [...]geom.Vec{to, {X: to.X, Y: u.At.Y}, {X: u.At.X, Y: to.Y}} {
		if g.open(p) {
			u.At = p
			return i == 0
		}
	}
	return false
}

// route finds the next corner on the way to a goal, which may be a building.
func (g *game) route(u *unit, goal geom.Vec) {
	u.replan, u.via = 3*turnsPerSecond, u.At
	u.straight = g.ground.Clear(u.At, goal, 0)
	if u.straight {
		return
	}
	to, ok := g.ground.NearestWalkable(toward(goal, u.At, 0.4), 8)
	if !ok {
		return
	}
	g.search.Begin(g.ground, nav.Request{From: g.ground.TileAt(u.At), To: to})
	g.search.Work(math.MaxInt)
	g.path = g.search.AppendPath(g.path[:0])
	for i, t := range g.path {
		if i > 1 && !g.ground.Clear(u.At, g.ground.Center(t), 0) {
			break
		}
		u.via = g.ground.Center(t)
	}
}

// crowd keeps units from standing on each other.
type crowd struct {
	first  [span * span]int16 // the last unit to be put on each tile, from 1
	bodies []body
}

type body struct {
	*unit
	tile int
	next int16
	push geom.Vec
}

func (c *crowd) part(g *game) {
	const apart = 0.8
	c.bodies = c.bodies[:0]
	for who := range g.sides {
		for i := range g.sides[who].units {
			if u := &g.sides[who].units[i]; !isBuilding(u.Kind) {
				c.bodies = append(c.bodies, body{unit: u})
			}
		}
	}
	for i := range c.bodies {
		b := &c.bodies[i]
		if !g.open(b.At) { // it has been built on
			t, _ := g.ground.NearestWalkable(b.At, span)
			b.At = g.ground.Center(t)
		}
		x, y := int(b.At.X), int(b.At.Y)
		for row := max(y-1, 0); row <= min(y+1, span-1); row++ {
			for _, n := range c.first[row*span+max(x-1, 0) : row*span+min(x+2, span)] {
				for ; n > 0; n = c.bodies[n-1].next {
					other := &c.bodies[n-1]
					if away := b.At.Sub(other.At); away.LenSq() < apart*apart {
						push := away.Unit().Scale((apart - away.Len()) / 3)
						if away == (geom.Vec{}) {
							push = geom.Direction(float64(b.ID)).Scale(apart / 3)
						}
						b.push, other.push = b.push.Add(push), other.push.Sub(push)
					}
				}
			}
		}
		b.tile = y*span + x
		b.next, c.first[b.tile] = c.first[b.tile], int16(i+1)
	}
	for i := range c.bodies {
		b := &c.bodies[i]
		c.first[b.tile] = 0
		if b.push != (geom.Vec{}) {
			g.slide(b.unit, b.At.Add(b.push.Scale(min(1, 0.5/b.push.Len()))))
		}
	}
}
