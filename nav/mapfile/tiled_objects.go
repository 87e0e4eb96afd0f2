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
	tilesets   tilesets
	properties properties
}

func (t *tiledReader) readObjects(objects []tiledObject, g group) error {
	t.groups = append(t.groups, g.path)
	for i := range objects {
		o, err := t.readObject(&objects[i], g)
		if err != nil {
			return fmt.Errorf("object %d: %w", objects[i].ID, err)
		}
		t.objects = append(t.objects, o)
	}
	return nil
}

func (t *tiledReader) readTemplate(reference string) (*template, error) {
	if reference == "" {
		return &template{tiledObject: &tiledObject{}}, nil
	}
	name, err := resolve(t.reader.name, reference)
	if err != nil || t.templates[name] != nil {
		return t.templates[name], err
	}
	file, err := follow[tiledTemplate](t.reader, name)
	if err != nil {
		return nil, err
	}
	if file.Object == nil {
		return nil, errors.New("this file holds no object; correct the path")
	}
	base := &template{tiledObject: file.Object}
	if file.Tileset != nil {
		base.tilesets, err = t.readTilesets(name, []tiledTileset{*file.Tileset})
		if err != nil {
			return nil, err
		}
	}
	t.templates[name] = base
	base.properties, err = t.ownProperties(file.Object.Properties, "")
	return base, err
}

// override returns the first value that is set.
func override[T any](instance, template *T) T { return *cmp.Or(instance, template, new(T)) }

func (t *tiledReader) readObject(source *tiledObject, g group) (object, error) {
	base, err := t.readTemplate(source.Template)
	if err != nil {
		return object{}, inPart("template", source.Template, err)
	}
	gid, sets := source.GID&gidMask, t.tilesets
	if gid == 0 {
		gid, sets = base.GID&gidMask, base.tilesets
	}
	tile := sets.properties(gid)
	o := object{inherited: g.properties, round: bool(source.Ellipse || base.Ellipse), Object: Object{
		ID: strconv.Itoa(source.ID), Name: override(source.Name, base.Name), Layer: g.path,
		Type:  cmp.Or(source.Type, source.Class, base.Type, base.Class, tile[classProperty]),
		Size:  geom.Vec{X: override(source.Width, base.Width), Y: override(source.Height, base.Height)},
		Angle: geom.Degrees(override(source.Rotation, base.Rotation)),
	}}
	own, err := t.ownProperties(source.Properties, "")
	if err != nil {
		return o, err
	}
	o.Properties, err = t.inherit(tile, base.properties, own)
	if err != nil {
		return o, err
	}
	if o.Properties[classProperty] == tile[classProperty] {
		delete(o.Properties, classProperty) // it is the Type
	}
	line := cmp.Or(source.Polygon, source.Polyline, base.Polygon, base.Polyline)
	if line != nil {
		o.Points, err = t.readPoints(line)
		if err != nil {
			return o, err
		}
		o.Closed, o.drawn = line == source.Polygon || line == base.Polygon, true
	}
	var alignment *geom.Vec
	if gid != 0 {
		alignment = t.alignment(sets.find(gid).alignment)
	}
	t.place(&o, geom.Vec{X: source.X, Y: source.Y}, g.offset, alignment)
	return o, o.check()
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

// alignment returns where a tile object is anchored, as shares of its width and height.
func (t *tiledReader) alignment(name string) *geom.Vec {
	if name == "" || name == "unspecified" {
		name = "bottomleft"
		if t.orientation == isometric {
			name = "bottom"
		}
	}
	share := func(low, high string) float64 {
		switch {
		case strings.Contains(name, low):
			return 0
		case strings.Contains(name, high):
			return 1
		}
		return 0.5
	}
	return &geom.Vec{X: share("left", "right"), Y: share("top", "bottom")}
}

// place turns Tiled's anchor and relative points into a centre and absolute points.
func (t *tiledReader) place(o *object, anchor, offset geom.Vec, alignment *geom.Vec) {
	// Offsets, rotation and images are on the screen. An isometric map measures the rest along its slanted axes.
	toScreen := func(p geom.Vec) geom.Vec { return p }
	fromScreen := toScreen
	if t.orientation == isometric {
		slant := t.cell.X / t.cell.Y
		toScreen = func(p geom.Vec) geom.Vec { return geom.Vec{X: float64((p.X - p.Y) * slant), Y: p.X + p.Y}.Scale(0.5) }
		fromScreen = func(p geom.Vec) geom.Vec { return geom.Vec{X: p.Y + p.X/slant, Y: p.Y - p.X/slant} }
	}
	at := func(screen geom.Vec) geom.Vec { return anchor.Add(fromScreen(turn(screen, o.Angle).Add(offset))) }
	middle := toScreen(o.Size.Scale(0.5))
	if alignment != nil {
		middle = geom.Vec{X: float64((0.5 - alignment.X) * o.Size.X), Y: float64((0.5 - alignment.Y) * o.Size.Y)}
		if t.orientation == isometric {
			// However tall the image is, it stands on the diamond at its foot.
			side := float64(o.Size.X*t.cell.Y) / t.cell.X
			middle.Y += float64((o.Size.Y - side) / 2)
			o.Size = geom.Vec{X: side, Y: side}
		}
	}
	o.Position = at(middle)
	o.across, o.down = fromScreen(turn(toScreen(geom.Vec{X: 1}), o.Angle)), fromScreen(turn(toScreen(geom.Vec{Y: 1}), o.Angle))
	for i, p := range o.Points {
		o.Points[i] = at(toScreen(p))
	}
	if len(o.Points) > 0 {
		o.Position = o.Points[0]
	}
}
