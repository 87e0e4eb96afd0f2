package escape

import "github.com/noumiso/noumiso/nav"

// steps has, for each straight direction, a bit for each tile of the window that can be entered that way.
type steps struct{ right, left, down, up tiles }

// read fills in the steps among some open tiles, and reports whether any fence is there.
func (s *steps) read(l *nav.Layer, corner nav.Tile, open *tiles) (fenced bool) {
	for y, row := range open {
		e := l.Edges(nav.Tile{X: corner.X, Y: corner.Y + y})
		fenced = fenced || e != nav.Edges{}
		s.right[y], s.left[y] = row&(row&^e.PlusX<<1), row&(row>>1)&^e.MinusX
		if y+1 < side {
			s.down[y+1], s.up[y] = row&open[y+1]&^e.PlusY, row&open[y+1]&^e.MinusY
		}
	}
	return fenced
}

// into returns the tiles of a row that are a step from some others. A diagonal step needs both ways round.
func (s *steps) into(y int, from *tiles, fourWay bool) uint64 {
	above, below := from[y-1]&s.down[y], from[y+1]&s.up[y]
	reached := from[y]<<1&s.right[y] | from[y]>>1&s.left[y] | above | below
	if !fourWay {
		reached |= s.right[y] & (above<<1&s.right[y-1]&s.down[y] | below<<1&s.right[y+1]&s.up[y])
		reached |= s.left[y] & (above>>1&s.left[y-1]&s.down[y] | below>>1&s.left[y+1]&s.up[y])
	}
	return reached
}
