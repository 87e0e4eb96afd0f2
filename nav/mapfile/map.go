package mapfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Options say how to make a [Map] of a file. The zero value takes the first level, in the file's own units,
// and goes by the usual names, such as a layer "Walls" or a tile property "solid".
type Options struct {
	// Layout's Origin is where the file's tile 0,0 goes. If its TileSize is 0, it is the file's, in pixels,
	// or 1 for a text map or an isometric one.
	Layout nav.Layout
	// Level names an LDtk level, with or without its world.
	Level string
	// Rules apply in order. If any says who may enter a tile, they take the place of the usual names.
	// Otherwise they follow those, as they always follow the characters of a text map.
	Rules []Rule
	// Markers are characters of an ASCII grid that each stand for an [Object] on the floor.
	Markers string
}

// Map is a level that is ready to play. It shares no memory with its file, or with another Map.
type Map struct {
	Grid *nav.Grid
	// First is the file's column and row for the grid's tile 0,0. It is 0,0 unless the map is infinite.
	First nav.Tile
	// Objects are in the file's order.
	Objects []Object
	// Properties are those of the Tiled map or the LDtk level, in the form of [Object.Properties].
	Properties map[string]string
	// Project is the Tiled project file that gave classes their defaults, or is empty.
	Project string
	// Sources say which layers made the terrain, and why, in the order of painting.
	Sources []Source
	// Warnings are about results that are unlikely to be meant, such as all wall or a collision layer that gave none.
	Warnings []string
}

// Positions returns the positions of the objects of one [Object.Type], in the file's order. For the markers of a text
// map, that is row by row.
func (m *Map) Positions(objectType string) []geom.Vec {
	var positions []geom.Vec
	for _, o := range m.Objects {
		if o.Type == objectType {
			positions = append(positions, o.Position)
		}
	}
	return positions
}

var (
	// ErrNoWalls is wrapped by the error for a map where neither a rule nor a usual name marks any terrain.
	// To take it as open ground, give it the rule {Terrain: Floor}.
	ErrNoWalls = errors.New("nothing says which tiles are walls")
	// ErrOrientation is wrapped by the error for a hexagonal, staggered or oblique map, which can be read but makes no grid.
	ErrOrientation = errors.New("only orthogonal and isometric maps can be navigated")
)

// Map makes a grid and objects of one level. Its errors start with the file's name.
func (f *File) Map(o Options) (*Map, error) {
	l, err := f.level(o.Level)
	if err != nil {
		return nil, inFile(f.name, err)
	}
	m, err := l.build(o)
	err = l.place.locate(err)
	if l.name != "" {
		err = inPart("level", l.name, err)
	}
	if err != nil {
		return nil, inFile(f.name, err)
	}
	return m, nil
}

func (l *level) build(o Options) (*Map, error) {
	switch {
	case l.orientation != orthogonal && l.orientation != isometric:
		return nil, fmt.Errorf("the map is %s, and %w", l.orientation, ErrOrientation)
	case l.area.width == 0:
		return nil, errors.New("it has no tiles, and so no size; paint some")
	}
	markers, err := l.markers(o)
	if err != nil {
		return nil, err
	}
	p, err := l.plan(o)
	if err != nil {
		return nil, err
	}
	c := p.canvas()
	layout := o.Layout
	if layout.TileSize == 0 && l.orientation == orthogonal && l.cell.X != l.cell.Y {
		return nil, fmt.Errorf("its tiles are %v×%v pixels, but a grid's are square; set the layout's TileSize, to 1 for tile space", l.cell.X, l.cell.Y)
	} else if l.orientation == orthogonal {
		layout.TileSize = cmp.Or(layout.TileSize, c.cell.X)
	}
	layout.TileSize = cmp.Or(layout.TileSize, 1)
	units := geom.Vec{X: layout.TileSize / c.cell.X, Y: layout.TileSize / c.cell.Y}
	scale := func(p geom.Vec) geom.Vec { return geom.Vec{X: float64(p.X * units.X), Y: float64(p.Y * units.Y)} }
	layout.Origin = layout.Origin.Add(scale(c.offset)).Add(geom.Vec{X: float64(c.area.x), Y: float64(c.area.y)}.Scale(layout.TileSize))
	c.grid, err = nav.NewGrid(c.area.width, c.area.height, layout)
	if err != nil {
		return nil, err
	}
	if err := c.paintAll(p.strokes); err != nil {
		return nil, err
	}
	m := &Map{Grid: c.grid, First: nav.Tile{X: c.area.x, Y: c.area.y}, Properties: maps.Clone(l.properties), Project: l.project}
	p.report(m, o.Rules)
	if s := c.impassable; s != nil {
		m.Warnings = append(m.Warnings, fmt.Sprintf(oneWayAlong, s.object.ID, s.object.Layer))
	}
	for _, object := range slices.Concat(l.objects, markers) {
		m.Objects = append(m.Objects, object.scaled(scale, o.Layout.Origin))
	}
	return m, nil
}

func (l *level) plan(o Options) (*plan, error) {
	p, rules := newPlan(l), o.Rules
	if l.format == textFormat {
		terrains, err := l.usualCharacters(o)
		if err != nil {
			return nil, err
		}
		p.addCharacters(terrains)
	}
	p.usual = l.format != textFormat && !slices.ContainsFunc(rules, Rule.setsClasses)
	if !p.usual {
		return p, p.addRules(rules)
	}
	for _, pass := range l.usualPasses() {
		if err := p.add(pass); err != nil {
			return nil, err
		}
	}
	if !p.marked && !l.shaped {
		return nil, fmt.Errorf(`%w; name a layer "Walls", give tiles the property "solid", or choose among the layers: %s`,
			ErrNoWalls, quoted(l.layerNames()))
	}
	return p, p.addRules(rules)
}
