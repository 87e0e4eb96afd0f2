package sensors

import (
	"cmp"
	"slices"
)

// Recall returns the record that matters most of those that a filter picks, or nil: the focus, then another in view,
// then that with the most importance times confidence. It is valid until the memory next changes.
func (m *Memory) Recall(f Filter, now float64) (best *Record) {
	records := m.Records()
	for i := range records {
		switch r := &records[i]; {
		case !f.Picks(r, now):
		case r.focused:
			return r
		case best == nil || r.worth(now) > best.worth(now):
			best = r
		}
	}
	return best
}

// Forget drops the records that a filter picks, and such news as has yet to sink in.
func (s *Scanner) Forget(m *Memory, f Filter, now float64) {
	f.Relation = cmp.Or(f.Relation, Anyone) // even those that Recall passes over
	if m.slow != nil {
		m.slow.waiting = slices.DeleteFunc(m.slow.waiting, func(w reaction) bool { return f.Picks(&w.Record, now) })
	}
	m.setRecords(slices.DeleteFunc(m.Records(), func(r Record) bool {
		if !f.Picks(&r, now) {
			return false
		}
		s.forget(m, &r)
		return true
	}))
}

// Outdone reports whether the memory holds something stronger that the same sense told at the same moment.
func (m *memoryMachinery) Outdone(news *Record) bool {
	records := (*Memory)(m).Records()
	for i := range records {
		if records[i].outdoes(news) {
			return true
		}
	}
	return false
}

func (r *Record) outdoes(news *Record) bool {
	return r.Time == news.Time && r.Sense == news.Sense && r.Strength > news.Strength
}
