package sensors

import (
	"math/bits"
	"slices"
	"sync"
	"unsafe"
)

// leastRecords is the smallest list that is lent. Agents that sense anything soon fill that many.
const leastRecords = 4

// block is how many lists are made at a time, at most. That many fill whole pages of the allocator's.
const block = 256

// mostReturned is how many lists can come back before that allocates, besides an eighth of all.
const mostReturned = 4096

func capacityFor(records int) int { return capacityOf(sizeClass(records)) }

// capacityOf gives 4, 6, 8, 12 and so on, since a full memory holds half as many again as it sees.
func capacityOf(class int) int { return (leastRecords + class%2*leastRecords/2) << (class / 2) }

func sizeClass(records int) int {
	class := 2 * bits.Len(uint(max(records, 1)-1)/leastRecords)
	if class > 0 && records <= capacityOf(class-1) {
		class--
	}
	return class
}

// recordPool lends memories their lists of records, so that an agent which has sensed nothing holds none.
type recordPool struct {
	mu      sync.Mutex
	classes [18]recordClass // by sizeClass, up to that of maxRecords
}

type recordClass struct {
	free []*Record // the first of each list
	made int
}

// fit gives a memory room for so many records.
func (p *recordPool) fit(m *Memory, records int) {
	if records > int(m.capacity) {
		p.exchange(m, records)
	}
}

// trim takes back the longer list that a memory has needed while many were in view.
func (p *recordPool) trim(m *Memory) {
	if m.capacity > leastRecords && m.inView <= m.room/4 && int(m.capacity) > capacityFor(int(max(m.room, m.count))) {
		p.exchange(m, int(max(m.room, m.count)))
	}
}

func (p *recordPool) exchange(m *Memory, records int) {
	p.mu.Lock()
	class := &p.classes[sizeClass(records)]
	if len(class.free) == 0 {
		class.stock(capacityFor(records), min(1+class.made/4, block))
	}
	list := unsafe.Slice(class.free[len(class.free)-1], capacityFor(records))[:0]
	class.free = class.free[:len(class.free)-1]
	p.mu.Unlock()
	list = append(list, m.Records()...)
	p.put(m)
	m.setRecords(list)
}

// put takes back a memory's list.
func (p *recordPool) put(m *Memory) {
	if m.capacity == 0 {
		return
	}
	p.mu.Lock()
	class := &p.classes[sizeClass(int(m.capacity))]
	class.free = append(class.free, unsafe.SliceData(m.Records()))
	p.mu.Unlock()
	m.setRecords(nil)
}

func (c *recordClass) stock(size, lists int) {
	c.made += lists
	c.free = slices.Grow(c.free, max(min(c.made, mostReturned+c.made/8)-len(c.free), 0))
	for rest := make([]Record, size*lists); len(rest) > 0; rest = rest[size:] {
		c.free = append(c.free, &rest[0])
	}
}

// Reserve sets aside lists of records for some of so many memories, so that a quiet crowd's first news allocates nothing.
// Call it between the uses of the scene's scanners.
func (s *sceneMachinery) Reserve(memories int) {
	for i := range 3 { // the sizes that most need
		class := &s.records.classes[i]
		if spare := min(memories, block>>(i/2)); len(class.free) < spare/2 && class.made < memories {
			class.stock(capacityOf(i), min(spare, memories-class.made))
		}
	}
}

// Release empties a memory, and takes back its list of records.
func (s *sceneMachinery) Release(m *Memory) {
	s.records.put(m)
	*m = Memory{}
}
