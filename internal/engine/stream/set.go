package stream

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
)

// Builders is how many streams can be under way: an ordinary one, and a thorough one, which may take much longer.
const Builders = 2

// In game seconds.
const (
	renewEvery = 0.5 // while its walkers are held up
	clearEvery = 1.5 // while they are not, but it knows of a queue
	lingering  = 1.5 // how long a shared stream outlasts its last walker, and a request counts towards a new one
	calmAfter  = 3   // how long none of them must have been, for them to do without the next stream
)

const (
	mostStreams = 1024
	usualPages  = 64
	// quorum is how many must be held up on one way before it gets a stream.
	quorum = 8
	// unrest is how many complaints between two renewals keep a shared stream from being calm. A walker makes about three.
	unrest = 10
	// unitsPerSecond is the most work that renewing one stream may take.
	unitsPerSecond = 500_000
)

// Set holds the streams of one grid. Only [Set.Get], [Set.Shared], [Set.Covers] and [Set.Calm] are safe for concurrent use, and [Set.Work] for
// different builders.
type Set struct {
	now      float64 // the game time, in seconds
	grid     *nav.Grid
	crowd    Crowd
	slots    []*Stream
	open     []*Stream // in the order in which they were opened
	shared   []*Stream // those of them that are
	serial   ID
	builders [Builders]builder
	demands  [1024]demand

	reserved int

	mu    sync.Mutex
	made  int // pages
	spare []*[area]Cell
}

// demand counts the requests for streams from one square of the map, to another or to any.
type demand struct {
	key uint64
	who uint64 // a bit for each who has asked
	at  float64
}

// Init readies a set, which must not be copied after that.
func (s *Set) Init(grid *nav.Grid, crowd Crowd) {
	s.grid, s.crowd = grid, crowd
	for i := range s.builders {
		s.builders[i].init(s, i)
	}
}

func (s *Set) addSlots(slots int) {
	for len(s.slots) < slots {
		s.slots = append(s.slots, &Stream{pages: make([]page, 0, usualPages)})
	}
}

// Reserve makes the memory for so many local streams, so that the jams of a scattered crowd allocate nothing.
func (s *Set) Reserve(streams int) {
	// An ordinary build for one walker loads up to 36 sheets, which cover its longestWay, and a crowd's loads a few more.
	sheets := min(48, len(s.builders[0].number))
	streams = min(streams, mostStreams)
	if streams <= s.reserved {
		return
	}
	slots := min(streams+16, mostStreams) // they are small, and a battle line has many jams for its numbers
	s.addSlots(slots)
	s.open = slices.Grow(s.open, slots)
	if s.reserved == 0 {
		s.builders[0].reserve(sheets)
		s.builders[1].reserve(min(sheets, 20)) // thorough builds are rare, and have no bound
		s.shared = slices.Grow(s.shared, 8)
		s.addCells(sheets)
	}
	s.addCells((streams - s.reserved) * 4)
	s.reserved = streams
}

func (s *Set) addCells(pages int) {
	block := make([][area]Cell, pages)
	s.spare = slices.Grow(s.spare, s.made+pages-len(s.spare))
	s.made += pages
	for i := range block {
		s.putCells(&block[i])
	}
}

// Get returns a stream, or nil if it has been closed.
func (s *Set) Get(id ID) *Stream {
	if slot := int(id % mostStreams); id != 0 && slot < len(s.slots) && s.slots[slot].id == id {
		return s.slots[slot]
	}
	return nil
}

// Shared returns the open streams of that scope.
func (s *Set) Shared() []*Stream { return s.shared }

// Calm reports whether none of a stream's walkers has been held up lately.
func (s *Set) Calm(st *Stream) bool { return s.now-st.slowedAt > calmAfter }

// Halted returns for how many seconds none of a stream's walkers has made headway.
func (s *Set) Halted(st *Stream) float64 { return s.now - st.movedAt }

// Request asks for a stream.
type Request struct {
	Kind
	From, Seed nav.Tile
	// Slack is how far from the Seed that of another stream may be, for it to do instead.
	Slack float64
}

// serves reports whether a stream that takes new walkers of a kind leads to a tile, or to within some distance of it.
func (s *Stream) serves(kind *Kind, t nav.Tile, slack float64) bool {
	if s.Kind != *kind || s.spent {
		return false
	}
	gap := geom.Vec{X: float64(s.seed.X - t.X), Y: float64(s.seed.Y - t.Y)}
	at := tilemath.Center(t)
	return kind.Target != 0 || gap.LenSq() <= slack*slack && kind.Layer.Clear(at, at.Add(gap), 0)
}

// Covers reports whether any shared stream of a kind that is not calm, to a place or to some target, has a way from a tile.
func (s *Set) Covers(kind Kind, target entity.ID, t nav.Tile) bool {
	return slices.ContainsFunc(s.shared, func(st *Stream) bool {
		return st.Near(t) && st.Layer == kind.Layer && st.Weight == kind.Weight &&
			(st.Target == 0 || st.Target == target) && !s.Calm(st) && st.At(t).Reached()
	})
}

// Ask counts a walker's request, and returns its stream if there is one, or if enough have asked for one to be opened.
func (s *Set) Ask(who uint64, r *Request) *Stream {
	like := s.open
	if r.Scope == Shared {
		like = s.shared
	}
	for _, st := range like {
		if st.serves(&r.Kind, r.Seed, r.Slack) {
			st.Tell(r.From, Slowed)
			return st
		}
	}
	if r.Scope == Shared && !s.quorate(who, r) || len(s.open) == mostStreams {
		return nil
	}
	slot := slices.IndexFunc(s.slots, func(st *Stream) bool { return st.id == 0 })
	if slot < 0 {
		slot = len(s.slots)
		s.addSlots(slot + 1)
	}
	s.serial = s.serial%(1<<16/mostStreams-1) + 1
	st := s.slots[slot]
	*st = Stream{Kind: r.Kind, id: s.serial*mostStreams + ID(slot), seed: r.Seed, pages: st.pages, slowedAt: s.now, countedAt: s.now, usedAt: s.now, movedAt: -math.MaxFloat32}
	st.Tell(r.From, Slowed)
	s.add(st)
	return st
}

func (s *Set) add(st *Stream) {
	s.open = append(s.open, st)
	if st.Scope == Shared {
		s.shared = append(s.shared, st)
	}
}

// Thronged counts a walker that is held up on a tile, and reports whether enough are for it to be worth asking for a shared stream.
func (s *Set) Thronged(who uint64, t nav.Tile) bool {
	return s.count(who, uint64(keyOf(t))|2).size() >= quorum/2
}

// quorate counts a request, and reports whether it makes up a quorum.
func (s *Set) quorate(who uint64, r *Request) bool {
	d := s.count(who, uint64(keyOf(r.From))<<32|uint64(keyOf(r.Seed))|1)
	if d.size() < quorum {
		return false
	}
	*d = demand{}
	return true
}

func (s *Set) count(who, key uint64) *demand {
	d := &s.demands[rng.Mix(key)%uint64(len(s.demands))]
	if d.key != key || s.now-d.at > lingering {
		*d = demand{key: key, at: s.now}
	}
	d.who |= 1 << (who % 64)
	return d
}

func (d *demand) size() int { return bits.OnesCount64(d.who) }

// Review takes in what the walkers have said by a game time, in seconds, and closes the streams that have none.
func (s *Set) Review(now float64) {
	s.now = now
	s.open = slices.DeleteFunc(s.open, func(st *Stream) bool {
		news := News(st.news.Swap(0))
		if news&used != 0 {
			st.usedAt = s.now
		}
		// A few who are slow now and then are no reason to go on renewing a crowd's stream.
		if complaints := st.complaints.Load(); complaints >= unrest || complaints > 0 && st.Scope != Shared {
			st.slowedAt = s.now
		}
		if s.now-st.countedAt >= renewEvery {
			st.complaints.Store(0)
			st.countedAt = s.now
		}
		if news&Moved != 0 {
			st.movedAt = s.now
		}
		if idle := s.now - st.usedAt; idle <= lingering && (st.Scope == Shared || idle <= lingering/2) {
			return false
		}
		s.close(st)
		return true
	})
}

func (s *Set) close(st *Stream) {
	if b := s.builderOf(st); b.stream == st {
		b.abandon()
	}
	s.dropPages(st)
	st.id, s.shared = 0, slices.DeleteFunc(s.shared, func(other *Stream) bool { return other == st })
}

func (s *Set) builderOf(st *Stream) *builder {
	if st.Scope == Thorough {
		return &s.builders[1]
	}
	return &s.builders[0]
}

// Begin gives an idle builder the stream that has been due the longest, and reports whether the builder has work.
func (s *Set) Begin(builder int) bool {
	b := &s.builders[builder]
	if b.stream != nil {
		return true
	}
	first := s.mostDue(b)
	if first == nil {
		return false
	}
	seed := first.seed
	if first.Target != 0 {
		seed = s.crowd.TileOf(first.Target, first.Layer)
	}
	if !first.Layer.Open(seed) {
		seed = first.seed
	}
	first.builtAt = s.now
	b.begin(first, seed)
	return true
}

// Due reports whether a builder would have work to begin.
func (s *Set) Due(builder int) bool { return s.mostDue(&s.builders[builder]) != nil }

func (s *Set) mostDue(b *builder) (first *Stream) {
	for _, st := range s.open {
		if s.builderOf(st) == b && s.due(st) && (first == nil || st.dueAt < first.dueAt) {
			first = st
		}
	}
	return first
}

func (s *Set) due(st *Stream) bool {
	needed := st.slowedAt >= st.builtAt || st.Target != 0 || st.wanted[len(compass)].Load() != 0 && !st.spent ||
		st.Scope == Shared && st.congested && s.now-st.builtAt >= clearEvery
	return !st.built || needed && s.now >= st.dueAt && st.usedAt >= st.builtAt
}

// Work has a builder that has begun spend about so many units, and reports whether it is done. Then call Finish.
func (s *Set) Work(builder, units int) (spent int, done bool) { return s.builders[builder].run(units) }

// Busy reports whether a builder has begun, and not finished.
func (s *Set) Busy(builder int) bool { return s.builders[builder].stream != nil }

// Finish puts a builder's work to use.
func (s *Set) Finish(builder int) {
	b := &s.builders[builder]
	pause := renewEvery
	if b.stream.Scope != Shared { // those who stand are slow to change
		pause = clearEvery
	}
	b.stream.dueAt = b.stream.builtAt + max(pause, float64(b.total)/unitsPerSecond)
	b.finish()
}

func (s *Set) newCells() *[area]Cell {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.spare) == 0 {
		s.addCells(max(16, s.made/2))
	}
	cells := s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	return cells
}

func (s *Set) putCells(cells *[area]Cell) { s.spare = append(s.spare, cells) }

func (s *Set) dropPages(st *Stream) {
	for _, p := range st.pages {
		s.putCells(p.cells)
	}
	st.pages = st.pages[:0]
}
