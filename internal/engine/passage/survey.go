package passage

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
)

const (
	mostCells = 4096
	widest    = 8 // the side of the largest square that is tried
	// lanes is how many must fit abreast, for two crowds to pass more quickly than by taking turns.
	lanes = 8
	// passing is how many must fit abreast for two to pass each other. With no room to spare, they lock when they meet.
	passing  = 2.2
	cellWork = 10
	unknown  = math.MaxUint16
)

// roomy reports whether a tile is part of an open square with some side, and is at no narrower gap in a fence.
func roomy(floor *nav.Layer, t nav.Tile, side int) bool {
	var rows [2*widest - 1]uint64
	first, fenced := nav.Tile{X: t.X - side + 1, Y: t.Y - side + 1}, floor.Grid().HasFences() && side > 1
	if fenced && tilemath.Gap(floor, t) < side {
		return false
	}
	for i := range 2*side - 1 {
		if row := (nav.Tile{X: first.X, Y: first.Y + i}); fenced {
			rows[i] = tilemath.Squares(floor, row)
		} else {
			rows[i] = floor.Run(row)
		}
	}
	places := side // where the square may begin, each way
	if fenced {
		side-- // of overlapping squares of 2×2
	}
	for top := range places {
		open := uint64(1)<<(places+side-1) - 1
		for _, row := range rows[top : top+side] {
			open &= row
		}
		for range side - 1 {
			open &= open >> 1
		}
		if open != 0 {
			return true
		}
	}
	return false
}

// Request asks for a signal.
type Request struct {
	Class nav.Class
	// Layers are those on which the walkers collide.
	Layers uint16
	At     nav.Tile
	// Side is that of the least open square which is not narrow.
	Side int
	// Radius and Speed are those of a walker.
	Radius, Speed float64
}

// Narrowest returns the request for the narrowest tile of a way, if two of some radius cannot pass there, or two crowds.
func Narrowest(floor *nav.Layer, way []geom.Vec, radius float64, crowds bool) (r Request, ok bool) {
	abreast := passing
	if crowds {
		abreast = lanes
	}
	r.Class, r.Radius, r.Side = floor.Mover().Class, radius, min(int(math.Ceil(abreast*2*radius)), widest)
	for _, p := range way {
		t := under(p)
		for side := r.Side; side > 1 && floor.Open(t) && !roomy(floor, t, side); side-- {
			r.At, r.Side, ok = t, side, true
		}
	}
	return r, ok
}

// surveyor is the memory for finding the shape of a passage.
type surveyor struct {
	floor *nav.Layer
	seen  [2 * mostCells]uint32 // a hash set of keys, each plus 1
	outer []uint32              // the open tiles round the passage
	queue []uint32
}

// joined reports whether no fence is between two tiles that touch.
func (v *surveyor) joined(a, b nav.Tile) bool { return !v.floor.Fenced(a, b) && !v.floor.Fenced(b, a) }

// see reports whether a tile is new.
func (v *surveyor) see(key uint32) bool {
	for i := rng.Mix(uint64(key)); ; i++ {
		switch slot := &v.seen[i%uint64(len(v.seen))]; *slot {
		case key + 1:
			return false
		case 0:
			*slot = key + 1
			return true
		}
	}
}

// survey gives a signal its cells and its mouths, and reports whether it is a passage.
func (v *surveyor) survey(s *Signal, floor *nav.Layer, r *Request) bool {
	v.floor = floor
	clear(v.seen[:])
	v.see(tilemath.Pack(r.At))
	v.outer, s.cells = v.outer[:0], append(s.cells[:0], cell{key: tilemath.Pack(r.At), mouth: inside})
	for i := 0; i < len(s.cells); i++ {
		if len(s.cells)+len(v.outer) > mostCells || len(v.outer) > mostMouths*r.Side {
			return false
		}
		for _, way := range tilemath.Sides {
			switch t := tilemath.Add(tilemath.Unpack(s.cells[i].key), way); {
			case !floor.Open(t) || !v.joined(tilemath.Unpack(s.cells[i].key), t) || !v.see(tilemath.Pack(t)):
			case roomy(floor, t, r.Side):
				v.outer = append(v.outer, tilemath.Pack(t))
			default:
				s.cells = append(s.cells, cell{key: tilemath.Pack(t), mouth: inside})
			}
		}
	}
	for _, key := range v.outer {
		s.cells = append(s.cells, cell{key: key})
	}
	slices.SortFunc(s.cells, func(a, b cell) int { return int(int64(a.key) - int64(b.key)) })
	s.area = nav.Area{Min: r.At, Max: r.At}
	for i := range s.cells {
		c, a := &s.cells[i], &s.area
		t := tilemath.Unpack(c.key)
		a.Min, a.Max = nav.Tile{X: min(a.Min.X, t.X), Y: min(a.Min.Y, t.Y)}, nav.Tile{X: max(a.Max.X, t.X), Y: max(a.Max.Y, t.Y)}
	}
	for s.count = 0; len(v.outer) > 0; s.count++ {
		if s.count == mostMouths {
			return false
		}
		v.takeMouth()
		v.placeMouth(s, s.count)
	}
	if s.count < 2 {
		return false
	}
	// A cluttered plain is narrow everywhere, but is no passage.
	v.measure(s, 1, v.measure(s, 0, v.measure(s, 0, 0)))
	length, width := s.length(), r.Side-1
	s.wide = float64(width) >= passing*2*r.Radius
	return len(s.cells) <= 2*(length+2)*width && (!s.wide || s.count == 2)
}

// length returns the steps between the two farthest mouths.
func (s *Signal) length() int {
	shortest := slices.MinFunc(s.cells, func(a, b cell) int { return a.aside() - b.aside() })
	return shortest.aside()
}

// takeMouth moves an outer tile to the queue, with all those that touch it.
func (v *surveyor) takeMouth() {
	last := len(v.outer) - 1
	v.queue, v.outer = append(v.queue[:0], v.outer[last]), v.outer[:last]
	for i := 0; i < len(v.queue); i++ {
		t, rest := tilemath.Unpack(v.queue[i]), v.outer[:0]
		for _, key := range v.outer {
			if o := tilemath.Unpack(key); max(t.X-o.X, o.X-t.X, t.Y-o.Y, o.Y-t.Y) <= 1 && v.joined(t, o) {
				v.queue = append(v.queue, key)
			} else {
				rest = append(rest, key)
			}
		}
		v.outer = rest
	}
}

// placeMouth finds where the mouth that is in the queue is, and which way it faces.
func (v *surveyor) placeMouth(s *Signal, at int) {
	var sum, outward geom.Vec
	for _, key := range v.queue {
		t := tilemath.Unpack(key)
		s.cell(t).mouth, sum = int8(at), sum.Add(tilemath.Center(t))
		for _, way := range tilemath.Sides {
			if s.holds(tilemath.Add(t, way)) && v.joined(t, tilemath.Add(t, way)) {
				outward = outward.Sub(geom.Vec{X: float64(way.X), Y: float64(way.Y)})
			}
		}
	}
	m, width := &s.mouths[at], float64(len(v.queue))
	m.at, m.outward, m.half = sum.Scale(1/width), outward.Unit(), width/2
}

// measure counts the steps from a mouth, as one of the two depths, and returns the farthest other mouth.
func (v *surveyor) measure(s *Signal, depth int, from int8) (farthest int8) {
	v.queue = v.queue[:0]
	for i := range s.cells {
		c := &s.cells[i]
		if c.depth[depth] = unknown; c.mouth == from {
			c.depth[depth], v.queue = 0, append(v.queue, c.key)
		}
	}
	for i := 0; i < len(v.queue); i++ {
		here := s.cell(tilemath.Unpack(v.queue[i]))
		if here.mouth != inside {
			farthest = here.mouth
		}
		for _, way := range tilemath.Sides {
			if c := s.cell(tilemath.Add(tilemath.Unpack(here.key), way)); c != nil && c.depth[depth] == unknown && v.joined(tilemath.Unpack(here.key), tilemath.Unpack(c.key)) {
				c.depth[depth], v.queue = here.depth[depth]+1, append(v.queue, c.key)
			}
		}
	}
	return farthest
}
