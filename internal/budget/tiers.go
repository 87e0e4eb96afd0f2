package budget

import "github.com/noumiso/noumiso/internal/entity"

// This file is for jobs of one kind whose lengths differ widely. Each range of lengths has a lane, so that a short job
// neither waits for a long one's seat nor shares its units.

// Tiered is for Jobs in such a lane.
type Tiered interface {
	// Blocked reports whether an agent's job would repeat the work of one that is under way. The queue then waits.
	Blocked(who entity.ID) bool
	// Outgrown is asked before a job that has stopped is delivered. It returns the lane in which that begins again, or nil.
	Outgrown(seat int, who entity.ID) *Lane
}

// NewFocusedLane is NewRareLane for long jobs, which finish sooner one after another than side by side. Only so many of the
// most urgent run at once. The other seats are for those that these have overtaken. Its share grows with age for only
// as many frames, so it gets what other lanes leave, but seldom more.
func (s *Scheduler) NewFocusedLane(jobs Jobs, focus int) *Lane {
	l := s.NewRareLane(jobs)
	l.focus = focus
	return l
}

// admits reports whether a request should take a seat now.
func (l *Lane) admits(r request) bool {
	if len(l.seated) >= l.focus && (len(l.seated) == Seats || !r.before(l.seated[l.focus-1].request)) {
		return false
	}
	return l.tiered == nil || !l.tiered.Blocked(r.who)
}

// refer passes a job that has outgrown the lane on to another, with the time that it has waited, and reports whether it has.
func (l *Lane) refer(j job) bool {
	next := l.tiered.Outgrown(j.seat, j.who)
	if next != nil {
		next.enqueue(j.request)
	}
	return next != nil
}

// Prune frees the seats of jobs that are no longer wanted, as Serve does first.
func (l *Lane) Prune() {
	l.release(func(j job) bool { return !l.jobs.Wanted(j.seat, j.who) })
}

// Overtake has the lane's next Serve draw on three quarters of the share of a lane of longer jobs, if both have work.
// It returns the units that it has moved, for [Lane.Repay].
func (l *Lane) Overtake(longer *Lane) (units int) {
	if l.Backlog() > 0 && longer.Backlog() > 0 {
		units = longer.held / 4 * 3
	}
	longer.held, l.held = longer.held-units, l.held+units
	return units
}

// Repay gives a lane that has been overtaken its units back, as far as they are left.
func (l *Lane) Repay(units int) {
	units = min(units, max(l.scheduler.left, 0))
	l.held, l.scheduler.left = l.held+units, l.scheduler.left-units
}
