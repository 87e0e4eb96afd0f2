package query

import (
	"slices"

	"github.com/noumiso/noumiso/queries"
)

// The order of the steps between two modifiers.
const (
	generating = iota
	filtering
	scoring
	comparing // scoring against the other items
	putOff
)

// optimise puts the steps in the order in which they are to run, and returns the first that is put off.
// No step passes a modifier.
func (p *Plan) optimise() (lazy int) {
	if p.pick == pickRandom {
		p.dropScores()
	}
	p.splitRelative()
	for rest := p.steps; ; {
		end := slices.IndexFunc(rest, func(s step) bool { return s.op.modifies() })
		if end >= 0 {
			p.order(rest[:end], false)
			rest = rest[end+1:]
			continue
		}
		exitsEarly := p.pick <= pickRandom && !p.exhaustive && !slices.ContainsFunc(rest, func(s step) bool { return s.is(relative) })
		return len(p.steps) - p.order(rest, exitsEarly)
	}
}

func (p *Plan) dropScores() {
	for i := range p.steps {
		p.steps[i].traits &^= scores | relative
	}
	p.steps = slices.DeleteFunc(p.steps, func(s step) bool { return s.op.evaluates() && !s.is(filters) })
}

// splitRelative parts a filter from its relative score, whose range must wait for all the filters.
func (p *Plan) splitRelative() {
	for i := len(p.steps) - 1; i >= 0; i-- {
		s := &p.steps[i]
		if !s.is(relative) {
			continue
		}
		filter := *s
		filter.traits &^= scores | relative
		s.traits &^= filters
		if s.combine <= queries.Any { // the lowest or the highest score is that of the least or the greatest measurement
			if least := (s.combine == queries.Every) == (s.best > s.worst); least {
				s.combine = queries.Min
			} else {
				s.combine = queries.Max
			}
		}
		if filter.is(filters) {
			p.steps = slices.Insert(p.steps, i, filter)
		}
	}
}

// order sorts steps that have no modifier among them, and returns how many it has put off.
func (p *Plan) order(steps []step, exitsEarly bool) (lazy int) {
	var keys [2 * maxSteps]int32
	for i := range steps {
		s := &steps[i]
		class, cost := scoring, 2*int64(s.cost)*int64(s.from.count)
		if !s.is(filters) {
			cost++
		}
		switch {
		case s.op.generates():
			class, cost = generating, 0
		case s.is(relative):
			class = comparing
		case p.exhaustive:
			cost = 0
		case exitsEarly && s.cost >= rayCost:
			class = putOff
			lazy++
		case s.is(filters):
			class = filtering
		}
		keys[i] = int32(class)<<28 | int32(min(cost, 1<<28-1))
		for k := i; k > 0 && keys[k-1] > keys[k]; k-- {
			steps[k-1], steps[k], keys[k-1], keys[k] = steps[k], steps[k-1], keys[k], keys[k-1]
		}
	}
	return lazy
}
