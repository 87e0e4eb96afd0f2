package interp

import "github.com/noumiso/noumiso/internal/engine/saved"

// EachOutline visits the newest version of each tree that the cursor may run: its own, the fillings of its slots, and
// the guests of those.
func (c *Cursor) EachOutline(visit func(*saved.Compiled)) {
	if c.version != nil {
		c.version.tree.eachOutline(visit)
	}
	if c.slots != nil {
		for _, f := range c.slots.fillings {
			f.tree.eachOutline(visit)
		}
	}
}

func (t *Tree) eachOutline(visit func(*saved.Compiled)) {
	v := t.current()
	visit(v.saved())
	for _, guest := range v.guests {
		for i := 0; guest(i) != nil; i++ {
			visit(guest(i).current().saved())
		}
	}
}
