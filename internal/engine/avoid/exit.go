package avoid

import (
	"math"
	"math/bits"

	"github.com/noumiso/noumiso/nav"
)

// An agent whose centre is in a wall walks straight to the nearest floor, heeding nobody.
const (
	nearExit    = 4  // tiles: floor this near is found at once
	crampedCost = 32 // how many tiles farther an agent goes to avoid floor that would trap it
	escapeSpeed = 2  // tiles per second, at least

	// A look for farther floor is taken once in so many sixtieths of a second, and not by all agents in the same step.
	lookEvery = 1 << 4
)

// escape is an agent's way out of a wall.
type escape struct {
	exit nav.Tile // a wall, if it has found none
	wait int      // sixtieths of a second until its next look
}

// leaveWall sets the velocity and the memory of an agent whose centre is in a wall.
func (s *steering) leaveWall(me *body, a *Motion) {
	e, under := a.escape()
	look := exitSearch{floor: s.floor, at: me.at, side: int(2*(me.radius-squeeze)) + 1, cost: math.MaxFloat32}
	look.exit = nav.Tile{X: int(me.at.X), Y: int(me.at.Y)}
	e.wait -= max(int(s.batch.dt*60), 1)
	switch {
	case !under || me.speed == 0: // one that cannot walk is only pushed out of a wall's edge
		look.cost = nearExit
		e = escape{look.find(), int(me.id % lookEvery)}
	case e.wait < 0:
		if s.floor.Open(e.exit) { // which it keeps unless there is a better, so that it never turns to and fro
			look.consider(e.exit)
		}
		e = escape{look.find(), lookEvery - 1}
	}

	a.Velocity = Vec{}
	a.setEscape(e)
	if !s.floor.Open(e.exit) {
		if me.speed == 0 {
			a.state = napAt(me.at)
		}
		return
	}
	way, speed := clampTo(me.at, e.exit.X, e.exit.Y, minWallRadius).sub(me.at), max(me.speed, escapeSpeed)
	a.Velocity = way.scale(min(s.batch.rate, speed/way.length()))
}

// exitSearch finds floor near a point in a wall. It scans every row and column nearby, but only two in each doubling of
// the distance, so a building a thousand tiles wide takes some sixty scans. Later looks, from nearer, find what it missed.
type exitSearch struct {
	floor *nav.Layer
	at    Vec
	side  int // of the square that the body needs, in tiles

	exit nav.Tile // the best so far
	cost float32  // of that, or the most that will do
}

func (s *exitSearch) find() nav.Tile {
	width, height := s.floor.Grid().Size()
	x, y := int(s.at.X), int(s.at.Y)
	row := func(line int) { s.scan(false, line, x, width, abs(float32(line-y))-1) }
	column := func(line int) { s.scan(true, line, y, height, abs(float32(line-x))-1) }
	row(y)
	column(x)
	s.eachLine(y, height, row)
	s.eachLine(x, width, column)
	return s.exit
}

// eachLine visits lines on both sides of the agent's own, while they are near enough to hold a better exit.
func (s *exitSearch) eachLine(own, lines int, visit func(line int)) {
	gap := func(distance int) int { return 1 << max(bits.Len(uint(distance))-2, 0) }
	for line := own + 1; line < lines && float32(line-own-1) < s.cost; {
		visit(line)
		line = min(line|(gap(line-own)-1)+1, max(lines-1, line+1)) // the map's rim may be all that is left of it
	}
	for line := own - 1; line >= 0 && float32(own-line-1) < s.cost; {
		visit(line)
		line = (line - 1) &^ (gap(own-line) - 1)
	}
}

// scan considers the first floor on each side of a place on a row or a column, which is at least so far aside.
func (s *exitSearch) scan(down bool, line, from, length int, aside float32) {
	tile, run := func(i int) nav.Tile { return nav.Tile{X: i, Y: line} }, s.floor.Run
	if down {
		tile, run = func(i int) nav.Tile { return nav.Tile{X: line, Y: i} }, s.floor.RunDown
	}
	near := func(along int) bool { return Vec{float32(max(along-1, 0)), max(aside, 0)}.length() < s.cost }
	for i := from; i < length && near(i-from); i += 64 {
		if open := run(tile(i)); open != 0 {
			s.consider(tile(i + bits.TrailingZeros64(open)))
			break
		}
	}
	for i := from - 1; i >= 0 && near(from-i); i -= 64 {
		if open := run(tile(i - 63)); open != 0 {
			s.consider(tile(i - bits.LeadingZeros64(open)))
			break
		}
	}
}

func (s *exitSearch) consider(t nav.Tile) {
	cost := clampTo(s.at, t.X, t.Y, 0).sub(s.at).length()
	if cost < s.cost && (isPocket(s.floor, t) || !hasRoom(s.floor, t, s.side)) {
		cost += crampedCost
	}
	if cost < s.cost {
		s.exit, s.cost = t, cost
	}
}

// isPocket reports whether no walk from a tile gets two tiles away.
func isPocket(floor *nav.Layer, t nav.Tile) bool {
	const middle, inner = 1 << (2*8 + 2), 0x0e0e0e00 // of five rows of five tiles, a byte to a row
	var open uint64
	for y := range 5 {
		open |= floor.Run(nav.Tile{X: t.X - 2, Y: t.Y - 2 + y}) & 0b11111 << (8 * y)
	}
	for reached, before := uint64(middle), uint64(0); reached != before; {
		before, reached = reached, open&(reached|reached<<1|reached>>1|reached<<8|reached>>8)
		if reached&^inner != 0 {
			return false
		}
	}
	return true
}

// hasRoom reports whether a tile is part of a square of floor of some side, up to 32.
func hasRoom(floor *nav.Layer, t nav.Tile, side int) bool {
	var starts [2*2*maxRadius - 1]uint64 // by row: where a run of that length begins, which covers the tile's column
	rows := starts[:2*side-1]
	for y := range rows {
		open := floor.Run(nav.Tile{X: t.X - side + 1, Y: t.Y - side + 1 + y})
		rows[y] = 1<<side - 1
		for x := range side {
			rows[y] &= open >> x
		}
	}
	for top := range side {
		square := rows[top]
		for _, row := range rows[top:][:side] {
			square &= row
		}
		if square != 0 {
			return true
		}
	}
	return false
}
