package sideview

import "github.com/noumiso/noumiso/internal/wire"

// Misses counts how often a body has missed a few leaps, most recent first, so that its searches prefer others.
type Misses [4]miss

type miss struct {
	from, to node
	count    uint8
}

// Latest returns how often the last leap to be missed has been.
func (m *Misses) Latest() int { return int(m[0].count) }

func (m *Misses) index(l *Leg) int {
	for i := range m {
		if m[i].count > 0 && m[i].from == l.from && m[i].to == l.to {
			return i
		}
	}
	return -1
}

// of returns how often a leap has been missed.
func (m *Misses) of(l *Leg) int {
	if m[0].count > 0 {
		if i := m.index(l); i >= 0 {
			return int(m[i].count)
		}
	}
	return 0
}

func (m *Misses) note(l *Leg) {
	i, count := m.index(l), uint8(1)
	if i >= 0 {
		count += min(m[i].count, 254)
	} else {
		i = len(m) - 1
	}
	copy(m[1:i+1], m[:i])
	m[0] = miss{l.from, l.to, count}
}

func (m *Misses) forgive(l *Leg) {
	if i := m.index(l); i >= 0 {
		copy(m[i:], m[i+1:])
		m[len(m)-1] = miss{}
	}
}

func (m *Misses) code(c *wire.Coder) {
	for i := range m {
		wire.Int(c, &m[i].count)
		if m[i].count == 0 {
			clear(m[i:])
			return
		}
		m[i].from.code(c)
		m[i].to.code(c)
	}
}
