// Package passage has walkers take turns where two cannot pass.
//
// A narrow place gets a signal when walkers have met in it, and keeps that while they come from more than one side. The
// signal is green for one mouth at a time, and red for all while the last to enter come out.
//
// All is in tile space.
package passage

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// mostMouths is the most that a passage may have. With more it is a maze, in which one green light would hold up too many.
const mostMouths = 4

// In game seconds.
const (
	// Heeded is how often a walker must heed a signal that concerns it.
	Heeded = 0.1
	// silence is for how long nobody must have said a thing for it to be untrue. It allows for reduced detail.
	silence = 0.3
	// usualTurn is how long a green lasts at most, at a door, while others wait.
	usualTurn = 4
	// lingering is how long a signal outlasts its last contest, over and above one green.
	lingering = 4
	// countEvery is how often the queues are counted.
	countEvery = 0.5
)

// In tiles.
const (
	// farthest is the most that a signal's sight can be.
	farthest = 28
	// porch is the room before a mouth that is kept clear.
	porch = 2
	// approach is how near a walker must be to keep its light green.
	approach = 5
)

// cell is a tile of a passage, or one just outside it.
type cell struct {
	key   uint32
	depth [mostMouths]uint16 // the steps from each mouth, which are 0 outside it
}

type mouth struct {
	at, outward geom.Vec
	half        float64      // of its width
	lead        float64      // how many more it has let in than the others, lately
	rank        int32        // the best right of way of those who want it, plus 256; or 0 if nobody does
	ranked      atomic.Int32 // the same, in the making
	wantedAt    float64
	crowd       float64      // the sum of the squared radii of those who wait
	counted     atomic.Int64 // the same, in the making: 1<<16 for each second of each square tile
}

// Signal is a narrow place and its lights. Any number of goroutines may heed it between the calls that change its [Set].
type Signal struct {
	layers  uint16 // of those who heed it
	class   nav.Class
	cells   []cell // by key
	mouths  [mostMouths]mouth
	tallied bool // the queues have been counted
	wide    bool // two can pass in it
	count   int  // of the mouths
	area    nav.Area

	sight    int // from how far walkers must heed it, in tiles
	green    int
	clearing bool
	// While others wait, a green lasts until its mouth has let in a quota more than theirs, or for a turn in seconds.
	quota, turn float64
	// When the light last changed, someone entered, someone was inside, two mouths were wanted, and the queues were counted.
	changedAt, enteredAt, takenAt, contestedAt, countedAt float64

	entered atomic.Int32 // since the last review
	taken   atomic.Bool  // someone has been inside since then
}

func pack(t nav.Tile) uint32   { return uint32(t.Y)<<16 | uint32(t.X)&0xffff }
func unpack(p uint32) nav.Tile { return nav.Tile{X: int(p & 0xffff), Y: int(p >> 16)} }

func middle(t nav.Tile) geom.Vec { return geom.Vec{X: float64(t.X) + 0.5, Y: float64(t.Y) + 0.5} }

func under(p geom.Vec) nav.Tile { return nav.Tile{X: int(p.X), Y: int(p.Y)} }

var ways = [4]nav.Tile{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}

func beside(t, way nav.Tile) nav.Tile { return nav.Tile{X: t.X + way.X, Y: t.Y + way.Y} }

// near reports whether a tile is within some distance of the signal's area.
func (s *Signal) near(t nav.Tile, reach int) bool {
	a := &s.area
	return t.X >= a.Min.X-reach && t.X <= a.Max.X+reach && t.Y >= a.Min.Y-reach && t.Y <= a.Max.Y+reach
}

func (s *Signal) cell(t nav.Tile) *cell {
	if !s.near(t, 0) {
		return nil
	}
	i, found := slices.BinarySearchFunc(s.cells, pack(t), func(c cell, key uint32) int { return int(int64(c.key) - int64(key)) })
	if !found {
		return nil
	}
	return &s.cells[i]
}

// nearest returns the mouth that a cell is nearest to, and whether the cell is inside the passage.
func (s *Signal) nearest(c *cell) (mouth int, inside bool) {
	depths := c.depth[:s.count]
	least := slices.Min(depths)
	return slices.Index(depths, least), least > 0
}

func (m *mouth) want(w *Walker) {
	rank := int32(w.RightOfWay) + 256
	for old := m.ranked.Load(); rank > old && !m.ranked.CompareAndSwap(old, rank); {
		old = m.ranked.Load()
	}
}

// Verdict is what a signal has a walker do.
type Verdict uint8

// The verdicts.
const (
	// Unconcerned is for one whose way does not lead through.
	Unconcerned Verdict = iota
	Go
	// Through is Go for one who is inside.
	Through
	// Funnel has it go on by way of a point.
	Funnel
	Wait
	// MakeRoom has it walk to a point.
	MakeRoom
)

// Walker is one who heeds a signal.
type Walker struct {
	// Way is where it is, and then points on its way that are at most a tile apart.
	Way        []geom.Vec
	Radius     float64
	RightOfWay int8
	// Through says that that was its last verdict.
	Through bool
	// Interval is the seconds until it will heed the signal again.
	Interval float64
}

func (s *Signal) heed(w *Walker) (Verdict, geom.Vec) {
	for i, p := range w.Way {
		c := s.cell(under(p))
		if c == nil {
			continue
		}
		switch mouth, inside := s.nearest(c); {
		case inside && i == 0:
			return s.heedInside(c, w)
		case inside:
			return s.heedOutside(s.entrance(mouth, w.Way[i-1]), w)
		}
	}
	return Unconcerned, geom.Vec{}
}

// entrance returns the mouth that a point is at, or else a guess. In a short passage, all are equally near to its tiles.
func (s *Signal) entrance(guess int, from geom.Vec) int {
	for m := range s.count {
		if s.mouths[m].at.Dist(from) < s.mouths[guess].at.Dist(from) {
			guess = m
		}
	}
	return guess
}

func (s *Signal) heedOutside(at int, w *Walker) (Verdict, geom.Vec) {
	m := &s.mouths[at]
	offset := w.Way[0].Sub(m.at)
	distance := offset.Len()
	aside, side := offset.Dot(m.outward.Perp()), m.outward.Perp()
	if aside < 0 {
		aside, side = -aside, side.Scale(-1)
	}
	m.tally(w)
	if s.green == at && !s.clearing {
		if distance < approach+m.reach() {
			s.mouths[at].want(w)
		}
		// Those who came along the wall would lock each other in an arch.
		room := max(m.half-w.Radius, 0)
		if excess := aside - room; excess > 0.2 && m.crowded() && distance < m.reach() {
			return Funnel, m.at.Add(side.Scale(room)).Add(m.outward.Scale(excess / 2))
		}
		return Go, geom.Vec{}
	}
	if distance > m.reach()+w.Radius || s.wide && !m.crowded() && s.tallied { // a few can squeeze past

		return Go, geom.Vec{}
	}
	s.mouths[at].want(w)
	switch {
	case distance < porch+w.Radius:
		return MakeRoom, w.Way[0].Add(side).Add(m.outward)
	case aside < 0.5+float64(3.5*w.Radius): // those who come out need a lane through the queue
		return MakeRoom, w.Way[0].Add(side)
	}
	return Wait, geom.Vec{}
}

func (m *mouth) crowded() bool { return m.crowd > 0.5 }

func (m *mouth) tally(w *Walker) { m.counted.Add(int64(w.Radius * w.Radius * w.Interval * (1 << 16))) }

// reach returns how far from a mouth its queue must stand still, or those behind would push the first in.
func (m *mouth) reach() float64 {
	return min(porch+1+float64(1.8*math.Sqrt(m.crowd)), farthest-approach)
}

// heedInside lets one who is going the green way go on, and has any other back out, unless there is room to pass.
func (s *Signal) heedInside(here *cell, w *Walker) (Verdict, geom.Vec) {
	next := here
	for _, p := range w.Way[1:] {
		c := s.cell(under(p))
		if c == nil {
			break
		}
		next = c
	}
	if s.wide || next.depth[s.green] >= here.depth[s.green] {
		s.taken.Store(true)
		if !w.Through {
			s.entered.Add(1)
		}
		return Through, geom.Vec{}
	}
	for m := range s.count {
		if next.depth[m] > here.depth[m] {
			s.mouths[m].want(w)
			break
		}
	}
	for _, way := range ways {
		t := beside(unpack(here.key), way)
		if c := s.cell(t); c != nil && c.depth[s.green] > here.depth[s.green] {
			return MakeRoom, w.Way[0].Add(middle(t).Sub(middle(unpack(here.key))))
		}
	}
	return Wait, geom.Vec{}
}

// book counts those who have entered towards the green mouth's lead.
func (s *Signal) book(now float64) {
	entered := float64(s.entered.Swap(0))
	if entered > 0 {
		s.enteredAt = now
	}
	for m := range s.count {
		if lead := &s.mouths[m].lead; m == s.green {
			*lead = min(*lead+entered, s.quota)
		} else {
			*lead = max(*lead-entered, -s.quota)
		}
	}
}

// review takes in what the walkers have said, and changes the lights. It reports whether the signal is still needed.
func (s *Signal) review(now float64) bool {
	if s.taken.Swap(false) {
		s.takenAt = now
	}
	for i := range s.count {
		m := &s.mouths[i]
		if rank := m.ranked.Swap(0); rank >= m.rank || now-m.wantedAt > silence {
			m.rank, m.wantedAt = rank, now
		}
	}
	if span := now - s.countedAt; span >= countEvery {
		s.sight, s.tallied = 0, true
		for m := range s.count {
			s.mouths[m].crowd = float64(s.mouths[m].counted.Swap(0)) / (span * (1 << 16))
			s.sight = max(s.sight, int(s.mouths[m].reach())+approach)
		}
		s.countedAt = now
	}
	green, next := &s.mouths[s.green], s.next()
	rival, age := s.mouths[next].rank, now-s.changedAt
	if rival != 0 || green.crowded() {
		s.contestedAt = now
	}
	s.book(now)
	switch {
	case age <= silence:
	case s.clearing && rival == 0:
		s.clearing = false
	case s.clearing && now-s.takenAt > silence:
		s.green, s.clearing, s.changedAt = next, false, now
	case !s.clearing && (rival > green.rank || rival != 0 && rival == green.rank && (age >= s.turn || green.lead >= s.quota)):
		s.clearing, s.changedAt = true, now
		if green.rank == 0 { // nobody is on the way in
			s.changedAt -= silence
		}
	}
	return now-s.contestedAt <= s.turn+lingering
}

// failed reports whether nobody has got in for so long that the lights are no help.
func (s *Signal) failed(now float64) bool { return now-s.enteredAt > 3*s.turn }

// next returns the mouth whose turn comes after the green one's: the first of those with the best right of way.
func (s *Signal) next() int {
	next := (s.green + 1) % s.count
	for i := 2; i < s.count; i++ {
		if m := (s.green + i) % s.count; s.mouths[m].rank > s.mouths[next].rank {
			next = m
		}
	}
	return next
}
