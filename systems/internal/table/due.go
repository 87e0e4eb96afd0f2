package table

import (
	"runtime"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/prefetch"
)

// CachedSlots is the most whose state stays near enough that fetching it ahead costs more than it saves.
const CachedSlots = 1 << 12

// ListDue writes to due the slots whose deadlines have come, and returns how many they are. The deadlines are those from
// the slot first on, and due has room for all of them.
func ListDue(due []int32, deadlines []clock.Time, first int, now clock.Time) (n int) {
	i, late := 0, now+1
	for ; i+8 <= len(deadlines); i += 8 {
		d := (*[8]clock.Time)(deadlines[i:])
		if (d[0]-late)|(d[1]-late)|(d[2]-late)|(d[3]-late)|(d[4]-late)|(d[5]-late)|(d[6]-late)|(d[7]-late) < 0 { // most have none
			n += listEach(due[n:], d[:], first+i, late)
		}
	}
	return n + listEach(due[n:], deadlines[i:], first+i, late)
}

func listEach(due []int32, deadlines []clock.Time, first int, late clock.Time) (n int) {
	for i, at := range deadlines {
		due[n] = int32(first + i)
		n += int(uint64(at-late) >> 63) // without a branch, which could not be predicted
	}
	return n
}

// Fetch reads ahead the state of some agents' trees that lies anywhere: their boards, and their nodes' pooled memory.
func (m *Minds) Fetch(slots []int32) {
	var sum byte
	for _, slot := range slots {
		if c := m.Cursor(int(slot)); c != nil {
			sum += c.Fetch() + prefetch.Load(m.Board[slot])
		}
	}
	runtime.KeepAlive(sum)
}
