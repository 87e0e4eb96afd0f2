package mapfile

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/geom"
)

type ldtkEntity struct {
	Identifier     string     `json:"__identifier"`
	Pivot          [2]float64 `json:"__pivot"`
	Tags           []string   `json:"__tags"`
	IID            string
	Px             [2]float64
	Width, Height  float64
	FieldInstances []ldtkField
}

type ldtkField struct {
	Identifier string          `json:"__identifier"`
	Type       string          `json:"__type"`
	Value      json.RawMessage `json:"__value"`
}

func (r *reader) ldtkFields(fields []ldtkField) (properties, error) {
	p := properties{}
	for _, field := range fields {
		if err := r.setJSON(p, field.Identifier, field.Value); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (r *reader) ldtkObject(e *ldtkEntity, in *ldtkLayer, offset geom.Vec) (o object, err error) {
	o.Object = Object{
		ID: e.IID, Type: e.Identifier, Layer: in.Identifier, Size: geom.Vec{X: e.Width, Y: e.Height},
		Position: offset.Add(geom.Vec{X: e.Px[0] + float64((0.5-e.Pivot[0])*e.Width), Y: e.Px[1] + float64((0.5-e.Pivot[1])*e.Height)}),
	}
	o.body = shape{frame: shifting(o.Position), size: o.Size}
	o.Properties, err = r.ldtkFields(e.FieldInstances)
	if err != nil {
		return o, err
	}
	o.Name, _ = lookUp(o.Properties, "name")
	for _, tag := range e.Tags {
		if _, isField := o.Properties[tag]; !isField {
			o.Properties[tag] = "true"
		}
	}
	cells, err := e.route()
	for _, c := range cells {
		if c != nil {
			o.Points = append(o.Points, geom.Vec{X: c.CX + 0.5, Y: c.CY + 0.5}.Scale(in.GridSize).Add(offset))
		}
	}
	if err != nil {
		return o, err
	}
	return o, o.check()
}

type ldtkPoint struct{ CX, CY float64 }

// route returns the first list of points among the fields, or else the first lone point. One that is not set is nil.
func (e *ldtkEntity) route() (cells []*ldtkPoint, _ error) {
	for _, kind := range []string{"Array<Point>", "Point"} {
		i := slices.IndexFunc(e.FieldInstances, func(f ldtkField) bool { return f.Type == kind && f.Value != nil })
		if i < 0 {
			continue
		}
		list := e.FieldInstances[i].Value
		if kind == "Point" {
			list = slices.Concat([]byte("["), list, []byte("]"))
		}
		if json.Unmarshal(list, &cells) != nil {
			return nil, fmt.Errorf(`the field %q must hold points, as in {"cx":1,"cy":2}`, shorten(e.FieldInstances[i].Identifier, 40))
		}
		break
	}
	return cells, nil
}
