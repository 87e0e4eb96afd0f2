package boards

import (
	"cmp"
	"errors"

	"github.com/noumiso/noumiso/internal/wire"
)

// Code saves or restores a linked board.
func Code(b *Board, c *wire.Coder) {
	wire.Int(c, &b.changed)
	wire.Int(c, &b.watched)
	b.first.code(c)
	b.fit()
	cmp.Or(b.rest, &rest{}).code(c)
	if c.Reading() && b.wake != nil {
		b.flagDirty()
	}
}

// code leaves out the empty pages and lists at the ends, so that declaring more keys changes no bytes.
func (r *rest) code(c *wire.Coder) {
	pages, lists := len(r.pages), len(r.lists)
	for !c.Reading() && pages > 0 && r.pages[pages-1].set|r.pages[pages-1].dirty|r.pages[pages-1].news == 0 {
		pages--
	}
	for !c.Reading() && lists > 0 && len(r.lists[lists-1]) == 0 {
		lists--
	}
	pages, lists = c.Len(pages), c.Len(lists)
	if pages > len(r.pages) || lists > len(r.lists) {
		c.Fail(errors.New("a saved blackboard does not fit its keys"))
		return
	}
	for i := range r.pages[:pages] {
		r.pages[i].code(c)
	}
	for i := range r.lists[:lists] {
		wire.Vecs(c, &r.lists[i])
	}
	if c.Reading() {
		clear(r.pages[pages:])
		for i := lists; i < len(r.lists); i++ {
			r.lists[i] = r.lists[i][:0]
		}
	}
}

func (p *page) code(c *wire.Coder) {
	wire.Int(c, &p.set)
	wire.Int(c, &p.dirty)
	wire.Int(c, &p.news)
	c.Words(p.words[:])
}
