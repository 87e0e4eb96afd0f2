package sensors

import (
	"errors"
	"math"

	"github.com/noumiso/noumiso/internal/wire"
)

// Code saves or restores the memory.
func (m *Memory) Code(c *wire.Coder) {
	wire.Int(c, &m.room)
	wire.Int(c, &m.inView)
	wire.Singles(c, &m.span)
	n := c.Len(int(m.count))
	if n > maxRecords || m.room > maxRoom {
		c.Fail(errors.New("a saved memory has too many records"))
		return
	}
	if c.Reading() {
		m.makeRoom(n)
		m.count, m.oldest = int16(n), -math.MaxFloat32
	}
	wire.Plains(c, m.Records())
	used := m.reacts() || m.slow != nil && (m.slow.looked != 0 || m.slow.felt != 0 || len(m.slow.waiting)+len(m.slow.glimpses) > 0)
	c.Bool(&used)
	if used {
		m.delay().code(c)
	} else if c.Reading() {
		m.slow = nil
	}
}

func (s *slow) code(c *wire.Coder) {
	wire.Floats(c, &s.looked, &s.felt, &s.reaction)
	wire.Resize(c, &s.waiting)
	for i := range s.waiting {
		wire.Plain(c, &s.waiting[i].Record)
		wire.Int(c, &s.waiting[i].due)
	}
	wire.Resize(c, &s.glimpses)
	for i := range s.glimpses {
		s.glimpses[i].code(c)
	}
}
