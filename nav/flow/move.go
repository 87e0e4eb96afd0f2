package flow

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/nav"
)

// followMove takes in a [nav.Grid.Move], if there has been one. Fields keep their costs, and [Cache.Work] repairs them as
// after an edit. One that has lost a goal, or has not been used for 60 frames, is evicted.
func (c *Cache) followMove() {
	bounds := c.grid.Bounds()
	if bounds == c.bounds {
		return
	}
	shift := c.grid.ToTiles(c.bounds.Min)
	by := nav.Tile{X: int(math.Round(shift.X)), Y: int(math.Round(shift.Y))}
	c.bounds = bounds
	m := move{by: by, across: c.across, down: c.count / c.across}
	width, height := c.grid.Size()
	c.across = (width + sectorSide - 1) / sectorSide
	c.count = c.across * ((height + sectorSide - 1) / sectorSide)
	for _, f := range slices.Concat(c.fields, c.blanks) {
		if c.clock-f.used.Load() > shortIdle || !f.goals.renumber(c.grid, by) {
			f.evict()
		}
		m.old = append(m.old[:0], f.sectors...)
		f.sectors, f.held = reuse.Zeroed(f.sectors, c.count), 0
		f.spreadAt = reuse.Zeroed(f.spreadAt, c.count)
		f.wanted.Store(0)
		if f.id != 0 {
			m.carry(f)
		}
	}
	for _, b := range m.blanks {
		b.reset()
	}
}

// renumber reports whether all of the goals are still on the grid. If not, it leaves them useless.
func (s *Goals) renumber(g *nav.Grid, by nav.Tile) bool {
	for i, p := range s.places {
		t := shifted(p.tile(), by)
		if !g.Contains(t) {
			return false
		}
		s.places[i] = placeOf(t)
	}
	return true
}

func shifted(t, by nav.Tile) nav.Tile { return nav.Tile{X: t.X + by.X, Y: t.Y + by.Y} }

// move carries fields over to a grid's new tiles.
type move struct {
	by              nav.Tile
	across, down    int       // the old grid's sectors
	old             []*sector // those of the field at hand
	changed, queued []place

	// blanks are fields with terrain but no costs, so that each layer is read only once.
	blanks []blank
}

type blank struct {
	*Field
	since uint64 // the version of the old grid that its fields have followed, so that they have the same terrain
	// same has, by sector, a bit for each half of a row that one of those has found to be unchanged.
	same []uint64
}

func (m *move) blankLike(f *Field) blank {
	if i := slices.IndexFunc(m.blanks, func(b blank) bool { return b.layer == f.layer && b.since == f.version }); i >= 0 {
		return m.blanks[i]
	}
	b := blank{&Field{cache: f.cache, layer: f.layer, sectors: make([]*sector, f.cache.count)}, f.version, make([]uint64, f.cache.count)}
	b.reset()
	m.blanks = append(m.blanks, b)
	return b
}

func (m *move) carry(f *Field) {
	b := m.blankLike(f)
	m.changed = m.changed[:0]
	for index := range f.sectors {
		m.carrySector(f, b, index)
	}
	for _, s := range m.old {
		if s != nil {
			f.cache.spare = append(f.cache.spare, s)
		}
	}
	m.requeue(f, &f.front)
	m.requeue(f, &f.doubts)
	for _, p := range m.changed {
		f.change(p, f.at(p), b.at(p))
	}
	for _, hop := range f.hops {
		if from := shifted(hop.From, m.by); f.cache.grid.Contains(from) {
			f.doubt(placeOf(from))
		}
	}
	f.hops, f.version = append(f.hops[:0], b.hops...), f.cache.grid.Version()
	f.doubtHops(f.hops, nil)
	f.review()
}

// carrySector fills a new sector from the old ones that overlap it, if the field held any, and lists the tiles whose
// terrain differs. Those keep the old for now.
func (m *move) carrySector(f *Field, b blank, index int) {
	corner := f.cache.corner(index)
	width, height := f.cache.grid.Size()
	across, down := min(sectorSide, width-corner.X), min(sectorSide, height-corner.Y)
	old, held := nav.Tile{X: corner.X - m.by.X, Y: corner.Y - m.by.Y}, 0
	for i := range 4 {
		if from, _ := m.run(shifted(old, nav.Tile{X: i % 2 * (across - 1), Y: i / 2 * (down - 1)}), 1); from != nil {
			held++
		}
	}
	if held == 0 {
		return
	}
	s, now := f.cache.newSector(), b.hold(index)
	f.sectors[index], f.held, f.spreadAt[index] = s, f.held+1, f.horizon
	if held < 4 || across*down < len(s) {
		*s = *now
	}
	for y := range down {
		for x := 0; x < across; {
			from, n := m.run(shifted(old, nav.Tile{X: x, Y: y}), across-x)
			copy(s[y*sectorSide+x:], from)
			if half := uint64(1) << (2*y + min(x, 1)); from != nil && b.same[index]&half == 0 && !m.list(placeOf(corner)+offset(x, y), from, now[y*sectorSide+x:]) {
				b.same[index] |= half
			}
			x += n
		}
	}
}

// list notes the cells along a row whose terrain differs from that of others, and reports whether there are any.
func (m *move) list(first place, cells, now []cell) (found bool) {
	for i := range cells {
		if cells[i].mayDiffer(&now[i]) {
			m.changed, found = append(m.changed, first+place(i)), true
		}
	}
	return found
}

// run returns how many tiles from an old one along its row, up to most, share its sector; and their cells, if it was held.
func (m *move) run(t nav.Tile, most int) (cells []cell, n int) {
	n = min(most, sectorSide-t.X&(sectorSide-1))
	if uint(t.X) < uint(m.across*sectorSide) && uint(t.Y) < uint(m.down*sectorSide) {
		if s := m.old[t.Y/sectorSide*m.across+t.X/sectorSide]; s != nil {
			cells = s[placeOf(t).inSector():][:n]
		}
	}
	return cells, n
}

// requeue gives a queue's tiles their new numbers. A free or void entry does no harm, since the cell's flag decides.
func (m *move) requeue(f *Field, q *queue) {
	places := m.queued[:0]
	keep := func(p place) {
		if t := shifted(p.tile(), m.by); f.cache.grid.Contains(t) {
			if c := f.at(placeOf(t)); c != nil && c.flags&q.flag != 0 {
				places = append(places, placeOf(t))
			}
		}
	}
	for _, e := range q.entries {
		keep(e.place)
	}
	for _, key := range q.far {
		keep(place(key))
	}
	slices.Sort(places)
	q.reset(q.flag)
	for _, p := range slices.Compact(places) {
		q.push(p, f.at(p).ring())
	}
	m.queued = places
}
