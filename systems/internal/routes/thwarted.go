package routes

import (
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// reviewEvery is the seconds between looks at a route that has found no way.
const reviewEvery = 0.25

// watched has a bit for each slot whose route may be thwarted. A bit too many changes no result, so it is not saved.
type watched []uint64

func (w watched) has(slot int) bool { return slot/64 < len(w) && w[slot/64]>>(slot%64)&1 != 0 }

func (w *watched) fit(slots int) {
	for 64*len(*w) < slots {
		*w = append(*w, 0)
	}
}

func (w *watched) addAll(slots int) {
	w.fit(slots)
	for i := range *w {
		(*w)[i] = math.MaxUint64
	}
}

// watch has a route reviewed, if it has found no way.
func (s *System) watch(slot int) {
	if s.Route(slot).Thwarted() {
		atomic.OrUint64(&s.watched[slot/64], 1<<(slot%64))
	}
}

// reviewThwarted looks at this frame's share of the routes that have found no way.
func (s *System) reviewThwarted() {
	s.watched.fit(len(s.IDs))
	turns := int(min(max(reviewEvery/s.Delta, 1), 1<<10))
	for i := s.Number % turns; i < len(s.watched); i += turns {
		for left := s.watched[i]; left != 0; left &= left - 1 {
			if slot := 64*i + bits.TrailingZeros64(left); slot >= len(s.IDs) || !s.review(slot, float64(float64(turns)*s.Delta)) {
				s.watched[i] &^= left & -left
			}
		}
	}
}

// review sets a waiting route going again if anything has changed that could give it a way, and reports whether
// the route is still thwarted.
func (s *System) review(slot int, seconds float64) bool {
	r := s.RouteOf(s.IDs[slot])
	if r == nil || !r.Thwarted() || s.Flags[slot]&table.Piloted != 0 {
		return false
	}
	if s.Flags[slot]&table.Walking != 0 { // it has yet to let go
		return true
	}
	waits, walker := r.Progress() == nav.Waiting, s.Describe(slot)
	if (!waits || s.othersStay(slot, r)) && r.Review(s.Grid, &walker, seconds) {
		return true
	}
	if waits {
		r.Retry()
		s.Flags[slot] |= table.Walking
	}
	return false
}

// othersStay reports whether a waiting route's target is still there, and whoever bars its way still does.
func (s *System) othersStay(slot int, r *route.Route) bool {
	if target := r.Target(); target != 0 {
		if !s.Alive(target) {
			return false
		}
		r.Retarget(s.Position[target.Slot()])
	}
	f := r.Failure()
	return f.Blocker == 0 || s.Alive(f.Blocker) && hidden.Of(s.Grid).Inner().TileAt(s.Position[f.Blocker.Slot()]) == f.Tile &&
		(f.Cause != nav.Blocked || s.StandsFirm(f.Blocker.Slot(), s.WeightOf(slot)))
}
