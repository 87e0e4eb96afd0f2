package squads

import (
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/internal/rng"
)

// A squad's places and a convoy's spots are chosen whole. Once so much of a frame has gone on that, the next one waits.
const (
	arrangingSteps = 200_000 // about 1 ms
	planningUnits  = 200_000 // about 2 ms, for the squads' sites and again for the convoys
	// siteFrames is the longest that a squad waits for its turn to choose a site.
	siteFrames = 64
)

func (sq *System) renewAllowances() {
	sq.planner.Spent()
	sq.matcher.Steps, sq.fitter.Steps, sq.planned = 0, 0, 0
}

// arrangingWaits reports whether a squad must wait to share out its places, which is until its review at most.
func (sq *System) arrangingWaits(s *squad.State) bool {
	return sq.matcher.Steps+sq.fitter.Steps > arrangingSteps && !sq.reviews(s.Head)
}

func (sq *System) mayPlan() bool {
	sq.planned += sq.planner.Spent()
	return sq.planned < planningUnits
}

func (sq *System) siteWaits(s *squad.State) bool {
	// Heads' serial numbers are evenly spaced, and a spacing that divided the period would crowd them into a few frames.
	turn := s.Head.Serial() * rng.Golden / (1 << 64 / siteFrames)
	return !sq.mayPlan() && (uint64(sq.Number)+turn)%siteFrames != 0
}
