package passage

// book counts those who have entered towards the green mouth's lead.
func (s *Signal) book(now float64) {
	entered := float64(s.entered.Swap(0))
	if entered > 0 {
		s.enteredAt = now
	}
	for m := range s.count {
		if lead := &s.mouths[m].lead; m == s.green {
			*lead = min(*lead+entered, s.quota)
		} else {
			*lead = max(*lead-entered, -s.quota)
		}
	}
}

// review takes in what the walkers have said, and changes the lights. It reports whether the signal is still needed.
func (s *Signal) review(now float64) bool {
	if s.taken.Swap(false) {
		s.takenAt = now
	}
	for i := range s.count {
		m := &s.mouths[i]
		if rank := m.ranked.Swap(0); rank >= m.rank || now-m.wantedAt > silence {
			m.rank, m.wantedAt = rank, now
		}
	}
	if span := now - s.countedAt; span >= countEvery {
		s.sight, s.tallied = 0, true
		for m := range s.count {
			s.mouths[m].crowd = float64(s.mouths[m].counted.Swap(0)) / (span * (1 << 16))
			if s.mouths[m].crowded() {
				s.crowdedAt = now
			}
			s.sight = max(s.sight, int(s.mouths[m].reach())+approach)
		}
		s.countedAt = now
	}
	green, next := &s.mouths[s.green], s.next()
	rival, age := s.mouths[next].rank, now-s.changedAt
	if rival != 0 || green.crowded() {
		s.contestedAt = now
	}
	s.book(now)
	switch {
	case age <= silence:
	case s.clearing && rival == 0:
		s.clearing = false
	case s.clearing && now-s.takenAt > silence:
		s.green, s.clearing, s.changedAt = next, false, now
	case !s.clearing && (rival > green.rank || rival != 0 && rival == green.rank && (age >= s.turn || green.lead >= s.quota)):
		s.clearing, s.changedAt = true, now
		if green.rank == 0 { // nobody is on the way in
			s.changedAt -= silence
		}
	}
	return now-s.contestedAt <= s.turn+lingering
}

// failed reports whether the lights are no help: for a long time nobody has got in, or there have been only a few to hold back.
func (s *Signal) failed(now float64) bool { return now-min(s.enteredAt, s.crowdedAt) > 3*s.turn }

// next returns the mouth whose turn comes after the green one's: the first of those with the best right of way.
func (s *Signal) next() int {
	next := (s.green + 1) % s.count
	for i := 2; i < s.count; i++ {
		if m := (s.green + i) % s.count; s.mouths[m].rank > s.mouths[next].rank {
			next = m
		}
	}
	return next
}
