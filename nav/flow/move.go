package flow

import (
	"slices"

	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/nav"
)

// Renumber follows a [nav.Grid.Move], given what [nav.Grid.ShiftTo] said of it. Fields keep their costs, and [Cache.Work]
// repairs them as after an edit. One that has lost a goal, or has not been used for 60 frames, is evicted.
func (c *Cache) Renumber(by nav.Tile) {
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
	for _, blank := range m.blanks {
		blank.reset()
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
	by           nav.Tile
	across, down int       // the old grid's sectors
	old          []*sector // those of the field at hand
	changed      []place

	// blanks are fields with terrain but no costs, so that each layer is read only once.
	blanks []*Field
}

func (m *move) blankLike(f *Field) *Field {
	if i := slices.IndexFunc(m.blanks, func(blank *Field) bool { return blank.layer == f.layer }); i >= 0 {
		return m.blanks[i]
	}
	blank := &Field{cache: f.cache, layer: f.layer, sectors: make([]*sector, f.cache.count)}
	blank.reset()
	m.blanks = append(m.blanks, blank)
	return blank
}

func (m *move) carry(f *Field) {
	blank := m.blankLike(f)
	m.changed = m.changed[:0]
	for index := range f.sectors {
		m.carrySector(f, blank, index)
	}
	for _, s := range m.old {
		if s != nil {
			f.cache.spare = append(f.cache.spare, s)
		}
	}
	m.requeue(f, &f.front)
	m.requeue(f, &f.doubts)
	for _, p := range m.changed {
		f.change(p, f.at(p), blank.at(p))
	}
	for _, hop := range f.hops {
		if from := shifted(hop.From, m.by); f.cache.grid.Contains(from) {
			f.doubt(placeOf(from))
		}
	}
	f.hops, f.version = append(f.hops[:0], blank.hops...), f.cache.grid.Version()
	f.doubtHops(f.hops, nil)
	f.review()
}

// carrySector fills a new sector from the old ones that overlap it, if the field held any, and lists the tiles whose
// terrain differs. Those keep the old for now.
func (m *move) carrySector(f, blank *Field, index int) {
	corner := f.cache.corner(index)
	width, height := f.cache.grid.Size()
	for y := range min(sectorSide, height-corner.Y) {
		for x, end := 0, min(sectorSide, width-corner.X); x < end; {
			from, n := m.run(nav.Tile{X: corner.X + x - m.by.X, Y: corner.Y + y - m.by.Y}, end-x)
			if from != nil {
				if f.sectors[index] == nil {
					f.sectors[index] = f.cache.newSector()
					*f.sectors[index] = *blank.hold(index)
					f.held, f.spreadAt[index] = f.held+1, f.horizon
				}
				to := f.sectors[index][y*sectorSide+x:][:len(from)]
				for i, c := range from {
					if c.mayDiffer(&to[i]) {
						m.changed = append(m.changed, placeOf(corner)+offset(x+i, y))
					}
				}
				copy(to, from)
			}
			x += n
		}
	}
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
	places := make([]place, 0, len(q.entries)+len(q.far))
	for _, e := range q.entries {
		places = append(places, e.place)
	}
	for _, key := range q.far {
		places = append(places, place(key))
	}
	slices.Sort(places)
	q.reset(q.flag)
	for _, p := range slices.Compact(places) {
		if t := shifted(p.tile(), m.by); f.cache.grid.Contains(t) {
			if c := f.at(placeOf(t)); c != nil && c.flags&q.flag != 0 {
				q.push(placeOf(t), c.ring())
			}
		}
	}
}
