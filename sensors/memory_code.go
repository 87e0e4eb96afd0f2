package sensors

import (
	"errors"
	"math"

	"github.com/noumiso/noumiso/internal/wire"
)

// Code saves or restores the memory.
func (own *memoryMachinery) Code(c *wire.Coder) {
	m := (*Memory)(own)
	wire.Int(c, &m.room)
	wire.Int(c, &m.inView)
	wire.Singles(c, &m.span)
	n := c.Len(int(m.count))
	if n > maxRecords || m.room > maxRoom {
		m.inView = 0
		c.Fail(errors.New("a saved memory has too many records"))
		return
	}
	if c.Reading() {
		m.makeRoom(n)
		m.count, m.oldest = int16(n), -math.MaxFloat32
	}
	wire.Plains(c, m.Records())
	if c.Reading() && !m.startsInView() {
		m.count, m.inView = 0, 0
		c.Fail(errors.New("a saved memory miscounts those in view"))
	}
	used := m.reacts() || m.slow != nil && (m.slow.looked != 0 || m.slow.felt != 0 || len(m.slow.waiting)+len(m.slow.glimpses) > 0)
	c.Bool(&used)
	if used {
		m.delay().code(c)
	} else if c.Reading() {
		m.slow = nil
	}
}

// startsInView reports whether just the first inView records are in view.
func (m *Memory) startsInView() bool {
	records := m.Records()
	for i := range records {
		if records[i].InView != (i < int(m.inView)) {
			return false
		}
	}
	return m.inView >= 0 && m.inView <= m.count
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
