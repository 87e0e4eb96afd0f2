package mapfile

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// part is an effect that turns with its tile: on a collision shape, or with none, on the sides of the cell.
type part struct {
	shape  *shape // in the pixels of the tile's image
	effect effect
}

// stamp is what a tile paints, from its own cell. Its shapes are traced once, however often it is used.
type stamp []stampedSpot

type stampedSpot struct {
	spot
	effect *effect
}

// paintParts paints the tiles of a Tiled layer that have parts.
func (c *canvas) paintParts(l *layer, parts map[uint32][]part) error {
	if len(parts) == 0 {
		return nil
	}
	if err := c.work.take(len(l.Cells) / 4); err != nil {
		return err
	}
	stamps := map[uint32]stamp{}
	var last uint32
	var current stamp
	for i, cell := range l.Cells {
		if l.flips != nil {
			cell |= uint32(l.flips[i]) << flipsShift
		}
		if cell != last {
			var known bool
			last = cell
			current, known = stamps[cell]
			if some := parts[cell&gidMask]; !known && some != nil {
				var err error
				current, err = c.newStamp(l, cell, some)
				if err != nil {
					return err
				}
				stamps[cell] = current
			}
		}
		if len(current) == 0 {
			continue
		}
		if err := c.work.take(2 * len(current)); err != nil {
			return err
		}
		x, y := l.X+l.shift.X+i%l.Width-c.area.x, l.Y+l.shift.Y+i/l.Width-c.area.y
		for j := 0; j < len(current) && !c.dry; j++ {
			s := &current[j]
			s.effect.apply(c.grid, spot{nav.Tile{X: x + s.tile.X, Y: y + s.tile.Y}, s.side})
		}
	}
	return nil
}

func (c *canvas) newStamp(l *layer, cell uint32, parts []part) (made stamp, _ error) {
	turned := flips(cell >> flipsShift)
	toTiles := l.tilesets.onLayer(cell&gidMask, turned, l.cell, c.view, l.offset).then(scaling(1/c.cell.X, 1/c.cell.Y))
	toTiles.origin = toTiles.origin.Sub(geom.Vec{X: float64(l.shift.X), Y: float64(l.shift.Y)})
	reach := max(c.area.width, c.area.height)
	for _, p := range parts {
		e := p.effect.flipped(turned)
		if p.shape == nil {
			made = append(made, stampedSpot{effect: &e})
			continue
		}
		t := tracer{clip: area{-reach, -reach, 2 * reach, 2 * reach}, edges: e.takesEdges(), aligned: true, work: c.work}
		t.visit = func(s spot) {
			const kept = 256 // bounds the memory
			if t.afford(kept) {
				made = append(made, stampedSpot{s, &e})
			}
		}
		if err := t.trace(p.shape.through(toTiles)); err != nil {
			return nil, err
		}
	}
	return made, nil
}
