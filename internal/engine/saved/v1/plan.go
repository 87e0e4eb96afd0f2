package v1

import (
	"slices"

	"github.com/noumiso/noumiso/internal/engine/saved"
)

func (d *decoder) execution() *saved.Execution {
	const lanes, betterPlan = 8, 2
	e := &saved.Execution{
		Offered: list(&d.reader, d.entity), Employer: d.entity(), Role: d.name("unemployed", "leading", "assisting"),
		Turn: d.uint(), Domain: d.domain() + 1,
	}
	for i := range lanes {
		if state := d.name("", "handed", "running", "succeeded", "failed", "dropped"); state != "" {
			e.Lanes = append(e.Lanes, saved.Lane{
				Index: i, State: state, Domain: d.domain(), Step: int32(d.int()), Task: int32(d.int()), Args: list(&d.reader, d.uint),
			})
		}
	}
	e.Repeat, e.Fresh, e.Lost, e.Rethink = d.bool(), d.bool(), d.bool(), d.bool()
	e.Tries, e.Result, e.Outcome, e.Expanding = int32(d.int()), uint8(d.int()), uint8(d.int()), int32(d.int())
	if d.int() == betterPlan { // what its search was for
		e.Rethink = true
	}
	e.Seen, e.Crew = d.word(), list(&d.reader, d.entity)
	d.skipInts(d.count()) // the crew of the plan being sought
	e.Plans = list(&d.reader, d.plan)
	return e
}

// domain returns an index in the state's list, or -1 for none.
func (d *decoder) domain() int {
	if !d.bool() {
		return -1
	}
	fingerprint := d.word()
	i := slices.IndexFunc(d.State.Domains, func(known saved.Domain) bool { return known.Fingerprint == fingerprint })
	if i < 0 {
		i, d.State.Domains = len(d.State.Domains), append(d.State.Domains, saved.Domain{Fingerprint: fingerprint})
	}
	return i
}

func (d *decoder) plan() (p saved.Plan) {
	p.Domain = d.domain()
	var starts []int
	p.Calls = list(&d.reader, func() saved.Call {
		c := saved.Call{Task: int32(d.int()), Parent: int32(d.int()), Position: int32(d.int()), Method: int32(d.int())}
		starts = append(starts, d.int())
		return c
	})
	p.Steps = list(&d.reader, func() saved.Step {
		return saved.Step{Call: int32(d.int()), Agent: int32(d.int()), Start: d.time(), Seconds: d.time()}
	})
	words := list(&d.reader, d.uint)
	for i, start := range slices.Backward(starts) {
		if d.need(uint(start) <= uint(len(words))) {
			words, p.Calls[i].Args = words[:start], words[start:]
		}
	}
	p.Before, p.Optimal = list(&d.reader, d.uint), d.bool()
	d.need(d.count() == len(p.Steps))
	for i := range p.Steps {
		p.Steps[i].Progress = uint8(d.int())
	}
	p.Began = d.time()
	return p
}
