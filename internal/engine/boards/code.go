package boards

import (
	"cmp"
	"errors"
	"math/bits"

	"github.com/noumiso/noumiso/internal/wire"
)

// Code saves or restores a linked board.
func Code(b *Board, c *wire.Coder) {
	wire.Plain(c, &b.masks)
	b.first.code(c)
	b.fit()
	more := b.rest != nil && b.rest.used()
	c.Bool(&more)
	if more {
		cmp.Or(b.rest, &rest{}).code(c)
	} else if c.Reading() && b.rest != nil {
		b.rest.clearFrom(0, 0)
	}
	if c.Reading() && b.wake != nil {
		b.flagDirty()
	}
}

// extent leaves out the empty pages and lists at the ends, so that declaring more keys changes no bytes.
func (r *rest) extent() (pages, lists int) {
	pages, lists = len(r.pages), len(r.lists)
	for pages > 0 && r.pages[pages-1].marks == (marks{}) {
		pages--
	}
	for lists > 0 && len(r.lists[lists-1]) == 0 {
		lists--
	}
	return pages, lists
}

func (r *rest) used() bool {
	pages, lists := r.extent()
	return pages+lists > 0
}

func (r *rest) clearFrom(page, list int) {
	clear(r.pages[page:])
	for i := list; i < len(r.lists); i++ {
		r.lists[i] = r.lists[i][:0]
	}
}

func (r *rest) code(c *wire.Coder) {
	pages, lists := r.extent()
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
		r.clearFrom(pages, lists)
	}
}

func (p *page) code(c *wire.Coder) {
	was := p.extent()
	wire.Plain(c, &p.marks)
	n := p.extent()
	c.Words(p.words[:n])
	if n < was {
		clear(p.words[n:was])
	}
}

// extent returns how many words may be other than zero. The last key that is set may take two.
func (p *page) extent() int { return min(bits.Len16(p.set)+1, pageWords) }
