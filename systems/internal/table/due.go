package table

import (
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/prefetch"
)

// CachedSlots is the most whose state stays near enough that fetching it ahead costs more than it saves.
const CachedSlots = 1 << 12

// ListDue writes to due the slots whose deadlines have come, and returns how many they are. The deadlines are those from
// the slot first on, and due has room for all of them.
func ListDue(due []int32, deadlines []clock.Time, first int, now clock.Time) (n int) {
	for i, at := range deadlines {
		due[n] = int32(first + i)
		n += int(uint64(at-now-1) >> 63) // without a branch, which could not be predicted
	}
	return n
}

// Fetch reads ahead the state of some agents' trees that lies anywhere: their boards, and their nodes' pooled memory.
func (m *Minds) Fetch(b *prefetch.Batch, slots []int32) {
	for _, slot := range slots {
		if c := m.Cursor(int(slot)); c != nil {
			c.AddTo(b)
			prefetch.AddValue(b, m.Board[slot])
		}
	}
	b.Read()
}
