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

// stopping returns the edges that act as walls: the solid ones, or if want is not nil the one-way ones. Of those, an agent
// crosses only the ones that it wants to, so no crowd pushes it down a ledge.
func stopping(e nav.Edges, want *Vec) (towards nav.Edges) {
	x, y := e.PlusX&e.MinusX, e.PlusY&e.MinusY
	if want == nil {
		return nav.Edges{PlusX: x, MinusX: x, PlusY: y, MinusY: y}
	}
	unless := func(wanted bool, ledges uint64) uint64 { return ledges * uint64(count(!wanted)) }
	return nav.Edges{
		PlusX: (e.PlusX | unless(want.X > 0, e.MinusX)) &^ x, MinusX: (e.MinusX | unless(want.X < 0, e.PlusX)) &^ x,
		PlusY: (e.PlusY | unless(want.Y > 0, e.MinusY)) &^ y, MinusY: (e.MinusY | unless(want.Y < 0, e.PlusY)) &^ y,
	}
}

// beyond returns the tiles of a row, from left, that have a fence on a side which faces tile (x, y).
func (g *ground) beyond(left, row, x, y int, want *Vec) uint64 {
	before, e := uint64(1)<<uint(x-left)-1, stopping(g.edges(left, row), want)
	tiles := e.MinusX&before | e.PlusX&^before<<1
	switch {
	case row < y:
		tiles |= e.MinusY
	case row > y:
		tiles |= stopping(g.edges(left, row-1), want).PlusY
	}
	return tiles
}

// findContacts is findWalls for an agent, with its one-way fences.
func (s *steering) findContacts(g *ground, me *body) (walls []contact, onFloor bool) {
	radius, stride := max(me.radius, minWallRadius), float32(me.speed*s.batch.dt)
	walls, onFloor = findWalls(g, me.at, radius, stride, nil, s.walls[:0])
	if onFloor && g.fenced {
		walls, _ = findWalls(g, me.at, min(radius, ledgeRadius), stride, &me.want, walls)
	}
	return walls, onFloor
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
		if floor := s.floorOf(me); me.radius <= spatial.SmallRadius && s.window.isRoomy(floor, me.at) {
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
