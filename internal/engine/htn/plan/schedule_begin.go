package plan

import (
	"slices"

	"github.com/noumiso/noumiso/internal/reuse"
)

// Begin schedules an ordered plan as written. Advance then improves on that until the work spent passes limit.
func (s *Scheduler) Begin(p *Plan, agents, limit int) {
	s.plan, s.limit, s.hasSolo = p, limit, false
	s.links, s.pools, s.free, s.placed, s.saved = s.links[:0], s.pools[:0], s.free[:0], s.placed[:0], s.saved[:0]
	s.jobs = reuse.Resized(s.jobs, len(p.steps))
	s.owners = reuse.Resized(s.owners, len(p.entries))
	for i := range s.owners {
		s.owners[i] = -1
	}
	s.pool(-1, int32(agents))
	for i := range s.jobs {
		s.describe(int32(i), agents > 1)
	}
	for i := len(s.jobs) - 1; i >= 0; i-- {
		j := &s.jobs[i]
		j.tail += j.seconds
		for _, k := range s.list(j.after) {
			s.jobs[k].tail = max(s.jobs[k].tail, j.tail)
		}
	}
	s.floor = s.bound()
	for i := range int32(len(s.jobs)) {
		s.place(s.earliest(i))
	}
	s.keep()
	for len(s.placed) > 0 {
		s.unplace()
	}
	s.tried = noOption
}

// pool returns the index of a resource's pool, which it adds if need be.
func (s *Scheduler) pool(resource, units int32) int32 {
	i := slices.IndexFunc(s.pools, func(p pool) bool { return p.resource == resource })
	if i < 0 {
		from := int32(len(s.free))
		i = len(s.pools)
		s.pools = append(s.pools, pool{span: span{from, from + units}, resource: resource})
		s.free = reuse.Resized(s.free, int(from+units))
		clear(s.free[from:])
	}
	return int32(i)
}

func (s *Scheduler) describe(i int32, squad bool) {
	p, j := s.plan, &s.jobs[i]
	at := p.steps[i].Entry
	t := p.Task(at)
	*j = job{seconds: p.steps[i].Seconds, attended: !t.Unattended, solo: -1}
	if squad {
		j.solo = p.Solo(at)
		s.hasSolo = s.hasSolo || j.solo >= 0
	}
	// Only the predecessors that no other implies are listed.
	j.after.from = int32(len(s.links))
	s.direct = append(s.direct[:0], p.Row(at)...)
	for k := i - 1; k >= 0; k-- {
		if earlier := p.steps[k].Entry; s.direct.Has(earlier) {
			s.links = append(s.links, k)
			for w, implied := range p.Row(earlier) {
				s.direct[w] &^= implied
			}
		}
	}
	j.after.to, j.uses.from = int32(len(s.links)), int32(len(s.links))
	for _, u := range t.Uses {
		resource, units := p.program.ResourceOf(u, p.Frame(at))
		if pool := s.pool(resource, units); !slices.Contains(s.links[j.uses.from:], pool) {
			s.links = append(s.links, pool)
		}
	}
	j.uses.to = int32(len(s.links))
	s.charge(j, j.seconds)
}
