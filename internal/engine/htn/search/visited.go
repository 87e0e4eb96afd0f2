package search

import "github.com/noumiso/noumiso/internal/rng"

// maxVisited bounds the memory of a very long search, which after that goes on without learning more.
const maxVisited = 1 << 22

// visited is a set of hashes. Each entry is stamped with its search, so emptying the set takes no time.
type visited struct {
	slots []visit
	stamp uint32
	count int
}

type visit struct {
	key   uint64
	stamp uint32
	depth int32
}

func (v *visited) reset() {
	v.stamp, v.count = v.stamp+1, 0
	if v.stamp == 0 {
		clear(v.slots)
		v.stamp = 1
	}
}

// add reports whether the key is new, or, if depth matters, has never been met at so small a one.
func (v *visited) add(key uint64, depth int32, matters bool) bool {
	if 2*v.count >= len(v.slots) && v.count < maxVisited {
		v.grow()
	}
	slot := v.find(key)
	if slot.stamp == v.stamp {
		again := matters && depth < slot.depth
		if again {
			slot.depth = depth
		}
		return again
	}
	if v.count < maxVisited {
		*slot, v.count = visit{key, v.stamp, depth}, v.count+1
	}
	return true
}

func (v *visited) find(key uint64) *visit {
	for i := rng.Mix(key); ; i++ {
		if slot := &v.slots[i&uint64(len(v.slots)-1)]; slot.stamp != v.stamp || slot.key == key {
			return slot
		}
	}
}

func (v *visited) grow() {
	old := v.slots
	v.slots = make([]visit, max(64, 2*len(old)))
	for _, slot := range old {
		if slot.stamp == v.stamp {
			*v.find(slot.key) = slot
		}
	}
}
