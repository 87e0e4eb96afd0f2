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
func (m *Memory) NextReaction() (when float64, ok bool) {
	if !m.reacts || len(m.waiting) == 0 {
		return 0, false
	}
	return slices.MinFunc(m.waiting, func(a, b reaction) int { return cmp.Compare(a.due, b.due) }).due.Seconds(), true
}

// backlog is how many reactions may wait: one for each agent in view, and as many others.
func (m *Memory) backlog() int { return 2 * cap(m.records) }

func (m *Memory) findWaiting(who Entity, sense Sense) *Record {
	for i := range m.waiting {
		if w := &m.waiting[i]; w.is(who, sense) {
			return &w.Record
		}
	}
	return nil
}

// notice takes in news, now or after the reaction time. More of the same brings it up to date, and no later.
func (s *Scanner) notice(m *Memory, news *Record) {
	if !m.reacts {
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
	if len(m.waiting) >= m.backlog() {
		weakest := 0
		for i := range m.waiting {
			if m.waiting[i].worth(now) < m.waiting[weakest].worth(now) {
				weakest = i
			}
		}
		if m.waiting[weakest].worth(now) > news.worth(now) {
			return
		}
		m.waiting = slices.Delete(m.waiting, weakest, weakest+1)
	}
	m.waiting = append(m.waiting, reaction{*news, clock.Seconds(now + m.reaction)})
}

// react sets the reaction time, and takes in what is due. With no reaction time, all is.
func (s *Scanner) react(m *Memory, delay float64) {
	now := clock.Never
	if m.reaction, m.reacts = 0, delay > 0; m.reacts {
		m.reaction, now = delay, clock.Seconds(s.scene.now)
		m.waiting = slices.Grow(m.waiting, max(m.backlog()-len(m.waiting), 0))
	}
	kept := m.waiting[:0]
	for i := range m.waiting {
		w := &m.waiting[i]
		if w.due > now {
			kept = append(kept, *w)
			continue
		}
		before := m.inView
		if s.admit(m, &w.Record); m.inView > before {
			m.focus = cmp.Or(m.focus, w.Who)
		} else if w.Sense == Seen && !w.InView { // it has come and gone
			s.note(&w.Record, Lost)
		}
	}
	m.waiting = kept
}
