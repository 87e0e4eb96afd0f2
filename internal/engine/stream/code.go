package stream

import (
	"errors"
	"math"

	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

var errDamaged = errors.New("a saved stream is damaged")

// Code saves the set, or restores it after its grid. A stream's cells depend on where everyone stood, so they are saved whole.
func (s *Set) Code(c *wire.Coder) {
	if c.Reading() {
		s.closeAll()
	}
	c.Float(&s.now)
	wire.Int(c, &s.serial)
	for i := range s.demands {
		d := &s.demands[i]
		wire.Int(c, &d.key)
		if d.key == 0 {
			*d = demand{}
			continue
		}
		wire.Int(c, &d.who)
		c.Float(&d.at)
	}
	for i := range c.Len(len(s.open)) {
		if !c.Reading() {
			wire.Int(c, &s.open[i].id)
			s.codeStream(c, s.open[i])
		} else if c.Err() == nil {
			s.reopen(c)
		}
	}
	for i := range s.builders {
		s.builders[i].code(c)
	}
	if c.Reading() && c.Err() != nil {
		s.closeAll()
	}
}

func (s *Set) closeAll() {
	for _, st := range s.open {
		s.close(st)
	}
	s.open = s.open[:0]
}

// reopen reads a stream into the slot that its ID names.
func (s *Set) reopen(c *wire.Coder) {
	var id ID
	wire.Int(c, &id)
	s.addSlots(int(id%mostStreams) + 1)
	st := s.slots[id%mostStreams]
	if id == 0 || st.id != 0 {
		c.Fail(errDamaged)
		return
	}
	*st = Stream{id: id, pages: st.pages}
	s.codeStream(c, st)
	s.add(st)
}

func (s *Set) codeTile(c *wire.Coder, t *nav.Tile) {
	tilemath.Code(c, t)
	if !s.grid.Contains(*t) {
		c.Fail(errDamaged)
		*t = nav.Tile{}
	}
}

func (s *Set) codeStream(c *wire.Coder, st *Stream) {
	var mover nav.Mover
	if !c.Reading() {
		mover = st.Layer.Mover()
	}
	mover.Code(c)
	st.Layer = s.grid.Layer(mover)
	wire.Singles(c, &st.Weight.Radius)
	wire.Int(c, &st.Weight.Layers)
	wire.Int(c, &st.Weight.Team)
	wire.Int(c, &st.Weight.RightOfWay)
	wire.Int(c, &st.Target)
	wire.Int(c, &st.Scope)
	wire.Flags(c, &st.built, &st.spent, &st.congested)
	s.codeTile(c, &st.seed)
	wire.Floats(c, &st.usedAt, &st.slowedAt, &st.movedAt, &st.builtAt, &st.dueAt, &st.countedAt)
	news := st.news.Load()
	wire.Int(c, &news)
	st.news.Store(news)
	complaints := st.complaints.Load()
	wire.Int(c, &complaints)
	st.complaints.Store(complaints)
	for i := range st.wanted {
		wanted := st.wanted[i].Load()
		wire.Int(c, &wanted)
		st.wanted[i].Store(wanted)
	}
	for i := range c.Len(len(st.pages)) {
		if c.Err() != nil {
			return
		}
		if c.Reading() {
			st.pages = append(st.pages, page{cells: s.newCells()})
		}
		wire.Int(c, &st.pages[i].key)
		codeCells(c, st.pages[i].cells)
	}
}

func codeCells(c *wire.Coder, cells *[area]Cell) {
	var words [area / 2]uint64
	for i, cell := range cells {
		words[i/2] |= (uint64(uint8(cell.x)) | uint64(uint8(cell.y))<<8 | uint64(cell.steps)<<16 | uint64(cell.flags)<<24) << (i % 2 * 32)
	}
	c.Words(words[:])
	if !c.Reading() {
		return
	}
	for i := range cells {
		w := words[i/2] >> (i % 2 * 32)
		cells[i] = Cell{int8(w), int8(w >> 8), uint8(w >> 16), flags(w >> 24)}
	}
}

func (b *builder) code(c *wire.Coder) {
	var id ID
	if b.stream != nil {
		id = b.stream.id
	}
	wire.Int(c, &id)
	if id == 0 {
		return
	}
	if b.stream = b.set.Get(id); b.stream == nil || b.set.builderOf(b.stream) != b {
		b.stream = nil
		c.Fail(errDamaged)
		return
	}
	b.set.codeTile(c, &b.seed)
	wire.Resize(c, &b.wanted)
	for i := range b.wanted {
		b.set.codeTile(c, &b.wanted[i])
	}
	for _, n := range [...]*int{&b.lacking, &b.visited, &b.rounds, &b.total} {
		c.Int(n)
	}
	wire.Singles(c, &b.last, &b.end)
	c.Bool(&b.congested)
	b.codeSheets(c)
	wire.Ints(c, (*[]int64)(&b.front))
	wire.Ints(c, &b.held)
	if !c.Reading() {
		return
	}
	nodes := node(len(b.sheets) * area)
	for _, entry := range b.front {
		if node(entry) < area || node(entry) >= nodes {
			c.Fail(errDamaged)
		}
	}
	for _, n := range b.held {
		if n < area || n >= nodes {
			c.Fail(errDamaged)
		}
	}
}

func (b *builder) codeSheets(c *wire.Coder) {
	for i := range c.Len(len(b.sheets) - 1) {
		var corner nav.Tile
		if !c.Reading() {
			corner = tilemath.Unpack(b.sheets[i+1].key)
		}
		b.set.codeTile(c, &corner)
		if c.Reading() {
			if c.Err() != nil || b.number[b.square(corner)] != 0 {
				c.Fail(errDamaged)
				return
			}
			b.addSheet(keyOf(corner))
		}
		s := b.sheets[i+1]
		codeCells(c, s.cells)
		var words [area]uint64
		for j := range words {
			words[j] = uint64(math.Float32bits(s.time[j])) | uint64(math.Float32bits(s.cost[j]))<<32
		}
		c.Words(words[:])
		for j, w := range words {
			s.time[j], s.cost[j] = math.Float32frombits(uint32(w)), math.Float32frombits(uint32(w>>32))
		}
	}
}
