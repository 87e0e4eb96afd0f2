package query

import (
	"errors"
	"slices"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

var errDamaged = errors.New("a saved query is damaged")

func (p *Plan) code(c *wire.Coder) {
	p.goal.code(c)
	wire.Resize(c, &p.steps)
	for i := range p.steps[:min(len(p.steps), 2*maxSteps)] { // any more are refused below
		p.steps[i].code(c)
	}
	wire.Resize(c, &p.anchors)
	for i := range p.anchors {
		p.anchors[i].code(c)
	}
	if c.Reading() && !p.sound() {
		c.Fail(errDamaged)
		p.Clear()
	}
}

func (p *Plan) sound() bool {
	holds := func(s span) bool { return s.first >= 0 && s.count >= 0 && int(s.first)+int(s.count) <= len(p.anchors) }
	for i := range p.steps {
		s := &p.steps[i]
		needsTo := s.op == opLine || s.op == opPath
		if s.op >= ops || s.cost < 1 || !holds(s.from) || !holds(s.to) || s.from.count == 0 || needsTo && s.to.count == 0 ||
			s.candidates() > maxItems {
			return false
		}
	}
	return len(p.steps) <= 2*maxSteps && len(p.anchors) > 0
}

// Code saves the job, or restores it on g, which must be restored first.
func (j *Job) Code(c *wire.Coder, g *nav.Grid) {
	if c.Reading() {
		j.report = nil
	}
	j.plan.code(c)
	codeItems(c, &j.items)
	codeItems(c, &j.answer)
	codeInts(c, &j.scores)
	codeInts(c, &j.ranks)
	codeInts(c, &j.passed)
	wire.Resize(c, &j.grades)
	for i := range j.grades {
		c.Float(&j.grades[i])
	}
	for _, n := range [...]*int{&j.lazy, &j.step, &j.anchor, &j.next, &j.kept, &j.rays} {
		wire.Int(c, n)
	}
	c.Float(&j.low)
	c.Float(&j.high)
	j.walk.code(c, g)
	c.Bool(&j.done)
	wire.Int(c, &j.fault)
	if c.Reading() && (c.Err() != nil || !j.sound()) {
		c.Fail(errDamaged)
		j.start(&Plan{})
	}
}

func codeItems(c *wire.Coder, items *[]Item) {
	wire.Resize(c, items)
	for i := range *items {
		codeItem(c, &(*items)[i])
	}
}

func codeInts[T uint8 | int64](c *wire.Coder, list *[]T) {
	wire.Resize(c, list)
	for i := range *list {
		wire.Int(c, &(*list)[i])
	}
}

// sound reports whether every index that the job holds is in range.
func (j *Job) sound() bool {
	n := len(j.items)
	switch {
	case min(j.step, j.anchor, j.next, j.kept) < 0 || j.step > j.lazy || j.lazy > len(j.plan.steps):
		return false
	case n > maxItems || len(j.scores) != n || j.kept > j.next:
		return false
	case j.done:
		return true
	case j.step == j.lazy:
		return j.soundTournament()
	}
	switch s := &j.plan.steps[j.step]; {
	case s.op.generates():
		return j.anchor <= int(s.from.count) && j.next <= maxItems
	case s.op.modifies():
		free := slices.Contains(j.ranks, 0) && len(j.ranks) > n && len(j.ranks)&(len(j.ranks)-1) == 0
		lost := func(entry int64) bool { return entry < 0 || entry > int64(j.kept) }
		return j.next <= n && (len(j.ranks) == 0 || free && !slices.ContainsFunc(j.ranks, lost))
	case j.kept > 0 && !s.isRamp() && (j.anchor < int(s.from.count) || j.anchor == int(s.from.count) && s.is(relative)):
		return false // only a sweep's last pass keeps items
	}
	return j.next <= n && (len(j.grades) == n || len(j.grades) == 0 && j.anchor == 0)
}

func (j *Job) soundTournament() bool {
	n, lazy := len(j.items), j.plan.steps[j.lazy:]
	if slices.ContainsFunc(lazy, func(s step) bool { return !s.op.evaluates() }) {
		return false
	}
	if j.next == 0 {
		return len(j.ranks)+len(j.passed)+len(j.grades)+j.anchor == 0
	}
	if len(j.ranks) != 2*n || len(j.passed) != n || len(j.grades) != 1 || j.next >= 2*n {
		return false
	}
	if j.next < 2*n-1 || j.ranks[1] == out {
		return j.anchor == 0
	}
	if slices.ContainsFunc(j.ranks[1:], func(rank int64) bool { return rank != out && int(^rank&(maxItems-1)) >= n }) {
		return false
	}
	k := int(j.passed[^j.ranks[1]&(maxItems-1)])
	return j.anchor == 0 || k < len(lazy) && j.anchor < int(lazy[k].from.count)
}
