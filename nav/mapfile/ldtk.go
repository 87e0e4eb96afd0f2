package mapfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/noumiso/noumiso/geom"
)

type ldtkProject struct {
	Defs struct {
		Layers   []ldtkLayerDefinition
		Tilesets []ldtkTileset
	}
	Levels []ldtkLevel
	Worlds []struct {
		Identifier string
		Levels     []ldtkLevel
	}
	LayerInstances []struct{} // in a level's own file, which is no project
}

type ldtkLayerDefinition struct {
	UID                    int
	TilePivotX, TilePivotY float64
	IntGridValues          []struct {
		Value, GroupUID uint32
		Identifier      string
	}
	IntGridValuesGroups []struct {
		UID        uint32
		Identifier string
	}
}

type ldtkLevel struct {
	Identifier, ExternalRelPath string
	FieldInstances              []ldtkField
	LayerInstances              []ldtkLayer
}

type ldtkLayer struct {
	Identifier                string  `json:"__identifier"`
	Type                      string  `json:"__type"`
	Width                     int     `json:"__cWid"`
	Height                    int     `json:"__cHei"`
	GridSize                  float64 `json:"__gridSize"`
	OffsetX                   float64 `json:"__pxTotalOffsetX"`
	OffsetY                   float64 `json:"__pxTotalOffsetY"`
	TilesetUID                int     `json:"__tilesetDefUid"`
	LayerDefUID               int
	GridTiles, AutoLayerTiles []ldtkTile
	IntGridCSV                json.RawMessage
	EntityInstances           []ldtkEntity
}

// ldtkDefinitions are a project's, by their uids.
type ldtkDefinitions struct {
	values, tilesets map[int]ldtkValues
	pivots           map[int]geom.Vec
}

func (r *reader) ldtkLevels(project *ldtkProject, root *place) (levels []*level, err error) {
	defs := ldtkDefinitions{map[int]ldtkValues{}, map[int]ldtkValues{}, map[int]geom.Vec{}}
	for _, d := range project.Defs.Layers {
		defs.values[d.UID], defs.pivots[d.UID] = d.values(), geom.Vec{X: d.TilePivotX, Y: d.TilePivotY}
	}
	for _, d := range project.Defs.Tilesets {
		defs.tilesets[d.UID], err = r.ldtkTiles(&d)
		if err != nil {
			return nil, err
		}
	}
	add := func(prefix string, sources []ldtkLevel, in *place) error {
		for i := range sources {
			name, at := prefix+sources[i].Identifier, in.child("levels", i)
			l, err := r.ldtkLevel(name, &sources[i], defs, at)
			if err != nil {
				return inPart("level", name, at.locate(err))
			}
			levels = append(levels, l)
		}
		return nil
	}
	err = add("", project.Levels, root)
	for i, world := range project.Worlds {
		if err == nil {
			err = add(world.Identifier+"/", world.Levels, root.child("worlds", i))
		}
	}
	if err == nil && len(levels) == 0 {
		err = errors.New("the project has no level")
	}
	return levels, err
}

// ldtkValues describes the tiles of a tileset, or each value of an IntGrid as a tile whose class is its name.
type ldtkValues struct {
	byValue map[uint32]properties
	all     []properties
	size    float64 // of a tile, in pixels
}

func (v ldtkValues) properties(value uint32) properties { return v.byValue[value] }

func (d *ldtkLayerDefinition) values() ldtkValues {
	groups := map[uint32]string{}
	for _, g := range d.IntGridValuesGroups {
		groups[g.UID] = g.Identifier
	}
	values := ldtkValues{byValue: map[uint32]properties{}}
	for i, v := range d.IntGridValues {
		p := properties{}
		setUnlessGiven(p, classProperty, v.Identifier)
		if group := groups[v.GroupUID]; group != "" {
			p[group] = "true"
		}
		values.byValue[cmp.Or(v.Value, uint32(i+1))] = p // older files number them by their order
		values.all = append(values.all, p)
	}
	return values
}

func (r *reader) ldtkLevel(name string, source *ldtkLevel, defs ldtkDefinitions, at *place) (_ *level, err error) {
	if len(name) > maxName {
		return nil, longName()
	}
	if reference := source.ExternalRelPath; reference != "" && source.LayerInstances == nil {
		source, at, err = r.externalLevel(reference)
		if err != nil {
			return nil, inPart("file", reference, err)
		}
	}
	l := &level{name: name, format: ldtkFormat, orientation: orthogonal, place: at}
	l.properties, err = r.ldtkFields(source.FieldInstances)
	if err != nil {
		return nil, err
	}
	for i := range source.LayerInstances {
		layer, within := &source.LayerInstances[i], at.child("layerInstances", i)
		if err := r.ldtkLayer(l, layer, defs, within); err != nil {
			return nil, inPart("layer", layer.Identifier, within.locate(err))
		}
	}
	return l, l.noteGridTerrains(&r.details)
}

func (r *reader) externalLevel(reference string) (*ldtkLevel, *place, error) {
	name, err := resolve(r.name, reference)
	if err != nil {
		return nil, nil, err
	}
	source, root, err := follow[ldtkLevel](r, name)
	if err == nil && source.LayerInstances == nil {
		err = errors.New(`it has no "layerInstances", so it is not a level; correct the path`)
	}
	return source, root, err
}

func (r *reader) ldtkLayer(l *level, source *ldtkLayer, defs ldtkDefinitions, at *place) error {
	cell, size := geom.Vec{X: source.GridSize, Y: source.GridSize}, area{width: source.Width, height: source.Height}
	if err := cmp.Or(checkCell(cell), size.check()); err != nil {
		return err
	}
	if l.area.width == 0 {
		l.cell, l.area = cell, size
	}
	offset := geom.Vec{X: source.OffsetX, Y: source.OffsetY}
	if len(source.Identifier) > maxName {
		return longName()
	}
	add := func(kind layerKind) *layer {
		made := &layer{
			Layer: Layer{Level: l.name, Name: source.Identifier, Width: size.width, Height: size.height},
			kind:  kind, place: at, cell: cell, offset: offset,
		}
		l.layers = append(l.layers, made)
		return made
	}
	tiles, pivot := defs.tilesets[source.TilesetUID], defs.pivots[source.LayerDefUID]
	switch keyword(source.Type) {
	case "entities":
		l.groups = append(l.groups, source.Identifier)
		for i := range source.EntityInstances {
			entity, within := &source.EntityInstances[i], at.child("entityInstances", i)
			o, err := r.ldtkObject(entity, source, offset)
			if err != nil {
				return inPart("entity", entity.Identifier, within.locate(err))
			}
			o.place = within
			l.objects = append(l.objects, o)
		}
	case "intgrid":
		if source.IntGridCSV == nil {
			return errors.New(`it has no "intGridCsv"; save the project with LDtk 0.8 or later`)
		}
		if err := r.cells.take(size.width * size.height); err != nil {
			return err
		}
		if len(tiles.all) > 0 {
			add(gridArt).addTiles(source, tiles, pivot)
		}
		cells, err := listedCells(strings.Trim(string(source.IntGridCSV), "[]"), size)
		values, defined := defs.values[source.LayerDefUID]
		if !defined && len(defs.values) > 0 {
			l.warnings = append(l.warnings, fmt.Sprintf(`the values of the layer %q have no names, since "defs" lacks its uid`, source.Identifier))
		}
		grid := add(intGrid)
		grid.Cells, grid.tiles, grid.declared = cells, values.properties, values.all
		l.grids++
		return err
	case "tiles":
		add(paintedTiles).addTiles(source, tiles, pivot)
	case "autolayer":
		add(autoTiles).addTiles(source, tiles, pivot)
	default:
		return fmt.Errorf(`its "__type" is %q; LDtk has IntGrid, Entities, Tiles and AutoLayer`, shorten(source.Type, 40))
	}
	return nil
}
