package query

import (
	"cmp"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

// Report is a queries.Report, with what it takes to fill it in and to run its query again.
type Report struct {
	queries.Report
	plan    Plan
	alive   []int // the point of each of the job's items
	sums    []int64
	claimed map[Item]bool
}

// Report has a job that has just begun on a plan fill in a report, which changes no result.
func (n *Nodes) Report(j *Job, asked *Plan) *Report {
	r := &Report{claimed: map[Item]bool{}}
	r.Contexts = appendAnchors(nil, asked.anchors)
	r.plan, r.ContextNames = r.plan.Keep(asked), asked.contextNames()
	if node := asked.node; node != nil {
		r.Title, r.At = titleOf(node), bt.Position{File: node.File, Line: node.Line}
	}
	for i, s := range j.plan.steps {
		judges := s.op.evaluates()
		node := cmp.Or(s.node, &trace.Node{Kind: "step"})
		r.Steps = append(r.Steps, queries.StepReport{
			Name: node.Kind, Title: titleOf(node), Written: int(s.written), Filters: judges && s.is(filters), Scores: judges && s.is(scores), Lazy: i >= j.lazy,
		})
	}
	j.report = r
	return r
}

// Moved returns a copy of the query with some of its Contexts moved, or nil if it lacks one of them.
func (r *Report) Moved(to geom.Vec, contexts []int) *Plan {
	p := new(Plan).Keep(&r.plan)
	for _, i := range contexts {
		if i < 0 || i >= len(p.anchors) || !to.IsFinite() {
			return nil
		}
		p.anchors[i].At, p.anchors[i].vital = to, false
	}
	return &p
}

// stepped notes the end of a step that has seen all the items.
func (r *Report) stepped(j *Job) {
	if !j.plan.steps[j.step].op.generates() {
		r.Steps[j.step].Tested, r.Steps[j.step].Rejected = len(r.alive), len(r.alive)-len(j.items)
		r.alive = r.alive[:len(j.items)]
	}
	for len(r.alive) < len(j.items) {
		r.alive, r.sums = append(r.alive, len(r.Points)), append(r.sums, 0)
		r.Points = append(r.Points, queries.PointReport{Parts: make([]float64, len(r.Steps))})
	}
	for i, point := range r.alive {
		r.pass(point, j.step, j.scores[i]-r.sums[point])
		r.Points[point].Item = j.items[i]
	}
}

func (r *Report) pass(point, step int, points int64) {
	p := &r.Points[point]
	r.sums[point] += points
	p.Passed, p.Parts[step], p.Score = step+1, float64(points)/scoreOne, float64(r.sums[point])/scoreOne
}

// tried notes the verdict of a lazy step on an item.
func (r *Report) tried(j *Job, step, item int) {
	s, point := &j.plan.steps[step], r.alive[item]
	r.Steps[step].Tested++
	switch {
	case j.ranks[len(j.items)+item] == out:
		r.Steps[step].Rejected++
		r.Points[point].Rejected = true
	case s.is(scores):
		r.pass(point, step, s.points(s.verdict(j.grades[0])))
	default:
		r.pass(point, step, 0)
	}
}

func (r *Report) ended(j *Job) {
	r.Rays = j.rays
	if j.fault != 0 {
		r.Err = j.fault
	}
	chosen := map[Item]bool{}
	for _, it := range j.result() {
		chosen[it] = true
	}
	for i := range r.Points {
		p := &r.Points[i]
		p.Claimed = p.Passed == len(r.Steps) && r.claimed[p.Item]
		p.Rejected, p.Chosen = p.Rejected || p.Passed < min(j.step, j.lazy), p.Passed == len(r.Steps) && chosen[p.Item]
	}
}
