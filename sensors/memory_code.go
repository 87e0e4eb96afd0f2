package sensors

import (
	"errors"
	"math"

	"github.com/noumiso/noumiso/internal/wire"
)

// Code saves or restores the memory.
func (m *memoryMachinery) Code(c *wire.Coder) {
	memory := (*Memory)(m)
	wire.Int(c, &memory.room)
	wire.Int(c, &memory.inView)
	wire.Singles(c, &memory.span)
	n := c.Len(int(memory.count))
	if n > maxRecords || memory.room > maxRoom {
		memory.inView = 0
		c.Fail(errors.New("a saved memory has too many records"))
		return
	}
	if c.Reading() {
		memory.makeRoom(n)
		memory.count, memory.oldest = int16(n), -math.MaxFloat32
	}
	wire.Plains(c, memory.Records())
	if c.Reading() && !memory.startsInView() {
		memory.count, memory.inView = 0, 0
		c.Fail(errors.New("a saved memory miscounts those in view"))
	}
	used := memory.reacts() || memory.slow != nil && (memory.slow.looked != 0 || memory.slow.felt != 0 || len(memory.slow.waiting)+len(memory.slow.glimpses) > 0)
	c.Bool(&used)
	if used {
		memory.delay().code(c)
	} else if c.Reading() {
		memory.slow = nil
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
