package nav

import "slices"

// A search starts over for the first patientRestarts edits in its way, and then presses on through them.
// At lastRestart it runs to its end, so that nothing can come between.
const (
	patientRestarts = 2
	lastRestart     = 5
)

// heedEdits starts the search over if the grid has changed in a way that matters to it. It follows prepare.
func (s *Search) heedEdits() {
	// Without Partial, a search whose target is cut off has already ended.
	lost := s.request.Partial && s.phase != beginning && !s.connected(s.target)
	lost = lost || s.phase >= exploring && s.bySubgoals && (!s.hasSubgoals() || s.disturbed())
	if lost || s.disturbed() || s.misguided() {
		if lost || s.restarts < patientRestarts {
			s.restart()
		}
		s.doubtful = true
	}
	s.version, s.edited = s.layer.grid.Version(), false
}

// disturbed reports whether an edit may have changed something that the steps so far have read.
func (s *Search) disturbed() bool {
	l := s.layer
	if s.edited || s.phase == beginning || s.version == l.grid.Version() {
		return s.edited
	}
	if s.phase < exploring || s.target != s.request.To { // the choice of a stand-in depends on the whole grid
		return true
	}
	seen := Area{Tile{-s.seen[2], -s.seen[3]}, Tile{s.seen[0], s.seen[1]}}.widened(1)
	// A hop that starts in that area comes and goes with the tile at its far end.
	opened := func(near, far Tile) bool {
		return !seen.overlap(Area{near, near}).empty() && l.Changed(Area{far, far}, s.version)
	}
	return l.Changed(seen, s.version) || s.stepwise && slices.ContainsFunc(l.grid.links.list, func(link savedLink) bool {
		return opened(link.From, link.To) || opened(link.To, link.From)
	})
}

// misguided reports whether hops, however far off, have changed so that the search's estimates no longer hold.
func (s *Search) misguided() bool {
	return s.phase >= exploring && s.stepwise && s.guide.digest() != s.premise
}

func (s *Search) restart() {
	s.phase = beginning
	s.restarts++
}
