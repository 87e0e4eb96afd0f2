package mapfile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

// gidMask clears the four bits that flip and turn a tile.
const gidMask = 1<<28 - 1

func (t *tiledReader) readTiles(source *tiledLayer, g group) error {
	data := cmp.Or(source.Element, &source.tiledData)
	chunks := data.Chunks
	if len(chunks) == 0 && (!t.infinite || len(data.Data) > 0 || len(data.Tiles) > 0 || strings.TrimSpace(data.Text) != "") {
		chunks = []tiledChunk{{Width: cmp.Or(source.Width, t.area.width), Height: cmp.Or(source.Height, t.area.height), tiledCells: data.tiledCells}}
	}
	var span area
	shift := t.view.wholeCells(g.offset, t.cell)
	painted := 0
	for _, c := range chunks {
		if err := c.area().check(); err != nil {
			return err
		}
		span, painted = span.union(c.area()), min(painted+c.Width*c.Height, maxCells+1)
	}
	if len(chunks) > 0 {
		t.area = t.area.union(span)
		if t.infinite {
			t.area = t.area.union(area{span.x + shift.X, span.y + shift.Y, span.width, span.height})
		}
		if err := cmp.Or(t.area.check(), t.cells.take(max(painted, span.width*span.height))); err != nil {
			return err
		}
	}
	l := &layer{
		Layer: Layer{Name: g.path, X: span.x, Y: span.y, Width: span.width, Height: span.height},
		cell:  t.cell, offset: g.offset, properties: g.properties, tiles: t.tilesets.properties, declared: t.declared,
		place: g.place, shift: shift, tilesets: t.tilesets,
	}
	t.layers = append(t.layers, l)
	t.fill = append(t.fill, func() error { return inPart("layer", l.Name, t.fillLayer(l, data, chunks)) })
	return nil
}

func (c *tiledChunk) area() area { return area{c.X, c.Y, c.Width, c.Height} }

func (t *tiledReader) fillLayer(l *layer, data *tiledData, chunks []tiledChunk) error {
	for _, c := range chunks {
		cells, err := t.chunkCells(&c, data)
		if err != nil && len(data.Chunks) > 0 {
			return fmt.Errorf("the chunk at %d,%d: %w", c.X, c.Y, err)
		} else if err != nil {
			return err
		}
		if len(chunks) == 1 {
			l.Cells = cells
			break
		}
		if l.Cells == nil {
			l.Cells = make([]uint32, l.Width*l.Height)
		}
		for y := range c.Height {
			copy(l.Cells[(c.Y-l.Y+y)*l.Width+c.X-l.X:], cells[y*c.Width:][:c.Width])
		}
	}
	l.splitFlips()
	return nil
}

func (l *layer) splitFlips() {
	for i, cell := range l.Cells {
		if cell <= gidMask {
			continue
		}
		if l.flips == nil {
			l.flips = make([]flips, len(l.Cells))
		}
		l.Cells[i], l.flips[i] = cell&gidMask, flips(cell>>flipsShift)
	}
}

func (t *tiledReader) chunkCells(c *tiledChunk, data *tiledData) ([]uint32, error) {
	encoding, text := keyword(data.Encoding), c.Text
	if len(c.Data) > 0 {
		encoding = "base64"
		if c.Data[0] != '"' || json.Unmarshal(c.Data, &text) != nil {
			encoding, text = "csv", strings.Trim(string(c.Data), "[]")
		}
	}
	switch encoding {
	case "csv":
		return listedCells(text, c.area())
	case "base64":
		return t.unpacker.cells(text, keyword(data.Compression), c.area())
	case "":
		if len(c.Tiles) != c.Width*c.Height {
			return nil, wrongCount(len(c.Tiles), c.area())
		}
		cells := make([]uint32, len(c.Tiles))
		for i, tile := range c.Tiles {
			cells[i] = tile.GID
		}
		return cells, nil
	}
	return nil, fmt.Errorf("the encoding is %q; use csv or base64", shorten(data.Encoding, 40))
}
