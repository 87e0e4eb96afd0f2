package passage

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
)

const (
	mostSignals = 128
	squareShift = 4
	// refusal is for how many seconds a place that is no passage, or whose signal has failed, is not looked at again.
	refusal = 5
)

// Set holds the signals of one grid. Only [Set.Sight] and [Set.Heed] are safe for concurrent use.
type Set struct {
	grid  *nav.Grid
	now   float64
	open  []*Signal
	spare []*Signal
	// For the hash of each square of the map, a bit for each open signal that may be in sight from there.
	squares  [1024][mostSignals / 64]uint64
	request  Request // none if its Side is 0
	refused  [32]refused
	surveyor surveyor
}

type refused struct {
	key   uint32
	until float64
}

// Init readies a set.
func (s *Set) Init(grid *nav.Grid) { s.grid = grid }

// Reserve makes the memory for so many small signals.
func (s *Set) Reserve(signals int) {
	const usualCells = 192
	if s.open == nil {
		s.open, s.spare = make([]*Signal, 0, mostSignals), make([]*Signal, 0, mostSignals)
		s.surveyor.outer, s.surveyor.queue = make([]uint32, 0, usualCells), make([]uint32, 0, usualCells)
	}
	for len(s.open)+len(s.spare) < min(signals, mostSignals) {
		s.spare = append(s.spare, &Signal{cells: make([]cell, 0, usualCells)})
	}
}

func (s *Set) square(x, y int) *[mostSignals / 64]uint64 {
	return &s.squares[uint(x+y*37)%uint(len(s.squares))]
}

// inSight yields the signals that may concern a walker on a tile.
func (s *Set) inSight(layers uint16, t nav.Tile) iter.Seq[*Signal] {
	return func(yield func(*Signal) bool) {
		for i, word := range s.square(t.X>>squareShift, t.Y>>squareShift) {
			for ; word != 0; word &= word - 1 {
				signal := s.open[64*i+bits.TrailingZeros64(word)]
				if signal.layers&layers != 0 && signal.near(t, signal.sight) && !yield(signal) {
					return
				}
			}
		}
	}
}

// Sight returns how many tiles of its way a walker at a point must show [Set.Heed], or 0 if no signal is near.
func (s *Set) Sight(layers uint16, p geom.Vec) (tiles int) {
	if len(s.open) == 0 {
		return 0
	}
	for signal := range s.inSight(layers, under(p)) {
		tiles = max(tiles, signal.sight)
	}
	return tiles
}

func (s *Set) mark(i int) {
	a := s.open[i].area
	for y := max(a.Min.Y-farthest, 0) >> squareShift; y <= (a.Max.Y+farthest)>>squareShift; y++ {
		for x := max(a.Min.X-farthest, 0) >> squareShift; x <= (a.Max.X+farthest)>>squareShift; x++ {
			s.square(x, y)[i/64] |= 1 << (i % 64)
		}
	}
}

func (s *Set) markAll() {
	clear(s.squares[:])
	for i := range s.open {
		s.mark(i)
	}
}

// Heed tells the signals on a walker's way of it, and returns what it is to do, and where to for MakeRoom.
// A passage that it is inside comes first, so that it does not wait there for the next.
func (s *Set) Heed(layers uint16, w Walker) (verdict Verdict, to geom.Vec) {
	own := under(w.Way[0])
	for signal := range s.inSight(layers, own) {
		v, p := signal.heed(&w)
		if signal.holds(own) {
			return v, p
		}
		if v > verdict {
			verdict, to = v, p
		}
	}
	return verdict, to
}

func (s *Signal) holds(t nav.Tile) bool {
	c := s.cell(t)
	return c != nil && c.mouth == inside
}

func (s *Set) refusalOf(t nav.Tile) (r *refused, key uint32) {
	key = tilemath.Pack(nav.Tile{X: t.X >> 2, Y: t.Y >> 2})
	return &s.refused[rng.Mix(uint64(key))%uint64(len(s.refused))], key
}

func (s *Set) refuse(t nav.Tile) {
	r, key := s.refusalOf(t)
	*r = refused{key, s.now + refusal}
}

// Ask notes a request for [Set.Work], unless another is waiting or it is needless.
func (s *Set) Ask(r Request) {
	if refused, key := s.refusalOf(r.At); s.Busy() || len(s.open) == mostSignals || refused.key == key && s.now < refused.until {
		return
	}
	if !slices.ContainsFunc(s.open, func(signal *Signal) bool { return signal.layers&r.Layers != 0 && signal.cell(r.At) != nil }) {
		s.request = r
	}
}

// Busy reports whether a request waits.
func (s *Set) Busy() bool { return s.request.Side != 0 }

func (s *Set) floor(class nav.Class) *nav.Layer { return s.grid.Layer(nav.Mover{Class: class}) }

func (s *Set) blank() *Signal {
	s.Reserve(len(s.open) + 1)
	signal := s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	*signal = Signal{cells: signal.cells[:0]}
	return signal
}

// Work answers the request that waits, and returns the work units that it has used.
func (s *Set) Work() (spent int) {
	r, signal := s.request, s.blank()
	s.request = Request{}
	floor := s.floor(r.Class)
	ok := floor.Open(r.At) && s.surveyor.survey(signal, floor, &r)
	spent = cellWork * r.Side * (len(signal.cells) + 8)
	if !ok || slices.ContainsFunc(s.open, signal.overlaps) {
		s.refuse(r.At)
		s.spare = append(s.spare, signal)
		return spent
	}
	// The side that has come farther goes first. Between equals, chance decides.
	signal.green = int(rng.Mix(math.Float64bits(s.now)) & 1)
	if signal.cell(r.At).along(signal.green) < 0 {
		signal.green = 1 - signal.green
	}
	length := float64(signal.length())
	signal.layers, signal.sight, signal.enteredAt, signal.crowdedAt = r.Layers, farthest/2, s.now, s.now
	signal.class, signal.turn = r.Class, usualTurn+float64(2*length/max(r.Speed, 0.1))
	signal.changedAt, signal.takenAt, signal.contestedAt, signal.countedAt = s.now, s.now, s.now, s.now
	// A quota is about half of what can pass in a turn.
	abreast := float64(r.Side-1) / (2 * r.Radius)
	signal.quota = signal.turn * r.Speed / (2 * r.Radius) * (0.2 + float64(0.12*abreast))
	s.open = append(s.open, signal)
	s.mark(len(s.open) - 1)
	return spent
}

func (s *Signal) overlaps(other *Signal) bool {
	return s.layers&other.layers != 0 && slices.ContainsFunc(s.cells, func(c cell) bool { return other.holds(tilemath.Unpack(c.key)) })
}

func (s *Set) closeIf(over func(*Signal) bool) {
	kept := s.open[:0]
	for _, signal := range s.open {
		if over(signal) {
			s.spare = append(s.spare, signal)
		} else {
			kept = append(kept, signal)
		}
	}
	if len(kept) < len(s.open) {
		s.open = kept
		s.markAll()
	}
}

// Review changes the lights at a game time, in seconds, and closes the signals that are no longer needed.
func (s *Set) Review(now float64) {
	s.now = now
	s.closeIf(func(signal *Signal) bool {
		if signal.failed(now) {
			for _, c := range signal.cells {
				s.refuse(tilemath.Unpack(c.key))
			}
		}
		return signal.failed(now) || !signal.review(now)
	})
}

// Notice closes the signals whose ground has been edited since a version of the grid.
func (s *Set) Notice(since uint64) {
	s.closeIf(func(signal *Signal) bool { return s.floor(signal.class).Changed(signal.area, since) })
}
