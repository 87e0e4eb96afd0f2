package spatial

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/nav"
)

// Shadows is where an eye may see, so that a search can pass over those whom walls hide. It errs only towards the light:
// rays have the last word. All is in tiles.
type Shadows struct {
	top    int
	rows   []struct{ first, end int32 } // of spans, by row of tiles from top
	spans  []stretch
	strips []stretch // by strip, from that of top: what is lit of it, and all between
	rim    float32
	board  *bitboard.Board // of transparent tiles

	fans, next []fan
}

type stretch struct{ left, right float32 }

// fan is the rays that go from lo to hi tiles across for each row.
type fan struct{ lo, hi float64 }

const (
	flattest = 1e30 // of the rays that ever leave the eye's row
	// hair widens the runs beside the eye, which may be on the very corner of one.
	hair = 1e-6
	// sliver is less than any fan that has a ray which touches no corner.
	sliver = 1e-13
)

// Reserve makes the memory for a radius of some 128 tiles, so that the first crowd allocates nothing.
func (sh *Shadows) Reserve() {
	const rows = 256
	sh.rows, sh.strips = slices.Grow(sh.rows, rows), slices.Grow(sh.strips, rows/2)
	sh.spans, sh.fans, sh.next = slices.Grow(sh.spans, 4*rows), slices.Grow(sh.fans, rows/4), slices.Grow(sh.next, rows/4)
}

// Cast finds what is lit within a radius of an eye, and returns its cost in work units. Bodies whose centres are up to
// rim from the light count as lit. All three are in the game's units. It returns false where only rays can tell.
func (sh *Shadows) Cast(g *nav.Grid, eye geom.Vec, radius, rim float64) (units int, ok bool) {
	sh.board = hidden.Of(g).SightBoard()
	if sh.board == nil || tilemath.InWall(g, eye) {
		return 0, false
	}
	width, height := g.Size()
	eye, radius = g.ToTiles(eye), min(radius/g.TileSize(), 2*nav.MaxSide)+1
	if !(eye.X >= 0 && eye.Y >= 0 && eye.X < float64(width) && eye.Y < float64(height)) {
		return 0, false
	}
	sh.rim, sh.top = float32(min(rim/g.TileSize(), SmallRadius))+margin, max(int(eye.Y-radius), 0)
	bottom, row := min(int(eye.Y+radius), height-1), int(eye.Y)
	sh.rows, sh.spans = reuse.Zeroed(sh.rows, bottom+1-sh.top), sh.spans[:0]
	sh.strips = reuse.Resized(sh.strips, (bottom+1)/SmallRow+2-sh.firstStrip())
	for i := range sh.strips {
		sh.strips[i] = stretch{math.MaxFloat32, -1}
	}
	c := caster{sh, eye.X, max(eye.X-radius, 0), min(eye.X+radius, float64(width-1))}
	return c.sweep(row, bottom+1, 1, float64(row+1)-eye.Y) + c.sweep(row, sh.top-1, -1, eye.Y-float64(row)), true
}

func (sh *Shadows) firstStrip() int { return max(sh.top-1, 0) / SmallRow }

type caster struct {
	*Shadows
	x, left, right float64 // the eye's, and the limits of the first and the last column
}

// sweep follows the rays from the eye's row up to another. far is the distance from the eye to the edge of its row.
// A ray that passes a row lies in one run of its transparent tiles, which bounds its slope at both edges.
func (c *caster) sweep(y, end, step int, far float64) (units int) {
	c.fans = append(c.fans[:0], fan{-flattest, flattest})
	near, perNear := 0., flattest
	for far = max(far, 1/flattest); y != end && len(c.fans) > 0; y += step {
		first, perFar, slack := len(c.spans), 1/far, 0.
		if near < 1 {
			slack = hair
		}
		c.next = c.next[:0]
		for _, f := range c.fans {
			lo, hi := c.extent(f, near, far)
			last := int(lesser(hi+1, c.right))
			entered := last // no ray enters a run that starts beyond this
			if near >= 1 {
				entered = min(int(greater(lesser(c.x+float64(f.hi*near)+hair, c.right), 0)), last)
			}
			for x := c.board.NextSet(y, int(greater(lo-1, c.left)), entered); x <= entered; x = c.board.NextSet(y, x, entered) {
				a := float64(x) - c.x - slack
				x = min(c.board.NextClear(y, x, last), last+1)
				b := float64(x) - c.x + slack
				units++
				in := fan{greater(f.lo, a*perNear), lesser(f.hi, b*perNear)}
				if near == 0 && a <= 0 && b >= 0 {
					in = f
				} else if near == 0 || in.lo > in.hi+sliver {
					continue
				}
				left, right := c.extent(in, near, far)
				if near == 0 { // a level ray is in neither half
					left, right = c.left, c.right+1
				}
				c.light(y, stretch{float32(greater(left, a+c.x)) - c.rim, float32(lesser(right, b+c.x)) + c.rim})
				if out := (fan{greater(in.lo, a*perFar), lesser(in.hi, b*perFar)}); out.hi-out.lo > sliver {
					c.next = append(c.next, out)
				}
			}
		}
		c.rows[y-c.top].first, c.rows[y-c.top].end = int32(first), int32(len(c.spans))
		c.fans, c.next = c.next, c.fans
		near, far, perNear = far, far+1, perFar
	}
	return units
}

// extent returns the columns, within the limits, that a fan crosses between two distances from the eye's row.
func (c *caster) extent(f fan, near, far float64) (left, right float64) {
	left = c.x + lesser(float64(f.lo*near), float64(f.lo*far))
	right = c.x + greater(float64(f.hi*near), float64(f.hi*far))
	if near == 0 {
		return c.left, c.right
	}
	return lesser(greater(left, c.left), c.right+1), greater(lesser(right, c.right+1), c.left)
}

func (c *caster) light(y int, s stretch) {
	c.spans = append(c.spans, s)
	first := c.firstStrip()
	for strip := max(y-1, 0) / SmallRow; strip <= (y+1)/SmallRow; strip++ {
		to := &c.strips[strip-first]
		if s.left < to.left {
			to.left = s.left
		}
		if s.right > to.right {
			to.right = s.right
		}
	}
}

// lesser and greater are min and max without the cost of NaNs.
func lesser(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

func greater(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

func (sh *Shadows) lit(e *Entry) bool {
	for y := max(int(e.Y-sh.rim)-sh.top, 0); y <= int(e.Y+sh.rim)-sh.top && y < len(sh.rows); y++ {
		for _, s := range sh.spans[sh.rows[y].first:sh.rows[y].end] {
			if e.X >= s.left && e.X <= s.right {
				return true
			}
		}
	}
	return !sh.board.Get(int(e.X), int(e.Y)) // one in a wall is seen from the tiles beside that
}

// appendLit is appendRows for the Small agents who are not in shadow.
func (ix *Index) appendLit(dst []uint32, s *Search, teams *Teams, sh *Shadows, most int) []uint32 {
	rows, first := ix.rows(s, Small), sh.firstStrip()
	for i := range rows {
		strip := s.Top + i - first
		if strip < 0 || strip >= len(sh.strips) || rows[i].Lo == rows[i].Hi || len(dst) > most {
			continue
		}
		left, right := max(s.left, sh.strips[strip].left-1), min(s.right, sh.strips[strip].right+1)
		if left > right {
			continue
		}
		if within, r := span(ix.Cell(left), ix.Cell(right)+1), &rows[i]; r.others[0]&within[0]|r.others[1]&within[1] == 0 && teams.count(r.usual) == 0 {
			continue
		}
		lo, hi := ix.Between(&rows[i], left, right)
		from := len(dst)
		dst = ix.appendRanks(dst, lo, hi, teams)
		dst = dst[:from+len(slices.DeleteFunc(dst[from:], func(rank uint32) bool { return !sh.lit(&ix.Entries[rank]) }))]
	}
	return dst
}
