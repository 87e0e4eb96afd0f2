package blackboard

import (
	mathbits "math/bits"

	"github.com/noumiso/noumiso/internal/wire"
)

// Code saves or restores a linked board. It is for snapshots.
func (b *Board) Code(c *wire.Coder) {
	wire.Int(c, &b.changed)
	wire.Int(c, &b.watched)
	b.first.code(c)
	if b.fit(); b.rest != nil {
		b.rest.code(c)
	}
	if c.Reading() && b.wake != nil {
		b.flagDirty()
	}
}

func (r *rest) code(c *wire.Coder) {
	for i := range r.pages {
		r.pages[i].code(c)
	}
	for i := range r.lists {
		wire.Resize(c, &r.lists[i])
		for k := range r.lists[i] {
			c.Vec(&r.lists[i][k])
		}
	}
}

func (p *page) code(c *wire.Coder) {
	wire.Int(c, &p.set)
	wire.Int(c, &p.dirty)
	var used uint16
	for i, w := range &p.words {
		if w != 0 {
			used |= 1 << i
		}
	}
	wire.Int(c, &used)
	if c.Reading() {
		clear(p.words[:])
	}
	for ; used != 0; used &= used - 1 {
		c.Word(&p.words[mathbits.TrailingZeros16(used)])
	}
}
