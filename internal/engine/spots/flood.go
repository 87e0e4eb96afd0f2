package spots

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/heap"
	"github.com/noumiso/noumiso/nav"
)

// flood lists the floor of one layer, outwards from a goal, as far as it is asked to. It is round on open ground, and
// gets behind a wall only by going round it.
type flood struct {
	layer  *nav.Layer
	origin nav.Tile
	toll   int32 // the steps that it counts for going into a doorway
	steps  tiles // one more than the steps from the origin, along rows and columns, or 0
	front  heap.Min
	floor  []nav.Tile
}

// berth returns the open tile that stands for a goal: its own, or for a wide mover one beside it.
func berth(l *nav.Layer, goal geom.Vec) (nav.Tile, bool) {
	g, m := l.Grid(), l.Mover()
	if t := l.TileAt(goal); l.Open(t) || !g.Passable(g.TileAt(goal)).Has(m.Class) {
		return t, l.Open(t)
	}
	t, ok := l.Nearest(goal, int(min(m.Radius/g.TileSize(), nav.MaxRadius))+1)
	return t, ok && g.ClearFor(nav.Mover{Class: m.Class}, goal, l.Center(t))
}

func (f *flood) begin(l *nav.Layer, goal geom.Vec, toll int) {
	origin, ok := berth(l, goal)
	f.layer, f.origin, f.toll, f.front, f.floor = l, origin, int32(toll), f.front[:0], f.floor[:0]
	f.steps.reset(l.Grid())
	if ok {
		f.offer(origin, 1, 0)
	}
}

func (f *flood) offer(t nav.Tile, steps, toll int32) {
	if !f.layer.Open(t) {
		return
	}
	known, _ := f.steps.at(t)
	if *known != 0 {
		return
	}
	if toll > 0 && inDoorway(f.layer, t) {
		steps += toll
	}
	*known = steps
	// The key is twice the square of the distance: as the crow flies, or the least that so many steps can cover.
	x, y, walked := int64(t.X-f.origin.X), int64(t.Y-f.origin.Y), int64(steps-1)
	f.front.Push(min(max(2*(x*x+y*y), walked*walked), math.MaxInt32)<<32 | int64(t.Y)<<16 | int64(t.X))
}

// grow lists one more tile, or returns false.
func (f *flood) grow() bool {
	if len(f.front) == 0 {
		return false
	}
	key := f.front.Pop()
	t := nav.Tile{X: int(uint16(key)), Y: int(uint16(key >> 16))}
	known, _ := f.steps.at(t)
	steps, toll := *known+1, f.toll
	if toll > 0 && inDoorway(f.layer, t) {
		toll = 0
	}
	f.floor = append(f.floor, t)
	for _, next := range [...]nav.Tile{{X: t.X + 1, Y: t.Y}, {X: t.X, Y: t.Y + 1}, {X: t.X - 1, Y: t.Y}, {X: t.X, Y: t.Y - 1}} {
		if !f.layer.Fenced(t, next) && !f.layer.Fenced(next, t) { // either way, a ledge would part the group
			f.offer(next, steps, toll)
		}
	}
	return true
}

// near reports whether a tile is no long way round from the origin. It looks no further once it has listed so many tiles.
func (f *flood) near(t nav.Tile, most int) bool {
	const detour = 6 // steps, beside half as many again as on open ground
	if !f.layer.Open(t) {
		return false
	}
	limit := int64(max(t.X-f.origin.X, f.origin.X-t.X)+max(t.Y-f.origin.Y, f.origin.Y-t.Y))*3/2 + detour
	for {
		if known, _ := f.steps.at(t); *known != 0 {
			return int64(*known) <= limit
		}
		if len(f.front) == 0 || f.front[0]>>32 > 2*limit*limit || len(f.floor) >= most {
			return false
		}
		f.grow()
	}
}

// Reaches reports whether a mover can get from a point to a goal, or if it is too wide to stand there, beside it.
func Reaches(l *nav.Layer, from, goal geom.Vec) bool {
	to, ok := berth(l, goal)
	return ok && l.Connected(start(l, from), to)
}

// start returns the tile that a mover sets off from, which may be beside a wall that it is caught in.
func start(l *nav.Layer, at geom.Vec) nav.Tile {
	t := l.TileAt(at)
	if t.X < 0 || l.Open(t) {
		return t
	}
	if near, ok := l.Nearest(at, 2*nav.MaxRadius); ok {
		return near
	}
	return t
}

// Reachable returns the place nearest to a goal that a mover can get to from a point, or false if it can get nowhere.
func Reachable(l *nav.Layer, from, goal geom.Vec) (geom.Vec, bool) {
	origin, g := start(l, from), l.Grid()
	if !l.Open(origin) || !goal.IsFinite() {
		return goal, false
	}
	width, height := g.Size()
	at := g.ToTiles(goal)
	middle := nav.Tile{X: int(min(max(at.X, 0), float64(width-1))), Y: int(min(max(at.Y, 0), float64(height-1)))}
	return l.Center(l.NearestConnected(origin, middle)), true
}
