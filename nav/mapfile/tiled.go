package mapfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/geom"
)

const (
	orthogonal = "orthogonal"
	isometric  = "isometric"
)

// tiledReader makes a level of a Tiled map.
type tiledReader struct {
	*reader
	*level
	view       view
	infinite   bool
	tilesets   tilesets
	declared   []properties
	external   map[string]*tileset
	templates  map[string]*template
	classes    map[string]*class // nil until the project is looked for
	classDepth int
	// fill decodes the layers, once their sizes are known to be within the limits.
	fill     []func() error
	unpacker unpacker
}

// group is what a layer takes from the groups around it.
type group struct {
	path       string
	offset     geom.Vec
	properties properties
	depth      int
	place      *place
}

func (r *reader) tiledLevel(m *tiledMap, root *place) (_ *level, err error) {
	l := &level{
		format: tiledFormat, place: root, orientation: cmp.Or(keyword(m.Orientation), orthogonal),
		cell: geom.Vec{X: m.TileWidth, Y: m.TileHeight},
	}
	if !m.Infinite {
		l.area = area{width: m.Width, height: m.Height}
		if err := l.area.check(); err != nil {
			return nil, err
		}
	}
	orientations := []string{orthogonal, isometric, "oblique", "staggered", "hexagonal"}
	if !slices.Contains(orientations, l.orientation) {
		return nil, fmt.Errorf("the orientation is %q; Tiled has %s", shorten(m.Orientation, 40), strings.Join(orientations, ", "))
	}
	t := tiledReader{reader: r, level: l, infinite: m.Infinite, external: map[string]*tileset{}, templates: map[string]*template{}}
	err = checkCell(l.cell)
	if err != nil {
		return nil, err
	}
	t.view = newView(l.orientation, l.cell)
	l.properties, err = t.ownProperties(m.Properties, m.Class, "map")
	if err != nil {
		return nil, err
	}
	t.tilesets, err = t.readTilesets(root, m.Tilesets)
	if err != nil {
		return nil, err
	}
	err = t.readLayers(m.Layers, group{place: root})
	if err != nil {
		return nil, err
	}
	for _, fill := range t.fill {
		if err := fill(); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func checkCell(size geom.Vec) error {
	if !(min(size.X, size.Y) >= 1 && max(size.X, size.Y) <= 1e6) {
		return overLimit("a tile is %v×%v pixels; each side must be 1 to 1000000", size.X, size.Y)
	}
	return nil
}

func (t *tiledReader) readLayers(layers []tiledLayer, outer group) error {
	for i := range layers {
		l := &layers[i]
		kind := keyword(cmp.Or(l.XMLName.Local, l.Type))
		if !slices.Contains([]string{"layer", "tilelayer", "objectgroup", "group"}, kind) {
			// Images, and whatever else Tiled may add, are of no use. But walls must not go missing in silence.
			if l.Data != nil || l.Element != nil || len(l.Chunks)+len(l.Objects) > 0 {
				return inPart("layer", l.Name, fmt.Errorf(`its type is %q; use "tilelayer", "objectgroup" or "group"`, shorten(kind, 40)))
			}
			continue
		}
		g, err := t.enter(outer, l, i)
		switch {
		case err != nil:
		case kind == "group":
			if err := t.readLayers(l.Layers, g); err != nil {
				return err
			}
		case kind == "objectgroup":
			err = t.readObjects(l.Objects, g)
		default:
			err = t.readTiles(l, g)
		}
		if err != nil {
			return inPart("layer", g.path, g.place.locate(err))
		}
	}
	return nil
}

func (t *tiledReader) enter(outer group, l *tiledLayer, index int) (group, error) {
	g := group{path: l.Name, offset: outer.offset.Add(geom.Vec{X: l.OffsetX, Y: l.OffsetY}), depth: outer.depth + 1}
	g.place = outer.place.child("layers", index)
	if outer.depth > 0 {
		g.path = outer.path + "/" + l.Name
	}
	switch {
	case g.depth > maxDepth:
		return g, overLimit("groups are nested deeper than the limit of %d", maxDepth)
	case len(g.path) > maxName:
		return g, longName()
	case !g.offset.IsFinite():
		return g, errors.New("the offset is not a finite number")
	}
	own, err := t.ownProperties(l.Properties, l.Class, "layer")
	if err == nil {
		setUnlessGiven(own, classProperty, l.Class)
		g.properties, err = t.inherit(outer.properties, own)
	}
	return g, err
}
