package sensors

import (
	"math"
	"slices"
	"unsafe"

	"github.com/noumiso/noumiso/internal/hidden"
)

const (
	// usualRoom holds a brawl: a dozen enemies in view, and a blow from each.
	usualRoom = 24
	maxRoom   = 1024
	// maxRecords is the most that a memory holds.
	maxRecords = maxRoom + maxRoom/2
)

// Retention describes how an agent's memory takes things in, and how much it keeps.
type Retention struct {
	// Records is how many it keeps, and so how many agents it sees at once, up to 1,024. Zero means 24.
	// When they are used up, the one with the least importance times confidence goes, but never one in view.
	// Those in view always leave room for half as many others, so that a crowd hides no blow.
	Records int
	// Span is how many seconds it keeps a record. Zero means 10.
	Span float64
	// Reaction is how many seconds anything newly sensed takes to reach the memory, the keys and the events. Zero means at
	// once.
	Reaction float64
}

// Memory is what one agent has sensed. The zero value has no room until [Scanner.Retain] is called.
type Memory struct {
	memoryView //lint:ignore U1000 hidden.Of reaches it

	// The records are borrowed from the scene while there are any. Their slice is taken apart to save room.
	first           *Record
	count, capacity int16

	// These let a look that finds nothing new read only the records in view, which come first.
	inView int16
	room   int16   // Retention.Records
	oldest float32 // no record out of view is older
	span   float32
	slow   *slow // nil until the agent has had a reaction time or a sense of touch, or has needed time to notice
}

// slow is what has yet to become a record, and the times that say what is news.
type slow struct {
	reaction float64
	waiting  []reaction
	looked   float64 // when the last look was
	felt     float64 // when touch was last tried
	glimpses []glimpse
}

// pending returns the slow part, to be read.
func (m *Memory) pending() slow {
	if m.slow == nil {
		return slow{}
	}
	return *m.slow
}

// delay returns the slow part, to be changed.
func (m *Memory) delay() *slow {
	if m.slow == nil {
		m.slow = new(slow)
	}
	return m.slow
}

func (m *Memory) reacts() bool { return m.slow != nil && m.slow.reaction > 0 }

// Records returns all that is remembered, in no useful order. The slice is valid until the memory next changes.
func (m *Memory) Records() []Record { return unsafe.Slice(m.first, m.capacity)[:m.count] }

// InView returns the records of those that the last look saw. It is valid for as long as [Memory.Records] is.
func (m *memoryMachinery) InView() []Record { return unsafe.Slice(m.first, m.capacity)[:m.inView] }

func (m *Memory) setRecords(records []Record) {
	m.first, m.count, m.capacity = unsafe.SliceData(records), int16(len(records)), int16(cap(records))
}

// makeRoom readies a memory that is being loaded for so many records. It may lose those that it has.
func (m *Memory) makeRoom(records int) {
	if records > int(m.capacity) {
		m.setRecords(make([]Record, 0, capacityFor(records)))
	}
}

// lowerOldest makes oldest no later than a time. It rounds down, which at worst checks the records' ages too soon.
func (m *Memory) lowerOldest(time float64) {
	if time >= float64(m.oldest) {
		return
	}
	m.oldest = float32(time)
	if float64(m.oldest) > time {
		m.oldest = math.Nextafter32(m.oldest, -math.MaxFloat32)
	}
}

// Focus returns the agent in view that has the viewer's attention: the nearest, though it stays with one until
// another is about 30% nearer. It returns nil if nobody is in view.
func (m *memoryMachinery) Focus() *Record {
	records := m.InView()
	for i := range records {
		if records[i].focused {
			return &records[i]
		}
	}
	return nil
}

// focus returns the agent of Focus, or nobody.
func (m *Memory) focus() Entity {
	if r := hidden.Of(m).Focus(); r != nil {
		return r.Who
	}
	return 0
}

// offerFocus gives the viewer's attention to an agent in view, unless another has it.
func (m *Memory) offerFocus(who Entity) {
	if r := m.findInView(who); r != nil && hidden.Of(m).Focus() == nil {
		r.focused = true
	}
}

func (m *Memory) findInView(who Entity) *Record {
	records := hidden.Of(m).InView()
	for i := range records {
		if records[i].Who == who {
			return &records[i]
		}
	}
	return nil
}

// Clear forgets everything, and reports no change.
func (m *Memory) Clear() {
	*m = Memory{first: m.first, capacity: m.capacity, span: m.span, room: m.room, slow: m.slow}
	if s := m.slow; s != nil {
		*s = slow{reaction: s.reaction, waiting: s.waiting[:0], glimpses: s.glimpses[:0]}
	}
}

// Retain sizes a memory, forgets what is too old by now, and takes in what has had time to sink in.
func (s *Scanner) Retain(m *Memory, r Retention) {
	room, span := usualRoom, float32(10)
	if r.Records > 0 {
		room = min(r.Records, maxRoom)
	}
	if r.Span > 0 {
		span = float32(min(max(r.Span, 1e-9), 1e30))
	}
	if span != m.span {
		m.span = span
		for i := range m.Records() {
			m.Records()[i].span = span
		}
	}
	m.room = int16(room)
	for m.count > m.limit(m.inView) || m.inView > m.room {
		i := s.weakest(m, m.inView > m.room)
		s.forget(m, &m.Records()[i])
		m.setRecords(slices.Delete(m.Records(), i, i+1))
	}
	if s.scene.now-float64(m.oldest) > float64(span) {
		s.expire(m)
	}
	s.scene.records.trim(m)
	if r.Reaction > 0 || m.reacts() {
		s.react(m, r.Reaction)
	}
}

func (s *Scanner) expire(m *Memory) {
	now, records := s.scene.now, m.Records()
	kept := records[:0]
	m.oldest = math.MaxFloat32
	m.lowerOldest(now)
	for i := range records {
		r := &records[i]
		if r.Age(now) > float64(r.span) {
			s.forget(m, r)
			continue
		}
		kept = append(kept, *r)
		if !r.InView {
			m.lowerOldest(r.Time)
		}
	}
	m.setRecords(kept)
	if len(kept) == 0 {
		s.scene.records.put(m)
	}
}

// limit returns how many records the memory may have while so many are in view.
func (m *Memory) limit(inView int16) int16 { return max(m.room, inView+(m.room+1)/2) }

func (m *Memory) find(who Entity, sense Sense) *Record {
	records := m.Records()
	for i := range records {
		if r := &records[i]; r.is(who, sense) {
			return r
		}
	}
	return nil
}

// admit stores news, if it is worth its place, and reports it either way.
func (s *Scanner) admit(m *Memory, news *Record) {
	inView := m.inView
	if news.InView {
		inView++
	}
	if inView > m.room {
		return // it could never be reported lost
	}
	news.span = m.span
	r := m.find(news.Who, news.Sense)
	known := r != nil
	if n := int(m.count); r == nil && m.room > 0 && m.count < m.limit(inView) {
		s.scene.records.fit(m, n+1)
		m.count++
		r = &m.Records()[n]
	} else if r == nil && n > 0 {
		weakest, now := &m.Records()[s.weakest(m, false)], s.scene.now
		if weakest.worth(now) <= news.worth(now) {
			s.forget(m, weakest)
			r = weakest
		}
	}
	switch {
	case r == nil, known && (r.InView || r.outdoes(news)):
	case news.InView:
		place := &m.Records()[m.inView]
		*r = *place
		*place = *news
		m.inView++
	default:
		*r = *news
		m.lowerOldest(news.Time)
	}
	s.note(news, Sensed)
}

// weakest returns the index of the record that is worth least of those in view, or of the others. The focus goes last.
func (s *Scanner) weakest(m *Memory, inView bool) (weakest int) {
	least, records := math.Inf(1), m.Records()
	for i := range records {
		r := &records[i]
		if worth := r.worth(s.scene.now); worth < least && !r.focused && r.InView == inView {
			weakest, least = i, worth
		}
	}
	return weakest
}

// lose reports a record in view as lost. The caller must move it behind the others, or drop it.
func (s *Scanner) lose(m *Memory, r *Record) {
	r.InView, m.inView = false, m.inView-1
	m.lowerOldest(r.Time)
	s.note(r, Lost)
}

// forget reports a record that the caller is about to drop.
func (s *Scanner) forget(m *Memory, r *Record) {
	if r.InView {
		s.lose(m, r)
	}
	s.note(r, Forgotten)
}
