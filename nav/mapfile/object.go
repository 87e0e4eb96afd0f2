package mapfile

import (
	"maps"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
)

// Object is a Tiled object, an LDtk entity, or a marker in an ASCII grid: a spawn point, a patrol route, a door.
// Its places and sizes are in the grid's units.
type Object struct {
	// ID is what other objects' properties refer to it by: Tiled's id, or LDtk's iid.
	ID string
	// Name is Tiled's name, or the LDtk field "name".
	Name string
	// Type is Tiled's class, LDtk's entity identifier, or a marker's character.
	Type string
	// Layer is the name of the layer that holds it.
	Layer string
	// Position is its centre. That of a polyline or a polygon is its first point.
	Position geom.Vec
	// Size is zero for a point, a polyline or a polygon.
	Size geom.Vec
	// Angle is its rotation in radians, from +X towards +Y.
	Angle float64
	// Points are the corners of a polyline or a polygon. An LDtk entity has those of its first field that is an
	// array of points, or else its first lone point.
	Points []geom.Vec
	// Closed is true of a polygon, whose last point leads back to its first.
	Closed bool
	// Properties holds its custom properties or fields as text, with those of its template and its tile.
	// A member of a class or an array is named as in "lock.key" or "loot.0". An LDtk tag is "true".
	Properties map[string]string
}

// object is an Object in the file's pixels.
type object struct {
	Object
	inherited properties // from its layer
	place     *place
	body      shape
	marker    bool // it is only a point or a text

	// Of an object that shows a tile:
	hitbox []collider
	image  affine // from the pixels of the tile's image
	flips  flips
}

func (o *object) check() error {
	far := func(p geom.Vec) bool { return !(max(math.Abs(p.X), math.Abs(p.Y)) <= 1e15) }
	if far(o.Position) || far(o.Size) || far(geom.Vec{X: o.Angle}) || slices.ContainsFunc(o.Points, far) {
		return overLimit("its position, size, rotation and points must be numbers within ±1e15")
	}
	return nil
}

// scaled returns a copy in other units.
func (o *object) scaled(scale func(geom.Vec) geom.Vec, origin geom.Vec) Object {
	out := o.Object
	out.Position, out.Size = scale(o.Position).Add(origin), scale(o.Size)
	out.Properties, out.Points = maps.Clone(o.Properties), slices.Clone(o.Points)
	for i, p := range o.Points {
		out.Points[i] = scale(p).Add(origin)
	}
	return out
}
