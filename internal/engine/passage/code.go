package passage

import (
	"errors"

	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Code saves or restores the set.
func (s *Set) Code(c *wire.Coder) {
	r := &s.request
	wire.Floats(c, &s.now, &r.Radius, &r.Speed)
	wire.Int(c, &r.Class)
	wire.Int(c, &r.Layers)
	tilemath.Code(c, &r.At)
	c.Int(&r.Side)
	for i := range s.refused {
		wire.Int(c, &s.refused[i].key)
		c.Float(&s.refused[i].until)
	}
	count := c.Len(len(s.open))
	sound := count <= mostSignals && r.Class < nav.MaxClasses && uint(r.Side) <= widest
	if c.Reading() {
		s.closeIf(func(*Signal) bool { return true })
		for range min(count, mostSignals) {
			s.open = append(s.open, s.blank())
		}
	}
	for _, signal := range s.open {
		sound = signal.code(c) && sound
	}
	if !c.Reading() {
		return
	}
	if !sound {
		c.Fail(errors.New("a saved passage is damaged"))
		s.request = Request{}
		s.closeIf(func(*Signal) bool { return true })
	}
	s.markAll()
}

// code reports whether the signal makes sense.
func (s *Signal) code(c *wire.Coder) bool {
	wire.Int(c, &s.class)
	wire.Int(c, &s.layers)
	c.Int(&s.count)
	c.Int(&s.green)
	c.Int(&s.sight)
	wire.Flags(c, &s.wide, &s.tallied, &s.clearing)
	tilemath.Code(c, &s.area.Min)
	tilemath.Code(c, &s.area.Max)
	wire.Floats(c, &s.quota, &s.turn, &s.changedAt, &s.enteredAt, &s.crowdedAt, &s.takenAt, &s.contestedAt, &s.countedAt)
	taken := s.taken.Load()
	c.Bool(&taken)
	s.taken.Store(taken)
	entered := s.entered.Load()
	wire.Int(c, &entered)
	s.entered.Store(entered)
	c.Float(&s.lead)
	for i := range s.demands {
		s.demands[i].code(c)
	}
	for i := range min(s.count, mostMouths) {
		m := &s.mouths[i]
		counted := m.counted.Load()
		wire.Floats(c, &m.at.X, &m.at.Y, &m.outward.X, &m.outward.Y, &m.crowd, &m.half)
		wire.Int(c, &counted)
		m.counted.Store(counted)
		m.first.code(c)
	}
	wire.Resize(c, &s.cells)
	for i := range s.cells {
		wire.Int(c, &s.cells[i].key)
		wire.Int(c, &s.cells[i].mouth)
		wire.Int(c, &s.cells[i].depth[0])
		wire.Int(c, &s.cells[i].depth[1])
	}
	return s.class < nav.MaxClasses && s.count > 1 && s.count <= mostMouths && uint(s.green) < 2 && s.sight <= farthest
}

func (d *demand) code(c *wire.Coder) {
	ranked := d.ranked.Load()
	wire.Int(c, &ranked)
	d.ranked.Store(ranked)
	wire.Int(c, &d.rank)
	c.Float(&d.wantedAt)
}
