package mapfile

import (
	"cmp"
	"strings"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// view relates the screen, where offsets, rotation and images are, to the pixels in which objects are measured.
// An isometric map measures those along its slanted axes.
type view struct {
	isometric            bool
	toScreen, fromScreen affine
}

func newView(orientation string, cell geom.Vec) view {
	if orientation != isometric {
		return view{false, scaling(1, 1), scaling(1, 1)}
	}
	slant := cell.X / cell.Y
	return view{
		true,
		affine{x: geom.Vec{X: slant / 2, Y: 0.5}, y: geom.Vec{X: -slant / 2, Y: 0.5}},
		affine{x: geom.Vec{X: 1 / slant, Y: -1 / slant}, y: geom.Vec{X: 1, Y: 1}},
	}
}

// side returns the size of a cell in the objects' pixels.
func (v view) side(cell geom.Vec) geom.Vec {
	if v.isometric {
		cell.X = cell.Y
	}
	return cell
}

// wholeCells rounds a layer's offset. Half a cell counts as none.
func (v view) wholeCells(offset, cell geom.Vec) nav.Tile {
	round := func(cells float64) int {
		if cells < 0 {
			return -whole(0.5 - slack - cells)
		}
		return whole(0.5 - slack + cells)
	}
	offset, cell = v.fromScreen.step(offset), v.side(cell)
	return nav.Tile{X: round(offset.X / cell.X), Y: round(offset.Y / cell.Y)}
}

// alignment returns where a tile object is anchored, as shares of its width and height.
func (v view) alignment(name string) geom.Vec {
	if name == "" || name == "unspecified" {
		name = "bottomleft"
		if v.isometric {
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
	return geom.Vec{X: share("left", "right"), Y: share("top", "bottom")}
}

// frame takes the screen's pixels, from an object's anchor and before its rotation, to the objects' pixels.
func (v view) frame(anchor geom.Vec, angle float64, offset geom.Vec) affine {
	return turning(angle).then(shifting(offset)).then(v.fromScreen).then(shifting(anchor))
}

// place turns Tiled's anchor and relative points into a centre and absolute points.
func (v view) place(o *object, frame affine) {
	frame = v.toScreen.then(frame)
	o.Position = frame.point(o.Size.Scale(0.5))
	for i, p := range o.Points {
		o.Points[i] = frame.point(p)
	}
	if len(o.Points) > 0 {
		o.Position = o.Points[0]
	}
	o.body.frame, o.body.size = affine{o.Position, frame.x, frame.y}, o.Size
	if o.body.form == polygon || o.body.form == polyline {
		o.body.frame, o.body.points = scaling(1, 1), o.Points
	}
}

// placeTile is place for an object that shows a tile.
func (v view) placeTile(o *object, frame affine, set *tileset, shown *tile, cell geom.Vec) {
	image := set.imageSize(shown, cell)
	o.Size = geom.Vec{X: cmp.Or(o.Size.X, image.X), Y: cmp.Or(o.Size.Y, image.Y)}
	alignment := v.alignment(set.alignment)
	drawn := set.fit(image, o.Size, o.flips).then(shifting(scaling(0.5-alignment.X, 0.5-alignment.Y).step(o.Size)))
	middle := drawn.point(image.Scale(0.5))
	if v.isometric {
		// However tall the image is, it stands on the diamond at its foot.
		side := float64(o.Size.X*cell.Y) / cell.X
		middle.Y += float64((o.Size.Y - side) / 2)
		o.Size = geom.Vec{X: side, Y: side}
	}
	o.Position = frame.point(middle)
	axes := v.toScreen.then(frame)
	o.body = shape{frame: affine{o.Position, axes.x, axes.y}, size: o.Size}
	o.hitbox, o.image = shown.hitbox, drawn.then(frame)
}

func (set *tileset) imageSize(of *tile, cell geom.Vec) geom.Vec {
	return geom.Vec{X: cmp.Or(of.size.X, set.size.X, cell.X), Y: cmp.Or(of.size.Y, set.size.Y, cell.Y)}
}

// fit takes the pixels of an image to where it is drawn, in a box that is centred on 0,0. The tileset's offset is scaled
// with the image, but not flipped.
func (set *tileset) fit(image, box geom.Vec, turned flips) affine {
	x, y := box.X/image.X, box.Y/image.Y
	if set.keepsAspect {
		x, y = min(x, y), min(x, y)
	}
	scale := scaling(x, y)
	return shifting(image.Scale(-0.5)).then(scale).then(turned.affine()).then(shifting(scale.step(set.offset)))
}

// onLayer takes the pixels of a tile's image to the objects' pixels, for the tile in cell 0,0 of a layer.
// The image stands in the lower left corner of the box round its cell.
func (all tilesets) onLayer(gid uint32, turned flips, cell geom.Vec, v view, offset geom.Vec) affine {
	set, shown := all.find(gid)
	image := set.imageSize(shown, cell)
	size := image
	if set.fillsCell {
		size = cell
	}
	drawn := set.fit(image, size, turned)
	if turned&flipDiagonal != 0 {
		size = geom.Vec{X: size.Y, Y: size.X}
	}
	middle := geom.Vec{X: size.X / 2, Y: cell.Y - float64(size.Y/2)}
	if v.isometric {
		middle.X = float64(middle.X) - float64(cell.X/2)
	}
	return drawn.then(shifting(middle.Add(offset))).then(v.fromScreen)
}
