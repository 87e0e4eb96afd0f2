package plan

import (
	"github.com/noumiso/noumiso/internal/bitset"
	"github.com/noumiso/noumiso/internal/clock"
)

// Scheduler finds the shortest schedule of a plan, by branch and bound.
//
// It places steps in the order of their starts, each as early as it can be. Every schedule that cannot be shifted
// earlier is one of those, and since time never goes back, a resource is no more than the time at which each of its
// units is next free. It starts from the written order, and leaves that only for a schedule that is shorter.
type Scheduler struct {
	plan   *Plan
	jobs   []job
	links  []int32 // the jobs' lists
	pools  []pool  // the first is the agents
	free   []clock.Time
	placed []placing
	saved  []savedUnit
	owners []int32 // by entry: the agent that has a solo method, or -1

	hasSolo bool
	tried   option // the last that was tried at the current depth
	best    clock.Time
	floor   clock.Time // no schedule is shorter
	limit   int
	direct  bitset.Set
}

// job is a step.
type job struct {
	after, uses    span // of the links: the jobs that it waits for, and its pools other than the agents
	seconds, tail  clock.Time
	start          clock.Time
	agent, solo    int32
	done, attended bool
}

type span struct{ from, to int32 }

// pool is a resource: a span of units, and the work that is yet to be placed on them.
type pool struct {
	span
	resource int32
	left     clock.Time
}

// option is a way to place a job. Options are tried in ascending order.
type option struct {
	start, tail clock.Time
	job, agent  int32
}

var noOption = option{start: -1}

func (o option) before(p option) bool {
	switch {
	case o.start != p.start:
		return o.start < p.start
	case o.tail != p.tail:
		return o.tail > p.tail
	case o.job != p.job:
		return o.job < p.job
	}
	return o.agent < p.agent
}

type placing struct {
	option
	reach  clock.Time // the placed jobs, with all that must follow them, end no sooner
	saved  int32
	claims bool // it is the first of its solo method
}

type savedUnit struct {
	unit int32
	free clock.Time
}

func (s *Scheduler) list(l span) []int32 { return s.links[l.from:l.to] }

// charge changes the work that is left for a job's pools.
func (s *Scheduler) charge(j *job, by clock.Time) {
	if j.attended {
		s.pools[0].left += by
	}
	for _, p := range s.list(j.uses) {
		s.pools[p].left += by
	}
}

func (s *Scheduler) last() placing {
	if len(s.placed) == 0 {
		return placing{option: option{job: -1}}
	}
	return s.placed[len(s.placed)-1]
}

// soonest returns the unit of a pool that is free first.
func (s *Scheduler) soonest(p int32) int32 {
	best := s.pools[p].from
	for unit := best + 1; unit < s.pools[p].to; unit++ {
		if s.free[unit] < s.free[best] {
			best = unit
		}
	}
	return best
}

// ready returns when a job could start, were an agent free, and the agent of the job that it waits for longest.
// It is false while one of those is not placed.
func (s *Scheduler) ready(j *job) (start clock.Time, agent int32, ok bool) {
	for _, k := range s.list(j.after) {
		if other := &s.jobs[k]; !other.done {
			return 0, 0, false
		} else if end := other.start + other.seconds; end >= start {
			start, agent = end, other.agent
		}
	}
	for _, p := range s.list(j.uses) {
		start = max(start, s.free[s.soonest(p)])
	}
	if n := len(s.placed); n > 0 {
		start = max(start, s.placed[n-1].start)
	}
	return start, agent, true
}

// with returns the option of giving a job to an agent.
func (s *Scheduler) with(i, agent int32, ready clock.Time) option {
	if s.jobs[i].attended {
		ready = max(ready, s.free[agent])
	}
	return option{ready, s.jobs[i].tail, i, agent}
}

// earliest returns the first option for a job, or noOption. It stays with the agent who has led up to it, if that
// loses no time.
func (s *Scheduler) earliest(i int32) option {
	j := &s.jobs[i]
	ready, agent, ok := s.ready(j)
	switch {
	case !ok:
		return noOption
	case j.solo >= 0 && s.owners[j.solo] >= 0:
		agent = s.owners[j.solo]
	case j.attended && s.free[agent] > max(ready, s.free[s.soonest(0)]):
		agent = s.soonest(0)
	}
	return s.with(i, agent, ready)
}

func (s *Scheduler) place(o option) {
	j := &s.jobs[o.job]
	p := placing{o, max(s.last().reach, o.start+o.tail), int32(len(s.saved)), j.solo >= 0 && s.owners[j.solo] < 0}
	j.done, j.start, j.agent = true, o.start, o.agent
	hold := func(unit int32) {
		s.saved = append(s.saved, savedUnit{unit, s.free[unit]})
		s.free[unit] = o.start + j.seconds
	}
	if j.attended {
		hold(o.agent)
	}
	for _, pool := range s.list(j.uses) {
		hold(s.soonest(pool))
	}
	if p.claims {
		s.owners[j.solo] = o.agent
	}
	s.charge(j, -j.seconds)
	s.placed = append(s.placed, p)
}

func (s *Scheduler) unplace() {
	p := s.last()
	j := &s.jobs[p.job]
	for _, u := range s.saved[p.saved:] {
		s.free[u.unit] = u.free
	}
	if p.claims {
		s.owners[j.solo] = -1
	}
	s.charge(j, j.seconds)
	j.done, s.tried, s.saved, s.placed = false, p.option, s.saved[:p.saved], s.placed[:len(s.placed)-1]
}

// keep writes a complete schedule to the plan.
func (s *Scheduler) keep() {
	s.best = s.last().reach
	for i, j := range s.jobs {
		s.plan.steps[i].Start, s.plan.steps[i].Agent = j.start, j.agent
	}
}

// bound returns a time before which no schedule that starts as placed can end.
func (s *Scheduler) bound() clock.Time {
	last := s.last()
	bound := last.reach
	for i := range s.jobs {
		if j := &s.jobs[i]; !j.done {
			bound = max(bound, last.start+j.tail)
		}
	}
	for _, p := range s.pools {
		total, units := p.left, clock.Time(p.to-p.from)
		for _, free := range s.free[p.from:p.to] {
			total += max(free, last.start)
		}
		bound = max(bound, (total+units-1)/units)
	}
	return bound
}

// next returns the option after the one last tried, or noOption.
func (s *Scheduler) next() option {
	best, last := noOption, s.last()
	// Jobs that start together may be placed in any order, so one order is enough; but one that takes no time can make
	// room for another.
	together := last.job >= 0 && s.jobs[last.job].seconds > 0
	consider := func(o option) {
		repeated := together && o.start == last.start && o.before(last.option) && s.jobs[o.job].seconds > 0
		if s.tried.before(o) && !repeated && (best == noOption || o.before(best)) {
			best = o
		}
	}
	for i := range int32(len(s.jobs)) {
		j := &s.jobs[i]
		if j.done {
			continue
		}
		o := s.earliest(i)
		if o == noOption {
			continue
		}
		if !s.hasSolo || j.solo < 0 && !j.attended || j.solo >= 0 && s.owners[j.solo] >= 0 {
			consider(o)
			continue
		}
		// Agents are no longer alike once one of them may have a solo method.
		ready, _, _ := s.ready(j)
		for agent := range min(s.pools[0].to, s.agentsUsed()+1) {
			consider(s.with(i, agent, ready))
		}
	}
	return best
}

// agentsUsed returns one more than the last agent that has a job.
func (s *Scheduler) agentsUsed() (count int32) {
	for _, p := range s.placed {
		count = max(count, p.agent+1)
	}
	return count
}

// Advance tries one option, and reports whether the scheduler is done.
func (s *Scheduler) Advance(work *int) bool {
	*work += 4 + len(s.jobs) + len(s.free)/4
	if s.best <= s.floor || *work > s.limit {
		s.plan.optimal = s.best <= s.floor
		return true
	}
	o := s.next()
	if o == noOption {
		if len(s.placed) == 0 {
			s.plan.optimal = true
			return true
		}
		s.unplace()
		return false
	}
	s.place(o)
	switch {
	case s.bound() >= s.best:
		s.unplace()
	case len(s.placed) == len(s.jobs):
		s.keep()
		s.unplace()
	default:
		s.tried = noOption
	}
	return false
}
