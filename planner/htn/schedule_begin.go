package htn

import (
	"slices"

	"github.com/noumiso/noumiso/internal/reuse"
)

func (s *scheduler) begin(p *Plan, agents, limit int) {
	s.plan, s.limit, s.hasSolo = p, limit, false
	s.links, s.pools, s.free, s.placed, s.saved = s.links[:0], s.pools[:0], s.free[:0], s.placed[:0], s.saved[:0]
	s.jobs, s.owners = reuse.Resized(s.jobs, len(p.steps)), reuse.Resized(s.owners, len(p.entries))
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
	for s.keep(); len(s.placed) > 0; {
		s.unplace()
	}
	s.tried = noOption
}

// pool returns the index of a resource's pool, which it adds if need be.
func (s *scheduler) pool(resource, units int32) int32 {
	i := slices.IndexFunc(s.pools, func(p pool) bool { return p.resource == resource })
	if i < 0 {
		from := int32(len(s.free))
		i, s.pools = len(s.pools), append(s.pools, pool{span: span{from, from + units}, resource: resource})
		s.free = reuse.Resized(s.free, int(from+units))
		clear(s.free[from:])
	}
	return int32(i)
}

func (s *scheduler) describe(i int32, squad bool) {
	p, j := s.plan, &s.jobs[i]
	at := p.steps[i].entry
	t := p.task(at)
	*j = job{seconds: p.steps[i].seconds, attended: !t.unattended, solo: -1}
	if squad {
		j.solo = p.solo(at)
		s.hasSolo = s.hasSolo || j.solo >= 0
	}
	// Only the predecessors that no other implies are listed.
	j.after.from, s.direct = int32(len(s.links)), append(s.direct[:0], p.row(at)...)
	for k := i - 1; k >= 0; k-- {
		if earlier := p.steps[k].entry; s.direct.has(earlier) {
			s.links = append(s.links, k)
			for w, implied := range p.row(earlier) {
				s.direct[w] &^= implied
			}
		}
	}
	j.after.to, j.uses.from = int32(len(s.links)), int32(len(s.links))
	for _, u := range t.uses {
		resource, units := p.program.resourceOf(u, p.frame(at))
		if pool := s.pool(resource, units); !slices.Contains(s.links[j.uses.from:], pool) {
			s.links = append(s.links, pool)
		}
	}
	j.uses.to = int32(len(s.links))
	s.charge(j, j.seconds)
}

func (p *program) resourceOf(u use, frame []uint64) (resource, units int32) {
	if u.resource >= 0 {
		return u.resource, p.resources[u.resource]
	}
	return int32(len(p.resources)) + int32(u.object.in(frame)), 1
}
