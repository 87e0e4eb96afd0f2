package spatial

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/geom"
)

// margin, in tiles, covers the rounding of entries.
const margin = 1. / 256

// Search is a circle, and the part of the map in which to look for those inside it. The zero value finds nobody.
type Search struct {
	// Top and Bottom are its first strip and one past its last. Narrow them to share out a search.
	Top, Bottom int

	center geom.Vec
	limit  float64 // the radius, squared

	// In tiles.
	left, right, top, bottom float32
	x, y, roughLimit         float32 // the center, and a limit that rounding cannot put anyone inside the circle beyond
}

// Circle returns the search for those within radius of center, in the game's units.
func (ix *Index) Circle(center geom.Vec, radius float64) Search {
	return ix.Part(center, radius, geom.Rect{Min: geom.Vec{X: -1, Y: -1}, Max: geom.Vec{X: 1, Y: 1}})
}

// Part is like Circle, but may miss those outside a box, which is measured from the center in radii.
func (ix *Index) Part(center geom.Vec, radius float64, box geom.Rect) Search {
	if !(radius >= 0) || !center.IsFinite() || len(ix.Entries) == 0 {
		return Search{}
	}
	hair, rim := geom.Vec{X: 1e-5, Y: 1e-5}, geom.Vec{X: margin, Y: margin}
	least := ix.space.tiles(center.Add(box.Min.Sub(hair).Scale(radius))).Sub(rim)
	most := ix.space.tiles(center.Add(box.Max.Add(hair).Scale(radius))).Add(rim)
	middle := ix.space.tiles(center)
	rough := float64(radius*ix.space.perUnit*(1+1e-5)) + margin + float64((math.Abs(middle.X)+math.Abs(middle.Y))*1e-6)
	s := Search{center: center, limit: radius * radius, x: float32(middle.X), y: float32(middle.Y), roughLimit: float32(rough * rough)}
	s.left, s.top = ix.space.narrowX(least), ix.space.narrowY(least)
	s.right, s.bottom = ix.space.narrowX(most), ix.space.narrowY(most)
	s.Top, s.Bottom = ix.Bands[Small].Row(s.top), ix.Bands[Small].Row(s.bottom)+1
	return s
}

// Strips returns how many strips the map is cut into. Each agent is in one.
func (ix *Index) Strips() int { return ix.Bands[Small].Rows }

// StripOf returns the strip that a point is in, or is nearest to.
func (ix *Index) StripOf(p geom.Vec) int {
	return ix.Bands[Small].Row(ix.space.narrowY(ix.space.tiles(p)))
}

// rows returns those of one size that a search goes through.
func (ix *Index) rows(s *Search, size Size) []Row {
	band := &ix.Bands[size]
	if band.Top > band.Bottom || s.Top >= s.Bottom {
		return nil
	}
	top, end := s.Top, s.Bottom
	if size != Small {
		top, end = band.Row(s.top), band.Row(s.bottom)+1
	}
	return ix.Rows[band.First+top : band.First+end]
}

// Cost returns how many rows and agents a search would go through.
func (ix *Index) Cost(s *Search) (cost int) {
	for size := range Absent {
		rows := ix.rows(s, size)
		for i := range rows {
			lo, hi := ix.Between(&rows[i], s.left, s.right)
			cost += 1 + int(hi-lo)
		}
	}
	return cost
}

// Teams is a choice of teams. The zero value has none.
type Teams struct {
	chosen [4]uint64
	// Own is the searcher's. If it is not chosen, its members are passed over eight at a time.
	Own uint8
}

// Set chooses a team, or does not.
func (t *Teams) Set(team uint8, chosen bool) {
	t.chosen[team/64] = t.chosen[team/64]&^(1<<(team%64)) | uint64(count(chosen))<<(team%64)
}

// Invert chooses just the teams that were not chosen.
func (t *Teams) Invert() {
	for i := range t.chosen {
		t.chosen[i] = ^t.chosen[i]
	}
}

// count is 1 for a team that is chosen.
func (t *Teams) count(team uint8) int { return int(t.chosen[team/64] >> (team % 64) & 1) }

// teamsAtOnce is how many teams fit in a word.
const teamsAtOnce = 8

// Append appends the slots of those of some teams who may be in a search's circle, in no useful order. Entries are
// rounded, so test each with [Search.Holds].
// Each stage is a short loop with no branch that could not be predicted, so that its cache misses overlap.
func (ix *Index) Append(dst []uint32, s *Search, teams *Teams) []uint32 {
	dst, _ = ix.AppendSome(dst, s, teams, nil, math.MaxInt)
	return dst
}

// AppendSome is [Index.Append], but may leave out those who are in some shadows. It gives up, and returns false, once
// dst has more than most.
func (ix *Index) AppendSome(dst []uint32, s *Search, teams *Teams, shadows *Shadows, most int) (_ []uint32, whole bool) {
	first := len(dst)
	switch {
	case s.Top >= s.Bottom:
		return dst, true
	case shadows != nil:
		dst = ix.appendLit(dst, s, teams, shadows, most)
	default:
		dst = ix.appendRows(dst, ix.rows(s, Small), s, teams, most)
	}
	for size := Large; size < Absent; size++ {
		if band := &ix.Bands[size]; band.Top <= band.Bottom {
			from := len(dst)
			dst = ix.appendRows(dst, ix.rows(s, size), s, teams, math.MaxInt)
			dst = dst[:from+len(ix.withinStrips(dst[from:], s))]
		}
	}
	if len(dst) > most {
		return dst[:first], false
	}
	found, n := dst[first:], 0
	for _, rank := range found {
		e := &ix.Entries[rank]
		dx, dy := e.X-s.x, e.Y-s.y
		found[n] = e.Slot
		n += count(!(float32(dx*dx)+float32(dy*dy) > s.roughLimit))
	}
	return dst[:first+n], true
}

// Holds reports whether a point is in the circle.
func (s *Search) Holds(p geom.Vec) bool { return p.Sub(s.center).LenSq() <= s.limit }

// appendRows appends the ranks, in some rows, of those of some teams who are within a search's span of X.
func (ix *Index) appendRows(dst []uint32, rows []Row, s *Search, teams *Teams, most int) []uint32 {
	const batch = 16
	within := span(ix.Cell(s.left), ix.Cell(s.right)+1)
	for ; len(rows) > 0; rows = rows[min(batch, len(rows)):] {
		var runs [batch]struct{ lo, hi uint32 }
		n := uint(0)
		for i := range rows[:min(batch, len(rows))] {
			r := &rows[i]
			runs[n%batch].lo = uint32(i)
			n += uint(count(r.others[0]&within[0]|r.others[1]&within[1]|uint64(teams.count(r.usual)) != 0))
		}
		for i := range runs[:n] {
			runs[i].lo, runs[i].hi = ix.Between(&rows[runs[i].lo], s.left, s.right)
		}
		for _, run := range runs[:n] {
			dst = ix.appendRanks(dst, run.lo, run.hi, teams)
			if len(dst) > most {
				return dst
			}
		}
	}
	return dst
}

func (ix *Index) appendRanks(dst []uint32, lo, hi uint32, teams *Teams) []uint32 {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	n := len(dst)
	dst = slices.Grow(dst, int(hi-lo))[:n+int(hi-lo)]
	if teams.count(teams.Own) != 0 {
		for rank := lo; rank < hi; rank++ {
			dst[n] = rank
			n += teams.count(ix.teams[rank])
		}
		return dst[:n]
	}
	for ; lo < hi; lo += teamsAtOnce {
		differ := binary.LittleEndian.Uint64(ix.teams[lo:]) ^ uint64(teams.Own)*ones
		others := ((differ&^highs + (highs - ones)) | differ) & highs // a bit for each byte that is not zero
		for others &= 1<<(8*min(hi-lo, teamsAtOnce)) - 1; others != 0; others &= others - 1 {
			rank := lo + uint32(bits.TrailingZeros64(others)/8)
			dst[n] = rank
			n += teams.count(ix.teams[rank])
		}
	}
	return dst[:n]
}

// withinStrips drops the ranks that lie in other strips than a search's, as some in a tall row do.
func (ix *Index) withinStrips(ranks []uint32, s *Search) []uint32 {
	return slices.DeleteFunc(ranks, func(rank uint32) bool {
		strip := ix.Bands[Small].Row(ix.Entries[rank].Y)
		return strip < s.Top || strip >= s.Bottom
	})
}

// count is 1 for true. It compiles to no branch.
func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
