package passage

// tally counts the queues.
func (s *Signal) tally(now float64) {
	span, sum := now-s.countedAt, 0.0
	s.sight, s.tallied, s.countedAt = 0, true, now
	for i := range s.count {
		m := &s.mouths[i]
		m.crowd = float64(m.counted.Swap(0)) / (span * (1 << 16))
		s.sight, sum = max(s.sight, int(m.reach())+approach), sum+m.crowd
	}
	if sum > crowd {
		s.crowdedAt, s.contestedAt = now, now
	}
}

// review takes in what the walkers have said, and changes the lights. It reports whether the signal is still needed.
func (s *Signal) review(now float64) bool {
	if s.taken.Swap(false) {
		s.takenAt = now
	}
	if entered := s.entered.Swap(0); entered > 0 {
		s.lead, s.enteredAt = min(s.lead+float64(entered), s.quota), now
	}
	for i := range s.demands {
		s.demands[i].review(now)
	}
	for i := range s.count {
		s.mouths[i].first.review(now)
	}
	if now-s.countedAt >= countEvery {
		s.tally(now)
	}
	green, rival, age := s.demands[s.green].rank, s.demands[1-s.green].rank, now-s.changedAt
	if rival != 0 {
		s.contestedAt = now
	}
	switch {
	case age <= silence:
	case s.clearing && rival == 0:
		s.clearing = false
	case s.clearing && now-s.takenAt > silence:
		s.green, s.lead, s.clearing, s.changedAt = 1-s.green, -s.lead, false, now
	case !s.clearing && (rival > green || rival != 0 && rival == green && (age >= s.turn || s.lead >= s.quota)):
		s.clearing, s.changedAt = true, now
		if green == 0 { // nobody is on the way in
			s.changedAt -= silence
		}
	}
	return now-s.contestedAt <= s.turn+lingering
}

func (d *demand) review(now float64) {
	if rank := d.ranked.Swap(0); rank >= d.rank || now-d.wantedAt > silence {
		d.rank, d.wantedAt = rank, now
	}
}

// failed reports whether the lights are no help: for a long time nobody has got in, or there have been only a few to hold back.
func (s *Signal) failed(now float64) bool { return now-min(s.enteredAt, s.crowdedAt) > 3*s.turn }
