package query

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/nav"
)

// sees reports whether nothing is between a place and an item. For agents, that is between their middles.
func (j *Job) sees(from, to *Item) bool {
	if j.middles == nil {
		return j.inLine(from, to)
	}
	eye, seen := j.eye(from), *to
	if to.Who != 0 {
		seen = j.eye(to)
	}
	return j.inLine(&eye, &seen)
}

func (j *Job) eye(it *Item) Item {
	eye := *it
	if j.middles != nil {
		eye.At = j.middles.Middle(it.Who, it.At)
	}
	return eye
}

func (j *Job) inLine(from, to *Item) bool {
	if !j.grid.HasHeights() {
		return j.grid.Visible(from.At, to.At) || j.inLineFromWalls(from, to)
	}
	return j.grid.VisibleOver(from.At, j.altitude(from), to.At, j.altitude(to)) || j.inLineFromWalls(from, to)
}

// inLineFromWalls lets a tower see out of its own tiles, and be seen in them.
func (j *Job) inLineFromWalls(from, to *Item) bool {
	a, b := j.walledRadius(from), j.walledRadius(to)
	return (a >= 0 || b >= 0) &&
		tilemath.VisibleFromWalls(j.grid, tilemath.Eye{At: from.At, Height: from.Height, Radius: a}, tilemath.Eye{At: to.At, Height: to.Height, Radius: b})
}

// walledRadius returns the radius of an agent that is in a wall, and for any other item tilemath.NoBody.
func (j *Job) walledRadius(it *Item) float64 {
	if it.Who == 0 || !tilemath.InWall(j.grid, it.At) {
		return tilemath.NoBody
	}
	mover, _ := j.view.Body(it.Who)
	return max(mover.Radius, 0)
}

func (j *Job) altitude(it *Item) float64 {
	floor, _ := j.grid.Heights(j.grid.TileAt(it.At))
	return floor + it.Height
}

// shelters reports whether a tile hides its neighbour from something: it or the fence between them is opaque, or its top is the higher.
func (j *Job) shelters(t, beside nav.Tile) bool {
	floor, _ := j.grid.Heights(t)
	base, obstacle := j.grid.Heights(beside)
	return j.grid.Opaque(beside) || base+obstacle > floor || j.grid.HasFences() && j.grid.Fence(t, beside).Opaque
}

// walkable reports whether the asker could stand at p.
func (j *Job) walkable(p geom.Vec) bool {
	if j.layer.Offset() > 0 {
		return j.walkableOnCorners(p)
	}
	return j.layer.Open(j.grid.TileAt(p))
}

// walkableOnCorners is for an asker of an even width. The tile does not tell, since one beside a wall has an open corner.
func (j *Job) walkableOnCorners(p geom.Vec) bool {
	l, under := j.layer, j.grid.TileAt(p)
	if l.Run(nav.Tile{X: under.X - 1, Y: under.Y - 1})&l.Run(nav.Tile{X: under.X - 1, Y: under.Y})&3 == 3 {
		return true
	}
	t := l.TileAt(p)
	if !l.Open(t) {
		return false
	}
	// In a gap of its own width it may fit only on a line, which points would all miss. Those near the line will do.
	const near = 0.499
	closed := func(dx, dy int) bool { return !l.Open(nav.Tile{X: t.X + dx, Y: t.Y + dy}) }
	tight, off := closed(-1, 0) && closed(1, 0) || closed(0, -1) && closed(0, 1), l.Center(t).Sub(p)
	if tight && max(math.Abs(off.X), math.Abs(off.Y)) < near*j.grid.TileSize() {
		return true
	}
	j.budget -= mediumCost
	return j.grid.ClearFor(j.mover, p, p)
}

// clearance is the distance to the nearest wall from where the asker would stand for p, or if it does not fit there,
// from the centre of the tile.
func (j *Job) clearance(p geom.Vec) float64 {
	if t := j.layer.TileAt(p); j.layer.Offset() == 0 || j.layer.Open(t) {
		return j.layer.Clearance(t)
	}
	return j.grid.Clearance(j.grid.TileAt(p), j.mover.Class)
}

// layerOf returns the map as an anchor walks it.
func (j *Job) layerOf(a *anchor) *nav.Layer {
	mover, _ := j.view.Body(a.Who)
	return j.grid.Layer(mover)
}

// footing is the tile from which someone at p would walk, who may be pressed a little into a wall.
func footing(l *nav.Layer, p geom.Vec) nav.Tile {
	g := l.Grid()
	if t := l.TileAt(p); l.Open(t) {
		return t
	}
	t, _ := l.Nearest(p, 1+int(min(l.Mover().Radius/g.TileSize(), nav.MaxRadius)))
	return t
}

// destination is the tile to walk to for an item. An agent counts as reached from beside it.
func destination(l *nav.Layer, it *Item) nav.Tile {
	if it.Who != 0 {
		return footing(l, it.At)
	}
	return l.TileAt(it.At)
}
