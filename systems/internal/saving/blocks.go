package saving

import (
	"slices"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// blockSize is how many slots a worker saves or restores at a time.
const blockSize = table.Grain

// block is the bytes of some agents, which a snapshot keeps apart until its bytes are wanted in one piece.
type block struct {
	bytes []byte
	coder wire.Coder
	_     [64]byte // keeps workers off each other's cache lines
}

// blocks codes the agents on the workers, in place of a Coder that would take them one after another.
type blocks struct {
	sv      *System
	list    []block // nil unless they are being coded
	at      int     // where they belong among the Coder's bytes
	reading bool
	batches []batch // by worker
	each    func(worker, lo, hi int)
}

func (b *blocks) code(c *wire.Coder) {
	b.at, b.reading = c.Offset(), c.Reading()
	b.sv.Pool.For(len(b.list), 1, b.each)
	for i := range b.list {
		if err := b.list[i].coder.Err(); err != nil {
			c.Fail(err)
		}
	}
}

func (b *blocks) codeEach(worker, lo, hi int) {
	for i := lo; i < hi; i++ {
		own := &b.list[i]
		own.coder = wire.Writer(own.bytes[:0])
		if b.reading {
			own.coder = wire.Reader(own.bytes)
		}
		b.sv.codeBlock(&own.coder, &b.batches[worker], i*blockSize)
		if !b.reading {
			own.bytes = own.coder.Bytes()
		}
	}
}

// pieces yields a snapshot's bytes in order.
func (s *Snapshot) pieces(yield func([]byte) bool) {
	if !yield(s.data[:s.split]) {
		return
	}
	for i := range s.blocks {
		if !yield(s.blocks[i].bytes) {
			return
		}
	}
	yield(s.data[s.split:])
}

// whole returns the snapshot with its bytes in one piece.
func (s *Snapshot) whole() *Snapshot {
	if len(s.blocks) == 0 {
		return s
	}
	joined := *s
	joined.data, joined.blocks, joined.split = slices.Concat(slices.Collect(s.pieces)...), nil, 0
	return &joined
}
