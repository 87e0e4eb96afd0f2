package mapfile

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/geom"
)

type template struct {
	*tiledObject
	written  written
	root     *place
	listed   []tiledTileset // read only for an object of a layer, since a tileset's own shapes may use templates
	tilesets tilesets
}

func (t *tiledReader) readObjects(objects []tiledObject, g group) error {
	t.groups = append(t.groups, g.path)
	for i := range objects {
		at := g.place.child("objects", i)
		o, err := t.readObject(&objects[i], g)
		if err != nil {
			return fmt.Errorf("object %d: %w", objects[i].ID, at.locate(err))
		}
		o.place = at
		t.objects = append(t.objects, o)
	}
	return nil
}

func (t *tiledReader) readTemplate(from *place, reference string) (*template, error) {
	if reference == "" {
		return &template{tiledObject: &tiledObject{}}, nil
	}
	name, err := resolve(from.document.name, reference)
	if err != nil || t.templates[name] != nil {
		return t.templates[name], err
	}
	file, root, err := follow[tiledTemplate](t.reader, name)
	if err != nil {
		return nil, err
	}
	if file.Object == nil {
		return nil, errors.New("this file holds no object; correct the path")
	}
	base := &template{tiledObject: file.Object, root: root}
	if file.Tileset != nil {
		base.listed = []tiledTileset{*file.Tileset}
	}
	t.templates[name] = base
	base.written, err = t.readProperties(file.Object.Properties)
	return base, root.locate(err)
}

// override returns the first value that is set.
func override[T any](instance, template *T) T { return *cmp.Or(instance, template, new(T)) }

func (t *tiledReader) readObject(source *tiledObject, g group) (object, error) {
	base, err := t.readTemplate(g.place, source.Template)
	if err == nil && base.tilesets == nil {
		base.tilesets, err = t.readTilesets(base.root, base.listed)
	}
	if err != nil {
		return object{}, inPart("template", source.Template, err)
	}
	gid, sets := source.GID, t.tilesets
	if gid&gidMask == 0 {
		gid, sets = base.GID, base.tilesets
	}
	set, shown := sets.find(gid & gidMask)
	o, err := t.describe(source, base, shown)
	if err != nil {
		return o, err
	}
	o.Layer, o.inherited = g.path, g.properties
	frame := t.view.frame(geom.Vec{X: source.X, Y: source.Y}, o.Angle, g.offset)
	if gid&gidMask == 0 {
		t.view.place(&o, frame)
	} else {
		o.flips, o.marker = flips(gid>>flipsShift), false
		t.view.placeTile(&o, frame, set, shown, t.cell)
	}
	return o, cmp.Or(o.check(), t.details.take(len(o.hitbox)))
}

// describe returns an object that has yet to be placed.
func (t *tiledReader) describe(source *tiledObject, base *template, shown *tile) (o object, _ error) {
	o.Object = Object{
		ID: strconv.Itoa(source.ID), Name: override(source.Name, base.Name),
		Type:  cmp.Or(source.Type, source.Class, base.Type, base.Class, shown.properties[classProperty]),
		Size:  geom.Vec{X: override(source.Width, base.Width), Y: override(source.Height, base.Height)},
		Angle: geom.Degrees(override(source.Rotation, base.Rotation)),
	}
	own, err := t.readProperties(source.Properties)
	if err != nil {
		return o, err
	}
	o.Properties, err = t.resolveProperties(o.Type, "object", written{shown.written.values, shown.properties}, base.written, own)
	if err != nil {
		return o, err
	}
	if o.Properties[classProperty] == shown.properties[classProperty] {
		delete(o.Properties, classProperty) // it is the Type
	}
	switch line := cmp.Or(source.Polygon, source.Polyline, base.Polygon, base.Polyline); {
	case line != nil:
		o.Closed, o.body.form = line == source.Polygon || line == base.Polygon, polyline
		if o.Closed {
			o.body.form = polygon
		}
		o.Points, err = t.readPoints(line)
	case bool(source.Point || base.Point) || source.Text != nil || base.Text != nil || o.Size == geom.Vec{}:
		o.marker = true
	case bool(source.Capsule || base.Capsule && !source.Ellipse):
		o.body.form = capsule
	case bool(source.Ellipse || base.Ellipse):
		o.body.form = ellipse
	}
	return o, err
}

func (t *tiledReader) readPoints(line *tiledPoints) (points []geom.Vec, _ error) {
	if err := t.details.take(len(line.list) + len(line.Text)/4); err != nil {
		return nil, err
	}
	for _, p := range line.list {
		points = append(points, p)
	}
	for pair := range strings.FieldsSeq(line.Text) {
		first, second, _ := strings.Cut(pair, ",")
		x, errX := strconv.ParseFloat(first, 64)
		y, errY := strconv.ParseFloat(second, 64)
		if errX != nil || errY != nil {
			return nil, fmt.Errorf(`the point %q is not two numbers, as in "16,-8.5"`, shorten(pair, 40))
		}
		points = append(points, geom.Vec{X: x, Y: y})
	}
	return points, nil
}
