package avoid

import (
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/nav"
)

// A fence is as near to an agent as a wall on the tile beyond it would be, and lies behind the same tangent. So findWalls
// takes that tile for a wall.

// ledgeRadius is the most that a one-way fence keeps a body off by, as in [nav.Layer.Clear].
const ledgeRadius = 0.5

// own converts a tile of the index to one of the layer.
func (g *ground) own(t nav.Tile) nav.Tile {
	if g.index != nil {
		t.X, t.Y = t.X-g.index.Corner.X, t.Y-g.index.Corner.Y
	}
	return t
}

func (g *ground) edges(x, y int) nav.Edges { return g.layer.Edges(g.own(nav.Tile{X: x, Y: y})) }

// barrier is a kind of thing that findWalls looks for.
type barrier uint8

const (
	solids barrier = iota // walls, and fences that stop both ways
	rises                 // one-way fences, from the side that they stop
	drops                 // and from the other
)

// among returns the edges of a kind, by the way in which they are met.
func (kind barrier) among(e nav.Edges) nav.Edges {
	x, y := e.PlusX&e.MinusX, e.PlusY&e.MinusY
	switch kind {
	case solids:
		return nav.Edges{PlusX: x, MinusX: x, PlusY: y, MinusY: y}
	case drops:
		e = nav.Edges{PlusX: e.MinusX, MinusX: e.PlusX, PlusY: e.MinusY, MinusY: e.PlusY}
	}
	return nav.Edges{PlusX: e.PlusX &^ x, MinusX: e.MinusX &^ x, PlusY: e.PlusY &^ y, MinusY: e.MinusY &^ y}
}

// beyond returns the tiles of a row, from left, that have a fence of a kind on a side which faces tile (x, y).
func (g *ground) beyond(left, row, x, y int, kind barrier) uint64 {
	all := g.edges(left, row)
	g.metLedge = g.metLedge || all.PlusX != all.MinusX || all.PlusY != all.MinusY
	before, e := uint64(1)<<uint(x-left)-1, kind.among(all)
	tiles := e.MinusX&before | e.PlusX&^before<<1
	switch {
	case row < y:
		tiles |= e.MinusY
	case row > y:
		tiles |= kind.among(g.edges(left, row-1)).PlusY
	}
	return tiles
}

// findContacts is findWalls for all that is in an agent's way. It may go towards a drop only as fast as it wants to, so no
// crowd pushes it down one.
func (s *steering) findContacts(g *ground, me *body) (walls []contact, onFloor bool) {
	radius, stride := max(me.radius, minWallRadius), float32(me.speed*s.batch.dt)
	g.metLedge = false
	walls, onFloor = findWalls(g, me.at, radius, stride, solids, s.walls[:0])
	if !onFloor || !g.metLedge {
		return walls, onFloor
	}
	radius = min(radius, ledgeRadius)
	walls, _ = findWalls(g, me.at, radius, stride, rises, walls)
	first := len(walls)
	walls, _ = findWalls(g, me.at, radius, stride, drops, walls)
	for i := first; i < len(walls) && me.traits&retreating == 0; i++ {
		if towards := float32(-me.want.dot(walls[i].away) * s.batch.dt); towards > 0 {
			walls[i].gap = max(walls[i].gap, towards+skin)
		}
	}
	return walls, true
}

// crossesFence reports whether one stops a point, on the way between two.
func (g *ground) crossesFence(from, to Vec) bool {
	corner := Widen(g.corner())
	return g.layer.Crosses(Widen(from).Sub(corner), Widen(to).Sub(corner), 0)
}

// forgetFenced takes from a batch the neighbours who are across a fence. They cannot be touched, and would be dodged,
// queued behind and given way to.
func (s *steering) forgetFenced() {
	b := &s.batch
	for lane := range b.used {
		me := &b.bodies[b.slot[lane]]
		if b.pairs[0].key[lane] == nobody || me.traits&passive != 0 {
			continue
		}
		if floor := s.floorOf(me); me.radius <= spatial.SmallRadius && floor.isRoomy(me.at) {
			continue
		}
		for i := 0; i < neighbours && b.pairs[i].key[lane] != nobody; i++ {
			if s.areParted(me, &b.bodies[b.pairs[i].slot[lane]]) {
				s.searchOwnSide(me, lane)
				break
			}
		}
	}
}

// areParted reports whether fences keep each of two from the other.
func (s *steering) areParted(me, o *body) bool {
	if int(me.at.X) == int(o.at.X) && int(me.at.Y) == int(o.at.Y) || !s.floor.crossesFence(me.at, o.at) {
		return false
	}
	theirs := ground{layer: s.grid.Layer(nav.Mover{Class: s.view.Motion[o.id].Class % nav.MaxClasses}), index: s.floor.index}
	return theirs.crossesFence(o.at, me.at)
}

// searchOwnSide is [search.scanLane] among those who are not parted from the agent.
func (s *steering) searchOwnSide(me *body, lane int) {
	b, ticket := &s.batch, uint32(0)
	for i := range b.pairs {
		b.pairs[i].key[lane] = nobody
	}
	for _, r := range s.search.runs {
		for slot := int32(r.lo); slot < int32(r.hi); slot, ticket = slot+1, ticket+1 {
			o := &b.bodies[slot]
			d, touch := o.at.sub(b.view.get(lane)), o.radius+b.reach[lane]
			if !(d.dot(d) < touch*touch) || o == me || o.layers&b.layers[lane] == 0 {
				continue
			}
			key, i := rank(o.at.sub(me.at).length()-(o.radius+me.radius), ticket), neighbours-1
			if key >= b.pairs[i].key[lane] || s.areParted(me, o) {
				continue
			}
			for ; i > 0 && key < b.pairs[i-1].key[lane]; i-- {
				b.pairs[i].key[lane], b.pairs[i].slot[lane] = b.pairs[i-1].key[lane], b.pairs[i-1].slot[lane]
			}
			b.pairs[i].key[lane], b.pairs[i].slot[lane] = key, slot
		}
	}
}
