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
		Layers []ldtkLayerDefinition
	}
	Levels []ldtkLevel
	Worlds []struct {
		Identifier string
		Levels     []ldtkLevel
	}
	LayerInstances []struct{} // in a level's own file, which is no project
}

type ldtkLayerDefinition struct {
	UID           int
	IntGridValues []struct {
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
	Identifier      string  `json:"__identifier"`
	Type            string  `json:"__type"`
	Width           int     `json:"__cWid"`
	Height          int     `json:"__cHei"`
	GridSize        float64 `json:"__gridSize"`
	OffsetX         float64 `json:"__pxTotalOffsetX"`
	OffsetY         float64 `json:"__pxTotalOffsetY"`
	LayerDefUID     int
	IntGridCSV      json.RawMessage
	EntityInstances []ldtkEntity
}

func (r *reader) ldtkLevels(project *ldtkProject) (levels []*level, _ error) {
	values := map[int]ldtkValues{}
	for _, definition := range project.Defs.Layers {
		values[definition.UID] = definition.values()
	}
	add := func(prefix string, sources []ldtkLevel) error {
		for i := range sources {
			name := prefix + sources[i].Identifier
			l, err := r.ldtkLevel(name, &sources[i], values)
			if err != nil {
				return inPart("level", name, err)
			}
			levels = append(levels, l)
		}
		return nil
	}
	err := add("", project.Levels)
	for _, world := range project.Worlds {
		if err == nil {
			err = add(world.Identifier+"/", world.Levels)
		}
	}
	if err == nil && len(levels) == 0 {
		err = errors.New("the project has no level")
	}
	return levels, err
}

// ldtkValues describes each value of an IntGrid as a tile whose class is its name.
type ldtkValues struct {
	byValue map[uint32]properties
	all     []properties
}

func (d *ldtkLayerDefinition) values() ldtkValues {
	groups := map[uint32]string{}
	for _, g := range d.IntGridValuesGroups {
		groups[g.UID] = g.Identifier
	}
	values := ldtkValues{byValue: map[uint32]properties{}}
	for i, v := range d.IntGridValues {
		p := properties{classProperty: v.Identifier}
		if group := groups[v.GroupUID]; group != "" {
			p[group] = "true"
		}
		values.byValue[cmp.Or(v.Value, uint32(i+1))] = p // older files number them by their order
		values.all = append(values.all, p)
	}
	return values
}

func (r *reader) ldtkLevel(name string, source *ldtkLevel, values map[int]ldtkValues) (_ *level, err error) {
	if len(name) > maxName {
		return nil, errLongName
	}
	if reference := source.ExternalRelPath; reference != "" && source.LayerInstances == nil {
		source, err = r.externalLevel(reference)
		if err != nil {
			return nil, inPart("file", reference, err)
		}
	}
	l := &level{name: name, format: ldtkFormat, orientation: orthogonal}
	l.properties, err = r.ldtkFields(source.FieldInstances)
	if err != nil {
		return nil, err
	}
	for i := range source.LayerInstances {
		layer := &source.LayerInstances[i]
		if err := r.ldtkLayer(l, layer, values[layer.LayerDefUID]); err != nil {
			return nil, inPart("layer", layer.Identifier, err)
		}
	}
	return l, nil
}

func (r *reader) externalLevel(reference string) (*ldtkLevel, error) {
	name, err := resolve(r.name, reference)
	if err != nil {
		return nil, err
	}
	source, err := follow[ldtkLevel](r, name)
	if err == nil && source.LayerInstances == nil {
		err = errors.New(`it has no "layerInstances", so it is not a level; correct the path`)
	}
	return source, err
}

func (r *reader) ldtkLayer(l *level, source *ldtkLayer, values ldtkValues) error {
	cell, size := geom.Vec{X: source.GridSize, Y: source.GridSize}, area{width: source.Width, height: source.Height}
	if err := cmp.Or(checkCell(cell), size.check()); err != nil {
		return err
	}
	if l.area.width == 0 {
		l.cell, l.area = cell, size
	}
	offset := geom.Vec{X: source.OffsetX, Y: source.OffsetY}
	if len(source.Identifier) > maxName {
		return errLongName
	}
	switch keyword(source.Type) {
	case "entities":
		l.groups = append(l.groups, source.Identifier)
		for i := range source.EntityInstances {
			entity := &source.EntityInstances[i]
			o, err := r.ldtkObject(entity, source, offset)
			if err != nil {
				return inPart("entity", entity.Identifier, err)
			}
			l.objects = append(l.objects, o)
		}
	case "intgrid":
		if source.IntGridCSV == nil {
			return errors.New(`it has no "intGridCsv"; save the project with LDtk 0.8 or later`)
		}
		if err := r.cells.take(size.width * size.height); err != nil {
			return err
		}
		cells, err := listedCells(strings.Trim(string(source.IntGridCSV), "[]"), size)
		l.layers = append(l.layers, &layer{
			Layer: Layer{Level: l.name, Name: source.Identifier, Width: size.width, Height: size.height, Cells: cells},
			cell:  cell, offset: offset, tiles: func(value uint32) properties { return values.byValue[value] }, declared: values.all,
		})
		return err
	case "tiles", "autolayer": // only for looks
	default:
		return fmt.Errorf(`its "__type" is %q; LDtk has IntGrid, Entities, Tiles and AutoLayer`, shorten(source.Type, 40))
	}
	return nil
}
