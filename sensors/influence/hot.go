package influence

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/geom"
)

// Point is the middle of a cell, and its value.
type Point struct {
	At    geom.Vec
	Value float64
}

// Peaks says which hot points to find.
type Peaks struct {
	// Count is the most to find.
	Count int
	// Above is the value that a hot point must exceed.
	Above float64
	// Apart is the least distance between two.
	Apart float64
}

// HotPoints appends the map's peaks, highest first: the cells that no neighbour exceeds. It leaves out one that is
// too near a higher one. Ties go to the first in reading order. A point may lie in a wall.
func (m *Map) HotPoints(dst []Point, want Peaks) (points []Point, units int) {
	m.peaks, units = m.peaks[:0], m.pass()
	for i, v := range m.values {
		if float64(v) > want.Above {
			units++
			if m.isPeak(i%m.width, i/m.width) {
				m.peaks = append(m.peaks, int32(i))
			}
		}
	}
	slices.SortFunc(m.peaks, func(a, b int32) int { return cmp.Or(cmp.Compare(m.values[b], m.values[a]), int(a-b)) })
	units += len(m.peaks) * bits.Len(uint(len(m.peaks)))
	first := len(dst)
	for _, i := range m.peaks {
		if len(dst)-first >= want.Count {
			break
		}
		at := m.grid.FromTiles(m.centre(int(i)%m.width, int(i)/m.width))
		if !slices.ContainsFunc(dst[first:], func(p Point) bool { return p.At.Dist(at) < want.Apart }) {
			dst = append(dst, Point{at, float64(m.values[i])})
		}
		units += 1 + (len(dst)-first)/4
	}
	return dst, units
}

// isPeak counts only the first of two equal neighbours, so that a plateau is not all peaks.
func (m *Map) isPeak(x, y int) bool {
	own := y*m.width + x
	for row := max(y-1, 0); row <= min(y+1, m.height-1); row++ {
		for i := row*m.width + max(x-1, 0); i <= row*m.width+min(x+1, m.width-1); i++ {
			if m.values[i] > m.values[own] || m.values[i] == m.values[own] && i < own {
				return false
			}
		}
	}
	return true
}
