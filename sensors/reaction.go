package sensors

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso/internal/clock"
)

// reaction is news that has yet to sink in.
type reaction struct {
	Record
	due clock.Time
}

// NextReaction returns when [Scanner.Retain] will next have something to take in, or false if nothing waits.
func (m *memoryMachinery) NextReaction() (when float64, ok bool) {
	if !(*Memory)(m).reacts() || len(m.slow.waiting) == 0 {
		return 0, false
	}
	return slices.MinFunc(m.slow.waiting, func(a, b reaction) int { return cmp.Compare(a.due, b.due) }).due.Seconds(), true
}

// usualBacklog is how much of a backlog is set aside before it is needed.
const usualBacklog = 12

// backlog is how many reactions may wait: one for each agent in view, and as many others.
func (m *Memory) backlog() int { return 2 * int(m.room) }

func (m *Memory) findWaiting(who Entity, sense Sense) *Record {
	for i := range m.slow.waiting {
		if w := &m.slow.waiting[i]; w.is(who, sense) {
			return &w.Record
		}
	}
	return nil
}

// notice takes in news, now or after the reaction time. More of the same brings it up to date, and no later.
func (s *Scanner) notice(m *Memory, news *Record) {
	if !m.reacts() {
		s.admit(m, news)
		return
	}
	now := s.scene.now
	news.span = m.span
	if w := m.findWaiting(news.Who, news.Sense); w != nil {
		if !w.outdoes(news) {
			*w = *news
		}
		return
	}
	if len(m.slow.waiting) >= m.backlog() {
		weakest := 0
		for i := range m.slow.waiting {
			if m.slow.waiting[i].worth(now) < m.slow.waiting[weakest].worth(now) {
				weakest = i
			}
		}
		if m.slow.waiting[weakest].worth(now) > news.worth(now) {
			return
		}
		m.slow.waiting = slices.Delete(m.slow.waiting, weakest, weakest+1)
	}
	m.slow.waiting = append(m.slow.waiting, reaction{*news, clock.Seconds(now + m.slow.reaction)})
}

// react sets the reaction time, and takes in what is due. With no reaction time, all is.
func (s *Scanner) react(m *Memory, delay float64) {
	now := clock.Never
	m.delay().reaction = 0
	if delay > 0 {
		m.slow.reaction, now = delay, clock.Seconds(s.scene.now)
		m.slow.waiting = slices.Grow(m.slow.waiting, max(min(m.backlog(), usualBacklog)-len(m.slow.waiting), 0))
	}
	kept := m.slow.waiting[:0]
	for i := range m.slow.waiting {
		w := &m.slow.waiting[i]
		if w.due > now {
			kept = append(kept, *w)
			continue
		}
		w.InView = w.InView && s.scene.has(w.Who)
		before := m.inView
		s.admit(m, &w.Record)
		if m.inView > before {
			m.offerFocus(w.Who)
		} else if w.Sense == Seen && !w.InView { // it has come and gone
			s.note(&w.Record, Lost)
		}
	}
	m.slow.waiting = kept
}
