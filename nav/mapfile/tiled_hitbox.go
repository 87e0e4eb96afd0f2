package mapfile

import (
	"cmp"
	"fmt"

	"github.com/noumiso/noumiso/geom"
)

// hitboxProperty is true of a tile that has shapes from Tiled's collision editor.
const hitboxProperty = "hitbox"

// collider is one of those shapes, in the pixels of the tile's image.
type collider struct {
	shape
	properties properties
}

func (t *tiledReader) readHitbox(objects []tiledObject, in *tiledTileset, image geom.Vec, at *place) (hitbox []collider, _ error) {
	grid, toImage := newView(orthogonal, image), scaling(1, 1)
	// The shapes of an isometric tileset are drawn on the diamond at the foot of the image.
	if cell := (geom.Vec{X: in.Grid.Width, Y: in.Grid.Height}); keyword(in.Grid.Orientation) == isometric && checkCell(cell) == nil {
		grid = newView(isometric, cell)
		toImage = grid.toScreen.then(shifting(geom.Vec{X: cell.X / 2, Y: image.Y - cell.Y}))
	}
	for i := range objects {
		t.shaped = true
		source := &objects[i]
		base, err := t.readTemplate(at, source.Template)
		if err != nil {
			return nil, inPart("template", source.Template, err)
		}
		o, err := t.describe(source, base, &tile{})
		if err == nil {
			grid.place(&o, grid.frame(geom.Vec{X: source.X, Y: source.Y}, o.Angle, geom.Vec{}))
			err = o.check()
		}
		if err != nil {
			return nil, fmt.Errorf("shape %d: %w", source.ID, err)
		}
		if !o.marker && !isSensor(&o) {
			// A class such as "ladder" says what this part is. One such as "collision" leaves that to the tile.
			if terrain, known := usualPath(o.Type); known && terrain != Wall {
				setUnlessGiven(o.Properties, bareName(o.Type), "true")
			}
			hitbox = append(hitbox, collider{o.body.through(toImage), o.Properties})
		}
	}
	return hitbox, nil
}

// isSensor reports whether a shape only notices those who touch it.
func isSensor(o *object) bool {
	for _, word := range []string{"sensor", "trigger"} {
		if bareName(cmp.Or(o.Type, o.Name)) == word {
			return true
		}
		for name, value := range o.Properties {
			if traitName(name) == word && isTrue(value) {
				return true
			}
		}
	}
	return false
}
