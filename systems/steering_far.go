package systems

import (
	"math/bits"
	"sync/atomic"

	"github.com/noumiso/noumiso/geom"
)

// farSteering is steering while some agents are at reduced detail. Each level has a step of the crowd, with only those
// whose turn it is and those who stand near them.
type farSteering struct {
	*steering
	turns []uint8                 // by slot: one more than the level in whose step it takes a turn, or 0
	joins [maxLevels + 1][]uint64 // by level: a bit for each slot that is in its step
	list  []int32

	// marks has a bit for each cell of the map, by level, that is near someone whose turn it is.
	marks        [maxLevels + 1][]uint64
	rim          []uint64
	perUnit      float64
	origin       geom.Vec
	side, stride int // in cells, and words to a row

	mark, join, glide func(worker, lo, hi int)
}

// leastCell is in tiles. It covers the view of an agent of up to the usual radius.
const leastCell, usualRadius = 3, 0.75

func (f *farSteering) init(s *steering) {
	f.steering, f.mark, f.join, f.glide = s, f.markSlots, f.joinSlots, f.glideSlots
	grid := s.ai.config.Grid
	width, height := grid.Size()
	cell := max(leastCell, (max(width, height)+511)/512)
	f.perUnit, f.origin, f.side = 1/float64(float64(cell)*grid.TileSize()), grid.Bounds().Min, max(width, height)/cell+1
	f.stride = f.side/64 + 1
}

func (f *farSteering) run() {
	ai, slots := f.ai, len(f.ai.table.ids)
	levels := f.marks[:1+len(ai.detail.Levels)]
	fit(&f.turns, slots)
	fit(&f.list, slots)
	for i := range levels {
		fit(&f.joins[i], (slots+63)/64)
		fit(&levels[i], f.side*f.stride)
		clear(levels[i])
	}
	ai.each(f.mark)
	for _, marks := range levels {
		f.widen(marks)
	}
	ai.each(f.join)
	for level := len(levels) - 1; level >= 0; level-- {
		list := f.list[:0]
		for i, joins := range f.joins[level] {
			for ; joins != 0; joins &= joins - 1 {
				list = append(list, int32(64*i+bits.TrailingZeros64(joins)))
			}
		}
		f.step(level, list)
	}
	ai.each(f.glide)
}

// cell returns the number of a point's bit. One off the map, where nobody is avoided, counts as in the first.
func (f *farSteering) cell(p geom.Vec) uint32 {
	x, y, side := (p.X-f.origin.X)*f.perUnit, (p.Y-f.origin.Y)*f.perUnit, float64(f.side)
	if x >= 0 && y >= 0 && x < side && y < side {
		return uint32(int(y)*f.stride*64 + int(x))
	}
	return 0
}

func (f *farSteering) markSlots(_, lo, hi int) {
	t := &f.ai.table
	var room [grain]int32
	for clear(f.turns[lo:hi]); lo < hi; lo += grain {
		for _, slot := range t.pick(&room, lo, hi, resting, 0) {
			if t.ids[slot] != 0 {
				f.markSlot(int(slot))
			}
		}
	}
}

func (f *farSteering) markSlot(slot int) {
	t, level := &f.ai.table, f.ai.detail.gait(slot)
	f.turns[slot], t.tiers[slot].glide = uint8(level+1), 0
	if f.set(f.marks[level], t.position[slot]); t.flags[slot]&bulky != 0 {
		f.setAround(f.marks[level], t.position[slot], min(t.build[slot].radius, 16*t.tile))
	}
}

func (f *farSteering) set(marks []uint64, p geom.Vec) {
	cell := f.cell(p)
	if word, bit := &marks[cell/64], uint64(1)<<(cell%64); atomic.LoadUint64(word)&bit == 0 {
		atomic.OrUint64(word, bit)
	}
}

func (f *farSteering) setAround(marks []uint64, p geom.Vec, radius float64) {
	const points = 9 // to a side, which leaves no cell out
	for i := range points * points {
		f.set(marks, p.Add(geom.Vec{X: float64(i%points - points/2), Y: float64(i/points - points/2)}.Scale(radius/(points/2))))
	}
}

// widen marks the cells round each that is marked.
func (f *farSteering) widen(marks []uint64) {
	fit(&f.rim, len(marks)+2*f.stride)
	rim := f.rim[f.stride:]
	for i, word := range marks {
		if rim[i] = word | word<<1 | word>>1; i > 0 {
			rim[i], rim[i-1] = rim[i]|marks[i-1]>>63, rim[i-1]|word<<63
		}
	}
	for i := range marks {
		marks[i] = f.rim[i] | rim[i] | rim[i+f.stride]
	}
}

// joinSlots writes whole words, which no two workers share, since a grain is a multiple of 64.
func (f *farSteering) joinSlots(_, lo, hi int) {
	t := &f.ai.table
	var cells [64]uint32
	for ; lo < hi; lo += len(cells) {
		positions, everywhere := t.position[lo:min(lo+len(cells), hi)], uint64(0)
		for i, p := range positions {
			if cells[i] = f.cell(p); t.flags[lo+i]&bulky != 0 {
				everywhere |= 1 << i
			}
		}
		for level, marks := range f.marks[:1+len(f.ai.detail.Levels)] {
			joins := everywhere
			for i, cell := range cells[:len(positions)] {
				joins |= marks[cell/64] >> (cell % 64) & 1 << (i & 63)
			}
			f.joins[level][lo/64] = joins
		}
	}
}

// glideSlots moves those who have a velocity from a turn at reduced detail.
func (f *farSteering) glideSlots(_, lo, hi int) {
	t, dt := &f.ai.table, f.ai.dt
	for slot := lo; slot < hi; slot++ {
		if tier := &t.tiers[slot]; tier.glide > 0 {
			if tier.glide -= float32(dt); t.flags[slot]&(steered|gameMoves|aboard) == steered {
				t.position[slot] = t.position[slot].Add(t.velocity[slot].Scale(dt))
			}
		}
	}
}
