package flow

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

const (
	// defaultMemory is a cache's cap unless it is given another. A whole field takes 8 bytes a tile.
	defaultMemory = 64 << 20
	// maxFields is how many fields a cache holds, however small they are.
	maxFields = 256

	fieldBytes = 5 << 10 // besides its sectors
	longIdle   = 600     // frames after which a new field would rather reuse a field's memory than take more
	shortIdle  = 60      // frames after which a field is no longer worth repairing
)

// ID names a field of one cache, and none of the next 16 million. Zero is no field.
type ID uint32

// Cache builds, repairs and shares the fields of one grid. Only [Cache.Field] and [Cache.Use] are
// safe for concurrent use.
type Cache struct {
	grid          *nav.Grid
	bounds        geom.Rect // of the grid, as the fields number its tiles
	memory        int
	across, count int // sectors

	fields []*Field
	serial ID
	clock  int64
	turn   int // the slot that has had the last share of a budget

	work   int
	spare  []*sector
	blanks []*Field // made ahead of need
	areas  []nav.Area
	goals  Goals
	rim    []place
	costs  [sectorSide * sectorSide]uint32
	marks  []uint16
}

// NewCache returns an empty cache whose fields take about so many bytes at most. Zero or less means 64 MiB.
func NewCache(g *nav.Grid, memory int) *Cache {
	if memory <= 0 {
		memory = defaultMemory
	}
	width, height := g.Size()
	across := (width + sectorSide - 1) / sectorSide
	return &Cache{
		grid: g, bounds: g.Bounds(), memory: memory, across: across, count: across * ((height + sectorSide - 1) / sectorSide),
		fields: make([]*Field, 0, maxFields), areas: make([]nav.Area, 0, 64),
	}
}

// Find returns the field for a mover and some goals, or zero if the cache has none.
func (c *Cache) Find(m nav.Mover, goals *Goals) ID {
	layer := c.grid.Layer(m)
	for _, f := range c.fields {
		if f.id != 0 && f.layer == layer && f.goals.equal(goals) {
			return f.id
		}
	}
	return 0
}

// Open is like [Cache.Find], but starts the field if there is none. That builds nothing yet.
// It counts as using the field. Past 256 fields, it evicts the one that was used least recently.
func (c *Cache) Open(m nav.Mover, goals *Goals) ID {
	if f := c.Use(c.Find(m, goals)); f != nil {
		return f.id
	}
	slot := c.vacancy()
	f := c.fields[slot]
	c.serial = c.serial%(1<<32/maxFields-1) + 1
	f.id = c.serial*maxFields + ID(slot)
	f.used.Store(c.clock)
	f.wanted.Store(0)
	f.assign(m, goals)
	return f.id
}

func (f *Field) assign(m nav.Mover, goals *Goals) {
	f.layer, f.goals.places = f.cache.grid.Layer(m), append(f.goals.places[:0], goals.places...)
	f.reset()
}

func (c *Cache) vacancy() int {
	oldest := 0
	for slot, f := range c.fields {
		if f.id == 0 {
			return slot
		}
		if f.used.Load() < c.fields[oldest].used.Load() {
			oldest = slot
		}
	}
	if n := len(c.fields); n == maxFields || n > 0 && c.clock-c.fields[oldest].used.Load() > longIdle {
		return oldest
	}
	c.addSlot()
	return len(c.fields) - 1
}

func (c *Cache) addSlot() {
	c.Reserve(len(c.fields) + 1)
	last := len(c.blanks) - 1
	c.fields, c.blanks = append(c.fields, c.blanks[last]), c.blanks[:last]
}

// Reserve makes the memory for so many fields, each to one goal and about 40 tiles out, which is some 90 KB apiece.
// Beyond that the cache allocates whenever it reaches a new peak.
func (c *Cache) Reserve(fields int) {
	const sectors, rim = 9, 1024
	for len(c.fields)+len(c.blanks) < min(fields, maxFields) {
		f := &Field{cache: c, sectors: make([]*sector, c.count), spreadAt: make([]uint32, c.count), goals: Goals{make([]place, 0, 1)}}
		f.front.reserve(rim)
		f.doubts.reserve(rim / 4)
		c.blanks = append(c.blanks, f)
		for range min(sectors, c.count) {
			c.spare = append(c.spare, new(sector))
		}
	}
}

// Field returns a field, or nil if it has been evicted. The pointer is good until the next Open or Trim.
func (c *Cache) Field(id ID) *Field {
	slot := int(id % maxFields)
	if id == 0 || slot >= len(c.fields) || c.fields[slot].id != id {
		return nil
	}
	return c.fields[slot]
}

// Use is like [Cache.Field], but counts the field as used in this frame, which puts off its eviction.
func (c *Cache) Use(id ID) *Field {
	f := c.Field(id)
	if f != nil && f.used.Load() != c.clock {
		f.used.Store(c.clock)
	}
	return f
}

// Update takes in the grid's edits, in time proportional to their area. [Cache.Work] does the repairs.
// After a [nav.Grid.Move], call it before anything else. It then evicts the fields that have lost a goal.
func (c *Cache) Update() {
	c.followMove()
	for _, f := range c.fields {
		if f.id != 0 {
			f.follow()
		}
	}
}

// Busy reports whether [Cache.Work] has work to do.
func (c *Cache) Busy() bool {
	for _, f := range c.fields {
		if f.busy() {
			return true
		}
	}
	return false
}

func (f *Field) busy() bool {
	if f.id == 0 || f.sure == endless {
		return false
	}
	wanted := f.wanted.Load()
	return f.mending || wanted != 0 && !f.covers(f.at(place(wanted)))
}

// Work repairs the fields, and extends them to the tiles that have been wanted in this frame, until that is done or
// it has spent budget. It returns the work units spent, of about 10 ns each.
// Fields take turns. It overshoots by less than one ring: the tiles whose costs have the same whole part.
func (c *Cache) Work(budget int) (spent int) {
	c.Update()
	c.work = 0
	for range c.fields {
		if c.work >= budget {
			break
		}
		c.turn = (c.turn + 1) % len(c.fields)
		for f := c.fields[c.turn]; c.work < budget && f.busy(); {
			f.advance()
		}
	}
	return c.work
}

// Trim ends a frame. It evicts the fields that were used least recently until the rest are within the memory cap,
// even if they are in use. It also evicts those that need repair and have not been used for 60 frames.
func (c *Cache) Trim() {
	for _, f := range c.fields {
		f.wanted.Store(0)
		if f.mending && c.clock-f.used.Load() > shortIdle {
			f.evict()
		}
	}
	for c.Bytes() > c.memory {
		var oldest *Field
		for _, f := range c.fields {
			if f.id != 0 && (oldest == nil || f.used.Load() < oldest.used.Load()) {
				oldest = f
			}
		}
		oldest.evict()
	}
	c.clock++
}

func (f *Field) evict() {
	if f.id != 0 {
		f.reset()
		f.id = 0
	}
}

// Bytes returns the memory that counts against the cap.
func (c *Cache) Bytes() (bytes int) {
	for _, f := range c.fields {
		if f.id != 0 {
			bytes += fieldBytes + 8*c.count + sectorBytes*f.held
		}
	}
	return bytes
}
