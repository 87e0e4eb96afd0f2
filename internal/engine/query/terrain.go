package query

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

func (j *Job) sees(from, to *Item) bool {
	if !j.grid.HasHeights() {
		return j.grid.Visible(from.At, to.At)
	}
	return j.grid.VisibleOver(from.At, j.altitude(from), to.At, j.altitude(to))
}

func (j *Job) altitude(it *Item) float64 {
	floor, _ := j.grid.Heights(j.grid.TileAt(it.At))
	return floor + it.Height
}

// shelters reports whether a tile hides its neighbour from something: it is opaque, or its top is the higher.
func (j *Job) shelters(t, beside nav.Tile) bool {
	floor, _ := j.grid.Heights(t)
	base, obstacle := j.grid.Heights(beside)
	return j.grid.Opaque(beside) || base+obstacle > floor
}

// walkable reports whether the asker could stand at p. A tile beside a wall has an open corner, so for an asker that
// stands on corners the tile does not tell.
func (j *Job) walkable(p geom.Vec) bool {
	return j.layer.Open(j.layer.TileAt(p)) && (j.layer.Offset() == 0 || j.grid.ClearFor(j.mover, p, p))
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
