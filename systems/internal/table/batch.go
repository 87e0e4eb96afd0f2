package table

import (
	"errors"

	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/wire"
)

// Batch is some agents that are saved or restored together, a column at a time.
type Batch struct {
	// Slots rise, and are all in one Grain. There is at least one.
	Slots []int32
	// These last through the Grain.
	Agents, Sensors Precedents

	flags [Grain]Flags // scratch
}

// Ahead returns the slot whose pooled state is worth prefetching while that at an index is coded.
func (b *Batch) Ahead(i int) int {
	const lead = 5
	return int(b.Slots[min(i+lead, len(b.Slots)-1)])
}

// Precedents is the last few agents whose settings were coded in full. Most have the same as one of those, which takes a byte.
type Precedents struct {
	slots [8]int32
	count int
}

// Find returns one more than the index of the first that is like an agent, or 0.
func (p *Precedents) Find(slot int, alike func(slot, other int) bool) uint8 {
	for i, other := range p.slots[:min(p.count, len(p.slots))] {
		if alike(slot, int(other)) {
			return uint8(i + 1)
		}
	}
	return 0
}

// Code takes what Find has returned to a writer. It returns the slot of the agent's precedent, or else -1 and makes it one.
func (p *Precedents) Code(c *wire.Coder, slot int, found uint8) int {
	wire.Plain(c, &found)
	if int(found) > min(p.count, len(p.slots)) {
		c.Fail(errors.New("a saved agent has the settings of nobody"))
	} else if found > 0 {
		return int(p.slots[found-1])
	}
	p.slots[p.count%len(p.slots)] = int32(slot)
	p.count++
	return -1
}

// CodeSparse codes a batch's part of a column that is mostly zero, as a list of the elements that are not.
func CodeSparse[T comparable](c *wire.Coder, b *Batch, column *paged.Column[T], code func(*wire.Coder, *T)) {
	var zero T
	if paged.Peek(column, int(b.Slots[0])) != nil {
		for i, slot := range b.Slots {
			switch v := paged.At(column, int(slot)); {
			case *v == zero:
			case c.Reading():
				*v = zero
			default:
				place := uint16(i + 1)
				wire.Plain(c, &place)
				code(c, v)
			}
		}
	}
	for {
		var place uint16
		wire.Plain(c, &place)
		if int(place) > len(b.Slots) {
			c.Fail(errors.New("some saved state is of no agent"))
		}
		if place == 0 || c.Err() != nil {
			return
		}
		code(c, paged.Open(column, int(b.Slots[place-1])))
	}
}
