package avoid

import (
	"cmp"
	"slices"
	"sort"

	"github.com/noumiso/noumiso/internal/engine/spatial"
)

const (
	neighbours = 6

	// An agent reads at most this many others of a row for each tile of its width. Discs of radius 0.2 cannot
	// pack so tightly, and a heap on one point does not cost the square of its size.
	densest = spatial.Crowded
	// A batch reads all between its first and last agent, unless that is more than this many of a row.
	longRun = 96

	maxCandidates = 1 << 12
	maxRuns       = 1 << 10

	// A key ranks a neighbour by its gap, in 1/keyScale tiles, and then by its ticket: its place among the candidates.
	keyScale   = 1024
	ticketBits = 16
	nobody     = 0x7fff << ticketBits
)

func rank(gap float32, ticket uint32) int32 { return int32(gap*keyScale)<<ticketBits | int32(ticket) }
func gapOf(key int32) float32               { return float32(float32(key>>ticketBits) * (1. / keyScale)) }

// search finds the neighbours of a batch: for each agent, the nearest of the discs that overlap its focus.
type search struct {
	runs  []run // the candidates, none twice; no run is empty
	room  uint32
	box   box // round all that the batch looks at
	ranks int // the most neighbours that an agent has: only so many pairs get slots
	woken int // how many sleepers are in view of an agent that stirs

	sleepers [lanes * maxCandidates]int32 // perhaps with repeats
	slots    [maxCandidates]int32         // by ticket
	seenBy   [maxCandidates]laneSet       //nolint:unused // by ticket, for scanAVX2
}

type box struct{ left, top, right, bottom float32 }

// run is a range of the slots of one row.
type run struct {
	lo, hi uint32
	row    *row
}

func (s *search) find(v *view, b *batch, stirs laneSet) {
	s.list(v, b)
	if b.vector {
		scanAVX2(b, s, stirs)
	} else {
		s.scan(v, b, stirs)
	}
}

// list chooses the candidates.
func (s *search) list(v *view, b *batch) {
	s.runs, s.room = s.runs[:0], maxCandidates
	left, right := b.bounds.x.extremes()
	top, bottom := b.bounds.y.extremes()
	s.box = box{left, top, right, bottom}
	for i := range v.searched {
		band := &v.searched[i]
		for y := max(band.Row(top-band.radius), band.Top); y <= min(band.Row(bottom+band.radius), band.Bottom); y++ {
			r := &v.rows[band.First+y]
			if all := v.between(r, left-r.radius, right+r.radius); all.hi-all.lo <= longRun {
				s.add(all)
			} else {
				s.addWindows(v, b, band, y)
			}
		}
	}
}

// between returns the slots of a row that may lie between two values of X.
func (v *view) between(r *row, left, right float32) run {
	lo, hi := v.Index.Between(&r.Row, left, right)
	return run{lo, hi, r}
}

func (s *search) add(r run) {
	r.hi = min(r.hi, r.lo+s.room)
	if r.lo < r.hi && len(s.runs) < maxRuns {
		s.runs, s.room = append(s.runs, r), s.room-(r.hi-r.lo)
	}
}

// addWindows adds only the part of a row that is near each agent.
func (s *search) addWindows(v *view, b *batch, band *band, y int) {
	var all [lanes]run
	windows, r := all[:0], &v.rows[band.First+y]
	for lane := range b.used {
		focus, reach := b.view.get(lane), b.reach[lane]+r.radius
		if y < band.Row(focus.Y-reach) || y > band.Row(focus.Y+reach) {
			continue
		}
		w := v.between(r, focus.X-reach, focus.X+reach)
		if most := uint32(reach * densest); w.hi-w.lo > 2*most {
			middle := v.seek(w, &v.bodies[b.slot[lane]])
			w = run{max(w.lo+most, middle) - most, min(w.hi, middle+most), r}
		}
		windows = append(windows, w)
	}
	slices.SortFunc(windows, func(a, b run) int { return cmp.Compare(a.lo, b.lo) })
	var done uint32
	for _, w := range windows {
		s.add(run{max(w.lo, done), w.hi, r})
		done = max(done, w.hi)
	}
}

// seek returns the slot of a run at which a body is, or would be, to within a short bucket.
func (v *view) seek(r run, me *body) uint32 {
	bodies := v.bodies[r.lo:r.hi]
	return r.lo + uint32(sort.Search(len(bodies), func(i int) bool {
		return bodies[i].at.X > me.at.X || bodies[i].at.X == me.at.X && bodies[i].id >= me.id
	}))
}

// scan fills in the key and slot of each pair, and lists the sleepers to wake.
func (s *search) scan(v *view, b *batch, stirs laneSet) {
	s.ranks, s.woken = 0, 0
	for lane := range b.used {
		keys := s.scanLane(v, b, lane, int32(stirs&(1<<lane)))
		for i, key := range keys {
			b.pairs[i].key[lane] = key
			if key != nobody {
				b.pairs[i].slot[lane], s.ranks = s.slots[key&(maxCandidates-1)], max(s.ranks, i+1)
			}
		}
	}
}

// scanLane passes over the candidates that are nowhere near its own agent.
func (s *search) scanLane(v *view, b *batch, lane int, wakes int32) [neighbours]int32 {
	at, focus, reach, tickets := b.at.get(lane), b.view.get(lane), b.reach[lane], uint32(0)
	// An insertion sort held in registers, without a branch to mispredict.
	var k0, k1, k2, k3, k4, k5 int32 = nobody, nobody, nobody, nobody, nobody, nobody
	for _, r := range s.runs {
		width := reach + r.row.radius + 1./fineness
		var near run
		if abs(focus.Y-r.row.middle) < width+r.row.half {
			near = v.between(r.row, focus.X-width, focus.X+width)
		}
		for slot := max(r.lo, near.lo); slot < min(r.hi, near.hi); slot++ {
			o := &b.bodies[slot]
			d, touch := o.at.sub(focus), o.radius+reach
			if count(d.dot(d) < touch*touch)&count(int32(slot) != b.slot[lane])&count(o.layers&b.layers[lane] != 0) == 0 {
				continue
			}
			ticket := tickets + slot - r.lo
			s.slots[ticket], s.sleepers[s.woken] = int32(slot), int32(slot)
			s.woken += count(o.traits&wakes != 0)
			k := rank(o.at.sub(at).length()-(o.radius+b.radius[lane]), ticket)
			k0, k = order(k0, k)
			k1, k = order(k1, k)
			k2, k = order(k2, k)
			k3, k = order(k3, k)
			k4, k = order(k4, k)
			k5 = min(k5, k)
		}
		tickets += r.hi - r.lo
	}
	return [...]int32{k0, k1, k2, k3, k4, k5}
}

func order(a, b int32) (least, most int32) { return min(a, b), max(a, b) }
