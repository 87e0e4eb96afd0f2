// Package escape finds which way to run from a threat.
//
// It races two floods, the runner's and the threat's, over the tiles round the runner, a row of 64 at a time. Where the
// runner's is still spreading at the horizon there is a way out; in a corner or a dead end it dies early.
// The floods also cross links, and the runner's keeps off expensive tiles if that leaves it a way.
package escape

import (
	"math/bits"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Distances are in steps from tile to tile.
const (
	horizon = 30 // how far the runner looks
	stride  = 6  // how far along its way the answer is, so that a path to that cannot stray past the threat
	berth   = 2  // how far it keeps from the threat, if it is not nearer already

	side, middle = 64, 31
)

// Request says who runs from what, in the game's units.
type Request struct {
	Grid         *nav.Grid
	Mover        nav.Mover
	From, Threat geom.Vec
	// Distance is how far from the threat is far enough.
	Distance float64
	// Last is the way that it has chosen before, if any. It keeps to that while it serves, or it would dither.
	Last Way
}

// Way is an answer. The zero value is none.
type Way struct {
	// Next is the place to run to now, and Haven the one that this leads to.
	Next, Haven geom.Vec
	Found       bool
}

// tiles has a bit for each tile of the window, whose middle is the runner's.
type tiles [side]uint64

type cell struct{ x, y int }

func (t *tiles) has(c cell) bool { return uint(c.x|c.y) < side && t[c.y]>>c.x&1 != 0 }

// finder is the memory of one search. Its waves hold all that has been reached after each step.
type finder struct {
	Request
	layer  *nav.Layer
	corner nav.Tile
	open   tiles
	costly tiles // those that the runner avoids in this race
	links  links
	runner [horizon + 1]tiles
	threat [berth + horizon + 1]tiles
	lead   int // the threat's head start, which makes the berth
	fenced bool
	steps  steps // if it is fenced
}

// spot is a tile of one of the runner's waves, and its distance from the threat.
type spot struct {
	cell
	wave int
	gap  float64
}

// Find returns the way to run, or none if the runner is cornered where it stands. suits, unless it is nil,
// picks out places that are good enough to stop at, once they are far enough.
func Find(r Request, suits func(geom.Vec) bool) Way {
	if way := r.straight(); way.Found && (suits == nil || suits(way.Next)) {
		return way
	}
	layer := r.Grid.Layer(r.Mover)
	start, ok := layer.Nearest(r.From, berth)
	if !ok {
		return Way{}
	}
	var f finder
	f.Request, f.layer = r, layer
	f.corner = nav.Tile{X: start.X - middle, Y: start.Y - middle}
	for y := range f.open {
		f.open[y] = layer.Run(f.tile(cell{0, y}))
	}
	f.fenced = r.Grid.HasFences() && f.steps.read(layer, f.corner, &f.open)
	f.findLinks()
	f.floodThreat()
	if f.findCostly() {
		if goal, escapes := f.race(4, suits); escapes {
			return f.towards(goal)
		}
		f.costly = tiles{}
	}
	// If a threat that is as fast would cut off every way, the runner takes its chance with ever slower ones.
	for _, quarters := range [...]int{4, 2, 1, 0} {
		if goal, escapes := f.race(quarters, suits); escapes {
			return f.towards(goal)
		}
	}
	goal, _ := f.race(4, nil)
	return f.towards(goal)
}

// straight returns the way directly from the threat, if that is open up to the horizon and is no turning back.
func (r *Request) straight() Way {
	g, away := r.Grid, r.From.Sub(r.Threat).Unit()
	along := func(steps float64) geom.Vec { return r.From.Add(away.Scale(steps * g.TileSize())) }
	onward := !r.Last.Found || away.Dot(r.Last.Haven.Sub(r.From)) > 0
	return Way{along(stride), along(horizon), away != (geom.Vec{}) && onward && g.ClearFor(r.Mover, r.From, along(horizon)) && !r.costlyAlong(away)}
}

func (f *finder) tile(c cell) nav.Tile  { return nav.Tile{X: f.corner.X + c.x, Y: f.corner.Y + c.y} }
func (f *finder) cell(t nav.Tile) cell  { return cell{t.X - f.corner.X, t.Y - f.corner.Y} }
func (f *finder) place(c cell) geom.Vec { return f.layer.Center(f.tile(c)) }

func (f *finder) floodThreat() {
	at, ok := f.layer.Nearest(f.Threat, berth)
	c := f.cell(at)
	if !ok || !f.open.has(c) { // it is far off, or where the runner could not walk
		return
	}
	f.threat[0][c.y], f.lead = 1<<c.x, berth
	for k := 1; k < len(f.threat); k++ {
		f.grow(f.threat[:k+1], &tiles{}, c.y)
	}
	for k := berth + 1; k >= 0 && f.threat[k].has(cell{middle, middle}); k-- {
		f.lead = k - 2
	}
}

// rows returns the first and the last that wave k of a flood can reach from a row.
func (f *finder) rows(row, k int) (top, bottom int) {
	if f.links.count > 0 {
		k = side
	}
	return max(row-k, 1), min(row+k, side-2)
}

// grow makes the last of some waves of a flood that began in a row, and reports whether it is still spreading.
// Every other step may be diagonal, so that the waves are nearly round.
func (f *finder) grow(waves []tiles, barred *tiles, row int) (spread bool) {
	k := len(waves) - 1
	next, last, diagonal := &waves[k], &waves[k-1], k%2 == 1 && !f.Grid.Layout().FourWay
	top, bottom := f.rows(row, k)
	for y := top; y <= bottom; y++ {
		open := f.open[y]
		above, below := last[y-1]&open, last[y+1]&open
		fresh := last[y]<<1 | last[y]>>1 | above | below
		if diagonal {
			fresh |= (above<<1|above>>1)&f.open[y-1] | (below<<1|below>>1)&f.open[y+1]
		}
		fresh &= open &^ barred[y] &^ last[y]
		if f.fenced {
			fresh &= f.steps.into(y, last, f.Grid.Layout().FourWay)
		}
		next[y], spread = last[y]|fresh, spread || fresh != 0
	}
	return f.links.cross(waves, barred) || spread
}

// before returns the tile of a wave from which another is a step away. Of several, it is the farthest from the threat.
func (f *finder) before(c cell, wave *tiles) (best cell, ok bool) {
	for _, d := range [...]cell{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
		from := cell{c.x + d.x, c.y + d.y}
		if wave.has(from) && (!ok || f.gap(from) > f.gap(best)) && f.layer.CanStep(f.tile(from), f.tile(c)) {
			best, ok = from, true
		}
	}
	return best, ok
}

func (f *finder) gap(c cell) float64 { return f.place(c).Dist(f.Threat) }

// race floods the tiles that the runner gets to before a threat with so many quarters of its speed. It returns the best,
// and whether that is an escape.
func (f *finder) race(quarters int, suits func(geom.Vec) bool) (best spot, escapes bool) {
	best = spot{cell: cell{middle, middle}}
	best.gap, f.runner[0][middle] = f.gap(best.cell), 1<<middle
	haven, havenGap := f.cell(f.layer.TileAt(f.Last.Haven)), f.Last.Haven.Dist(f.Threat)
	for k := 1; k <= horizon; k++ {
		barred := f.costly
		if wave := f.lead + k*quarters/4; wave >= 0 {
			for y := range barred {
				barred[y] |= f.threat[wave][y]
			}
		}
		if exit, ok := f.exit(k); ok && suits == nil {
			return exit, true
		}
		if !f.grow(f.runner[:k+1], &barred, middle) {
			break
		}
		if kept := (spot{haven, k, havenGap}); f.Last.Found && f.runner[k].has(haven) && !f.runner[k-1].has(haven) && f.serves(kept) {
			return kept, true
		}
		tip, ok := f.tip(k)
		if !ok { // it is spreading only along a link
			continue
		}
		if k == horizon && tip.gap < f.Distance && best.gap >= f.Distance {
			return best, true
		} else if k == horizon || suits != nil && tip.gap >= f.Distance && suits(f.place(tip.cell)) {
			return tip, true
		}
		if tip.gap > best.gap {
			best = tip
		}
	}
	return best, best.gap >= f.Distance && best.wave > 0
}

// serves reports whether the last haven is far enough from the threat, or else is a gain that is still some way off.
func (f *finder) serves(haven spot) bool {
	return haven.gap >= f.Distance || haven.wave > stride && haven.gap > f.From.Dist(f.Threat)
}

// tip returns the farthest tile from the threat of those that are new in a wave. In any row, that is at one end.
func (f *finder) tip(k int) (spot, bool) {
	best, threat := spot{wave: k, gap: -1}, f.Grid.ToTiles(f.Threat)
	top, bottom := f.rows(middle, k)
	for y := top; y <= bottom; y++ {
		fresh := f.runner[k][y] &^ f.runner[k-1][y]
		if fresh == 0 {
			continue
		}
		for _, x := range [...]int{bits.TrailingZeros64(fresh), bits.Len64(fresh) - 1} {
			at := geom.Vec{X: float64(f.corner.X+x) + 0.5, Y: float64(f.corner.Y+y) + 0.5}
			if gapSq := at.Sub(threat).LenSq(); gapSq > best.gap {
				best.cell, best.gap = cell{x, y}, gapSq
			}
		}
	}
	found := best.gap >= 0
	best.gap = f.gap(best.cell)
	return best, found
}

// towards returns the way to a spot.
func (f *finder) towards(s spot) Way {
	haven := f.place(s.cell)
	for k := s.wave; k > stride; k-- {
		if f.runner[k-1].has(s.cell) {
			continue
		}
		from, walked := f.before(s.cell, &f.runner[k-1])
		if !walked {
			from = f.links.start(s.cell, f.runner[:k+1])
		}
		if !walked && f.runner[stride].has(from) { // it must not stop on this side of a long link
			break
		}
		s.cell = from
	}
	return Way{f.place(s.cell), haven, s.wave > 0}
}
