package sideview

import (
	"math"
	"math/bits"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/nav"
)

// What a survey charges, in units.
const (
	stepCost = 4
	rowCost  = 4
)

// What a search pays for a leap beyond its time, in seconds, so that a body walks where it can.
const (
	leapToll = 0.1
	jumpToll = 0.25
	bumpToll = 0.2
)

// A survey sees a window of 64 columns, with its own node at this bit.
const (
	ownBit = 32
	widest = 30
)

// survey finds the leaps from one node. It floods the air that a leap could pass through, which finds the spans and
// ladders that are worth a try, and then plays a few leaps to each.
type survey struct {
	*Terrain
	from     nav.Tile
	dangling bool
	leaps    []Leg
	first    int // of this node's leaps
	units    int

	shortfalls [24]shortfall
	longShots  int
	fallen     int

	best    Leg // to the node in hand
	found   bool
	thrifty bool // only the likeliest leaps are tried
	settled bool // no better will be sought
}

// appendLeaps appends those from a node, and its slopes. It also returns how many rows down it has looked, and the units spent.
func (t *Terrain) appendLeaps(dst []Leg, from nav.Tile) (leaps []Leg, depth, units int) {
	if !t.isNode(from) {
		return dst, 0, 1
	}
	s := survey{Terrain: t, from: from, dangling: t.dangles(from), leaps: t.appendSlopes(dst, from), first: len(dst)}
	top := t.headroom()
	var rising [highestJump + largestBody + 2]uint64 // by height
	air := uint64(1) << ownBit
	for up := 0; up <= top; up++ {
		air = s.spread(air, from.Y-up, t.rangeAt(-up), widest)
		rising[up] = air
	}
	var ladders uint64 // that have been tried
	for depth = -top; depth <= t.maxDrop && from.Y+depth < t.height && (air != 0 || depth <= 0); depth++ {
		y := from.Y + depth
		if depth <= 0 {
			air |= rising[-depth]
		}
		stands, hangs, drift := s.window(&t.stands, y), s.window(&t.hangs, y), widest
		if depth > 1 {
			drift = t.driftBy(depth) - t.driftBy(depth-1)
			if air&stands != 0 {
				drift++ // since a body between two columns may slip past an edge
			}
		}
		air = s.spread(air, y, t.rangeAt(depth), drift)
		if float64(-depth) < t.apex() {
			s.trySpans(air&stands, y)
		}
		ladders &= hangs
		for rest := air & hangs &^ stands &^ ladders; rest != 0; rest &= rest - 1 {
			if s.tryLadder(nav.Tile{X: from.X + bits.TrailingZeros64(rest) - ownBit, Y: y}) {
				ladders |= rest & -rest
			}
		}
		if depth == 0 && s.drops() {
			stands &^= 1 << ownBit
		}
		air &^= stands
	}
	return s.leaps, depth, s.units
}

// headroom returns how many rows above its own a leap can take the middle of a body.
func (m *Model) headroom() int { return int(m.apex() + float64(m.Height/2)) }

// rangeAt returns the most columns that a leap crosses by the time it is some rows below its start.
func (m *Model) rangeAt(depth int) int {
	return min(int(float64(m.Speed*m.airTime(m.apex(), float64(-depth)))+m.HalfWidth+m.HalfWidth+1.5), widest)
}

// driftBy returns the most columns that a body crosses while it falls some rows.
func (m *Model) driftBy(rows int) int { return int(m.Speed * m.airTime(0, float64(-rows))) }

// scope returns an area that holds all the tiles on which the leaps from a node depend, if its survey went so deep.
func (m *Model) scope(from nav.Tile, depth int) nav.Area {
	side := m.rangeAt(depth) + m.columns + int(m.runUp) + 3
	return nav.Area{
		Min: nav.Tile{X: from.X - side, Y: from.Y - int(float64(1.03*m.apex())+float64(m.Jump*m.Step)) - m.rows - 3},
		Max: nav.Tile{X: from.X + side, Y: from.Y + depth + catchRows + 8},
	}
}

func (s *survey) window(b *bitboard.Board, y int) uint64 { return s.run(b, s.from.X-ownBit, y) }

// spread returns the nodes of a row that the body can get to in so many steps sideways from some, within a range of
// its own column.
func (s *survey) spread(seeds uint64, y, columns, steps int) uint64 {
	s.units += rowCost
	room := bitboard.Low(2*columns+1) << (ownBit - columns)
	if y >= 0 {
		room &= s.window(&s.fits, y)
	}
	seeds &= room
	for before := uint64(0); steps > 0 && seeds != before; steps-- {
		before, seeds = seeds, (seeds|seeds<<1|seeds>>1)&room
	}
	return seeds
}

// drops reports whether the body can go straight down from its node, other than by climbing.
func (s *survey) drops() bool {
	x, y := s.from.X, s.from.Y+1
	return s.has(&s.fits, x, y) && !s.has(&s.hangs, x, y) && (s.dangling || s.Drops)
}

// ends reports whether a node is the last of its span on a side.
func (t *Terrain) ends(n nav.Tile, side int) bool { return !t.has(&t.walks, n.X+min(side, 0), n.Y) }

// brink reports whether the body can walk off the edge on a side of its node.
func (s *survey) brink(side int) bool {
	x, y := s.from.X, s.from.Y
	return !s.dangling && s.ends(s.from, side) && s.has(&s.fits, x+side, y) && !s.has(&s.wall, x+max(side, 0), y)
}

// trySpans seeks a leap to each run of nodes in a row of the window: to its nearest, or else to one that is near that.
func (s *survey) trySpans(nodes uint64, y int) {
	for nodes != 0 {
		begin := bits.TrailingZeros64(nodes)
		length := 1 + bits.TrailingZeros64(^((nodes >> 1 & s.window(&s.walks, y)) >> begin))
		nodes &^= bitboard.Low(begin + length)
		left := s.from.X + begin - ownBit
		right := left + length - 1
		nearest := min(max(s.from.X, left), right)
		if s.SameSpan(s.from, nav.Tile{X: nearest, Y: y}) {
			continue
		}
		switch {
		case left > s.from.X:
			_ = s.try(left, y) || length > 1 && s.try(left+1, y)
		case right < s.from.X:
			_ = s.try(right, y) || length > 1 && s.try(right-1, y)
		case y < s.from.Y: // through a platform, or round the end of an overhang
			_ = s.try(nearest, y) || left != nearest && nearest-left <= 2 && s.try(left, y) || right != nearest && right-nearest <= 2 && s.try(right, y)
		default:
			beside := false
			for _, side := range [...]int{-1, 1} {
				beside = (s.dangling || s.brink(side)) && nearest+side >= left && nearest+side <= right && s.try(nearest+side, y) || beside
			}
			_ = (!beside || s.drops()) && s.try(nearest, y)
		}
	}
}

// tryLadder reports whether it has done with a ladder. It aims for the highest rung that a jump can catch.
func (s *survey) tryLadder(to nav.Tile) bool {
	across := to.X - s.from.X
	if across == 0 && s.climbs(to.X, to.Y, s.from.Y) {
		return true
	}
	if abs(across) > 1 && !s.dangling && !s.ends(s.from, sign(across)) || s.dangling && s.from.Y%2 != 0 && !s.ladderEnds() {
		return true
	}
	return s.seek(to)
}

func (s *survey) ladderEnds() bool {
	return !s.has(&s.hangs, s.from.X, s.from.Y-1) || !s.has(&s.hangs, s.from.X, s.from.Y+1)
}

// stride is how many columns or rows apart the leaps are that lead through a long platform, or off a long ladder.
const stride = 4

// try is seek for a node of a span, unless a leap from a neighbouring node would do as well.
func (s *survey) try(x, y int) bool {
	to, across, up := nav.Tile{X: x, Y: y}, x-s.from.X, s.from.Y-y
	side, atEnd, toEnd := sign(across), s.ends(s.from, -1) || s.ends(s.from, 1), s.ends(to, -1) || s.ends(to, 1)
	var worth bool
	switch {
	case across == 0 && s.climbs(x, y, s.from.Y):
	case s.dangling:
		worth = up >= -1 || s.from.Y%stride == 0 || s.ladderEnds()
	case across == 0:
		worth = atEnd || toEnd || s.from.X%stride == 0
	case up > 0:
		worth = atEnd || toEnd && abs(across) <= 3+s.columns
	default:
		worth = atEnd || s.ends(nav.Tile{X: s.from.X + side, Y: s.from.Y}, side) || s.drops() && abs(across) <= 2
	}
	return worth && s.seek(to)
}

// Most that lies more than some rows down is behind other things, and a leap to it takes long to play. So a node that
// has a way down already makes a few tries for a few such places.
const deep, mostLongShots = 8, 10

// seek tries the leaps to a node, simplest first, and keeps the first that works without a bump of the head, or else
// the first that works.
func (s *survey) seek(to nav.Tile) bool {
	s.found, s.settled = false, false
	l := Leg{from: pack(s.from), to: pack(to)}
	s.thrifty = to.Y-s.from.Y > deep && len(s.leaps) > s.first && int(s.leaps[len(s.leaps)-1].to.y) > s.from.Y
	if s.thrifty {
		if s.longShots == mostLongShots {
			return false
		}
		s.longShots++
	}
	if to.Y >= s.from.Y {
		s.seekFalls(l)
	}
	up, far := float64(s.from.Y-to.Y), float64(abs(to.X-s.from.X))-s.HalfWidth-s.HalfWidth-1.3
	if s.dangles(to) {
		up -= catchRows
	}
	for _, extra := range [...]float64{0.6, 1.5, fullJump} {
		rise := max(up, 0) + extra
		if (extra == fullJump || s.Kept < 1 && !s.thrifty && rise < s.apex()-0.3) && s.Speed*s.airTime(min(rise+0.3, s.apex()), up) > far {
			l.Move, l.rise = Jump, float32(rise)
			s.seekJumps(l)
		}
	}
	if !s.found {
		return false
	}
	for _, other := range s.leaps[s.first:] {
		if other.to == s.best.to {
			return true
		}
	}
	s.leaps = append(s.leaps, s.best)
	return true
}

func (s *survey) seekFalls(l Leg) {
	across, down := int(l.to.x-l.from.x), float32(l.to.y-l.from.y)
	// Each way down may keep to a column until it is under what it has left, or past what lies between.
	descend := func(via int, direct bool) {
		l.via, l.gate = float32(via), 0
		if direct {
			s.attempt(l)
		}
		for i, gate := range [...]float32{0.4, down / 2, down - 1.5} {
			if l.gate = gate; across != via && gate < down && (i == 0 || gate > 1 && !s.thrifty) {
				s.attempt(l)
			}
		}
	}
	if s.drops() && down > 0 {
		l.Move = Drop
		descend(0, across == 0)
	}
	l.Move = Fall
	for _, side := range [...]int{-1, 1} {
		switch {
		case s.dangling && s.has(&s.fits, s.from.X+side, s.from.Y) && across*side >= 0:
			descend(side, across != 0)
		case s.brink(side):
			l.way = int8(side)
			descend(side, across*side > 0)
		}
	}
}

func (s *survey) seekJumps(l Leg) {
	across, up := int(l.to.x-l.from.x), float32(l.from.y-l.to.y)
	side := sign(across)
	if up < 0 && !s.dangling && (side == 0 || !s.ends(s.from, side) && !s.ends(nav.Tile{X: s.from.X + side, Y: s.from.Y}, side)) {
		return
	}
	running := l
	if !s.dangling {
		running.way = int8(side)
	}
	if !s.thrifty || !s.brink(side) {
		s.attempt(running)
	}
	if running.way != 0 {
		s.seekRunUps(running, side)
	}
	if up <= 0 {
		return
	}
	// It goes up first, and then over.
	for _, short := range [...]float32{1, 0.1} {
		if l.gate = short - up; side != 0 && l.gate < 0 {
			s.attempt(l)
		}
	}
	// It goes out round an overhang, and back.
	for _, out := range [...]int{-1, 1} {
		if via := across + out; via*out > 0 && s.ends(l.To(), out) {
			l.via, l.gate = float32(via), 0.8-up
			s.attempt(l)
			if !s.dangling {
				running = l
				running.way = int8(out)
				s.seekRunUps(running, out)
			}
		}
	}
}

// seekRunUps tries a jump from the edge of its ledge, then with a run-up, and then with its heels alone on the ledge.
func (s *survey) seekRunUps(l Leg, side int) {
	room := float64(abs(s.along(s.from, -side, int(s.runUp)+1).X - s.from.X))
	from := func(takeOff, runUp float64) {
		l.start, l.takeOff = float32(float64(side)*max(takeOff-runUp, -room)), float32(float64(side)*takeOff)
		s.attempt(l)
	}
	if !s.brink(side) {
		if room > 0 && s.runUp > 1 {
			from(0, s.runUp)
		}
		return
	}
	heels := 1 - s.slack() - 0.12
	edge := max(heels-s.HalfWidth, 0)
	if !s.thrifty {
		from(edge, 0)
		from(edge, s.runUp)
	}
	from(heels, s.runUp+s.near)
}

// shortfall is a leap that has come down too soon, with the stick full over all the way. It would do just the same if it
// were bound for anywhere else that is below that place and well beyond it.
type shortfall struct {
	rule    Leg // without its last node
	side    int
	landing geom.Vec
}

func (s *survey) foregone(l *Leg) bool {
	rule, to := *l, s.Feet(l.To())
	rule.to = node{}
	for _, f := range s.shortfalls[:min(s.fallen, len(s.shortfalls))] {
		if f.rule == rule && to.Y > f.landing.Y && float64(f.side)*(to.X-f.landing.X) > 2*s.runUp {
			return true
		}
	}
	return false
}

func (s *survey) remember(l *Leg, result trial) {
	b, side := &result.body, sign(int(l.to.x-l.from.x))
	if !result.ok && b.Ground && float64(side)*(s.middle(int(l.to.x))-b.X) > 2*s.runUp {
		f := &s.shortfalls[s.fallen%len(s.shortfalls)]
		*f, s.fallen = shortfall{*l, side, geom.Vec{X: b.X, Y: b.Y}}, s.fallen+1
		f.rule.to = node{}
	}
}

// attempt plays a leap, and keeps it if it is the best so far.
func (s *survey) attempt(l Leg) {
	if s.settled {
		return
	}
	if s.units++; s.foregone(&l) {
		return
	}
	result, seconds := s.prove(&l)
	s.units += stepCost * (result.steps + 4)
	s.remember(&l, result)
	if !result.ok || s.found && result.body.bumped {
		return
	}
	if row := floor(result.body.Y - skin); s.dangles(l.To()) && s.dangles(nav.Tile{X: int(l.to.x), Y: row}) {
		caught := l
		caught.to.y = int16(row)
		if s.holds(&caught) {
			l = caught
		}
	}
	seconds = max(seconds, math.Abs(float64(l.to.x-l.from.x))/s.Speed) + leapToll
	if l.Move == Jump {
		seconds += jumpToll
	}
	if result.body.bumped {
		seconds += bumpToll
	}
	l.seconds = float32(seconds)
	s.best, s.found, s.settled = l, true, !result.body.bumped
}

func sign(n int) int { return min(max(n, -1), 1) }
