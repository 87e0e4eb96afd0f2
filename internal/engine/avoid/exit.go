package avoid

import (
	"cmp"
	"math/bits"

	"github.com/noumiso/noumiso/nav"
)

// An agent whose centre is in a wall walks straight to the nearest floor, heeding nobody.
const (
	nearExit    = 4  // tiles: floor this near is found at once
	trapCost    = 32 // how many tiles farther an agent goes to avoid floor that would trap it
	escapeSpeed = 2  // tiles per second, at least

	// In sixtieths of a second. Farther floor costs more to find, so agents spread their searches over firstSearch.
	firstSearch = 24
	nextSearch  = 180 // after one that has failed
)

// leaveWall sets the velocity and the memory of an agent whose centre is in a wall.
func (s *steering) leaveWall(me *body, a *Motion) {
	a.Velocity = Vec{}
	if s.view.Anchored != nil && s.view.Anchored(int(me.id)) {
		a.Memory = Memory{state: napAt(me.at)}
		return
	}
	at := me.at.sub(s.floor.corner()) // exits are tiles of the layer
	exit, ok := a.exit()
	if !ok || !s.floor.layer.Open(exit) {
		exit, ok = s.seekExit(me, at, &a.Memory)
	}
	if !ok {
		return
	}
	a.setExit(exit)
	way, speed := clampTo(at, exit.X, exit.Y, minWallRadius).sub(at), max(me.speed, escapeSpeed)
	a.Velocity = way.scale(min(s.batch.rate, speed/way.length()))
}

// seekExit searches if it is time to. If it finds nothing, it notes when to search next.
func (s *steering) seekExit(me *body, at Vec, m *Memory) (nav.Tile, bool) {
	search := exitSearch{floor: s.floor.layer, slot: int(me.id), cutOff: s.view.CutOff, at: at, side: int(2*(me.radius-squeeze)) + 1, cost: nearExit}
	wait, waiting := m.searchWait()
	wait -= max(int(s.batch.dt*60), 1)
	switch {
	case !waiting:
		wait = int(me.id % firstSearch)
	case wait < 0:
		search.cost, wait = 2*nav.MaxSide, nextSearch
	default:
		m.setSearchWait(wait)
		return nav.Tile{}, false
	}
	m.setSearchWait(wait)
	if me.speed == 0 { // one that cannot walk is only pushed out of a wall's edge
		m.state = napAt(me.at)
	}
	search.run()
	return search.exit, search.found
}

// exitSearch finds floor near a point in a wall. It scans every row and column nearby, but only two in each doubling of
// the distance, so a building a thousand tiles wide takes some sixty scans.
type exitSearch struct {
	floor  *nav.Layer
	slot   int
	cutOff func(slot int, from nav.Tile) bool
	at     Vec
	side   int // of the square that the body needs, in tiles

	found bool
	exit  nav.Tile // the best so far
	cost  float32  // of that, or the most that will do
}

func (s *exitSearch) run() {
	s.scan(false, 0)
	s.scan(true, 0)
	width, height := s.floor.Grid().Size()
	s.scanAside(false, int(s.at.Y), height)
	s.scanAside(true, int(s.at.X), width)
	if s.found {
		s.consider(s.drawNearer(s.exit))
	}
}

// drawNearer moves a tile towards the agent for as long as there is floor, which finds a corner between the scanned lines.
func (s *exitSearch) drawNearer(t nav.Tile) nav.Tile {
	for {
		across := nav.Tile{X: t.X + cmp.Compare(int(s.at.X), t.X), Y: t.Y}
		down := nav.Tile{X: t.X, Y: t.Y + cmp.Compare(int(s.at.Y), t.Y)}
		switch {
		case across != t && s.floor.Open(across):
			t = across
		case down != t && s.floor.Open(down):
			t = down
		default:
			return t
		}
	}
}

// scanAside scans lines on both sides of the agent's own, while they are near enough to hold a better exit.
// Those at the map's rim are among them, since they may be all that is left of it.
func (s *exitSearch) scanAside(down bool, own, lines int) {
	for _, side := range [...]struct{ sign, most int }{{1, lines - 1 - own}, {-1, own}} {
		for aside := 0; aside < side.most && float32(aside) < s.cost; {
			aside = min(aside+1<<max(bits.Len(uint(aside))-2, 0), side.most)
			s.scan(down, side.sign*aside)
		}
	}
}

// scan considers the first floor each way along a row, or down a column, that is so far aside of the agent's.
func (s *exitSearch) scan(down bool, aside int) {
	width, height := s.floor.Grid().Size()
	from, line, length := int(s.at.X), int(s.at.Y)+aside, width
	if down {
		from, line, length = int(s.at.Y), int(s.at.X)+aside, height
	}
	tile := func(i int) nav.Tile {
		if down {
			return nav.Tile{X: line, Y: i}
		}
		return nav.Tile{X: i, Y: line}
	}
	run := func(i int) uint64 {
		if down {
			return s.floor.RunDown(tile(i))
		}
		return s.floor.Run(tile(i))
	}
	gap := float32(max(aside-1, -aside-1, 0))
	reach := 1 + int(sqrt(max(float32(s.cost*s.cost)-float32(gap*gap), 0)))
	for i := from; i <= min(from+reach, length-1); i += 64 {
		if open := run(i); open != 0 {
			s.consider(tile(i + bits.TrailingZeros64(open)))
			break
		}
	}
	for i := from - 1; i >= max(from-reach, 0); i -= 64 {
		if open := run(i - 63); open != 0 {
			s.consider(tile(i - bits.LeadingZeros64(open)))
			break
		}
	}
}

func (s *exitSearch) consider(t nav.Tile) {
	cost := clampTo(s.at, t.X, t.Y, 0).sub(s.at).length()
	from, to := Widen(s.at), Widen(clampTo(s.at, t.X, t.Y, minWallRadius))
	if cost < s.cost && (s.floor.Crosses(from, to, 0) || piercesThinWall(s.floor, from, to)) {
		cost += 2 * trapCost
	}
	if cost < s.cost && (isPocket(s.floor, t) || !hasRoom(s.floor, t, s.side) || s.cutOff(s.slot, t)) {
		cost += trapCost
	}
	if cost < s.cost {
		s.found, s.exit, s.cost = true, t, cost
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
