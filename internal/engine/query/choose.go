package query

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/queries"
)

// A rank is a score above the complement of an item's index, so of equal scores the earlier item ranks higher.
const (
	indexBits = 14
	out       = math.MinInt64
	// replayCost is that of changing one rank in the tournament.
	replayCost = 4
)

// choose takes items from the top of a tournament, and puts each through the lazy steps.
//
// An item ranks as if it had the most that the lazy scorers still to come could give it. So one that is on top
// and has been through them all is the true best, and the others need never be asked.
func (j *Job) choose() {
	n := len(j.items)
	if j.next < 2*n-1 {
		j.seed()
		return
	}
	steps := j.plan.steps[j.lazy:]
	for j.budget > 0 && !j.done {
		if n == 0 || j.ranks[1] == out {
			j.finish()
			return
		}
		i := int(^j.ranks[1] & (maxItems - 1))
		k := int(j.passed[i])
		switch {
		case k >= len(steps):
			j.accept(i)
		case steps[k].isPlainRay() && j.game.rays == nil:
			j.tryRay(&steps[k], i)
		default:
			j.try(&steps[k], i)
		}
		if j.report != nil && int(j.passed[i]) > k {
			j.report.tried(j, j.lazy+k, i)
		}
	}
}

// seed fills the tournament, from its leaves up. Node k is the better of 2k and 2k+1, and item i is node n+i.
func (j *Job) seed() {
	n := len(j.items)
	if j.next == 0 {
		j.ranks, j.passed, j.grades = zeroed(j.ranks, 2*n), zeroed(j.passed, n), zeroed(j.grades, 1)
	}
	first, ranks := j.next, j.ranks
	if first >= n {
		j.next += j.afford(2*n-1-first, lightCost)
		play(ranks, 2*n-j.next, 2*n-first)
		return
	}
	j.next += j.afford(n-first, lightCost)
	if j.plan.pick == pickRandom {
		for i := first; i < j.next; i++ {
			j.scores[i] = j.lot(&j.items[i])
		}
	}
	rank(ranks[n+first:n+j.next], j.scores[first:], int64(maxItems-1-first))
}

// lot shuffles the items by the query's one draw. It does not depend on which others have been rejected by now.
func (j *Job) lot(it *Item) int64 {
	h := j.plan.draw
	for _, word := range [...]uint64{math.Float64bits(it.At.X), math.Float64bits(it.At.Y), math.Float64bits(it.Height), it.Who.Serial()} {
		h = rng.Mix(h + word)
	}
	return int64(h >> (indexBits + 1))
}

func (j *Job) rerank(i int, winner int64) {
	j.budget -= replayCost
	ranks := j.ranks
	k := uint(len(j.items) + i)
	for ; k > 1; k /= 2 {
		ranks[k] = winner
		winner = max(winner, ranks[k^1])
	}
	ranks[k] = winner
}

// try takes the top item through one anchor of a lazy step.
func (j *Job) try(s *step, i int) {
	if j.assess(s, j.items[i:i+1], j.grades) == 0 {
		return
	}
	j.anchor++
	if j.anchor < int(s.from.count) && !s.decided(j.grades[0]) {
		return
	}
	j.anchor = 0
	j.passed[i]++
	if grade := s.verdict(j.grades[0]); grade == rejected {
		j.rerank(i, out)
	} else if lost := max(s.points(1), 0) - s.points(grade); lost > 0 {
		j.rerank(i, j.ranks[1]-lost<<indexBits)
	}
}

func (s *step) isPlainRay() bool {
	return s.op == opSight && s.from.count == 1 && s.radius == 0 && !s.is(scores)
}

// tryRay is try for the commonest lazy step.
func (j *Job) tryRay(s *step, i int) {
	j.rays++
	j.passed[i]++
	j.budget -= rayCost
	from := &j.plan.anchors[s.from.first].Item
	if seen := j.sees(from, &j.items[i]); seen == s.is(negated) || !seen && j.exposes(s, from, j.items[i]) {
		j.rerank(i, out)
	}
}

func (j *Job) accept(i int) {
	j.rerank(i, out)
	if it := j.items[i]; (it.Who == 0 || j.alive(it.Who)) && !j.taken(j.view, it) {
		j.answer = append(j.answer, it)
	}
	if len(j.answer) == j.wanted() {
		j.finish()
	}
}

func (j *Job) wanted() int {
	switch j.plan.pick {
	case pickAll:
		return len(j.items)
	case pickTop:
		// The tolerance keeps a tenth of thirty at three.
		top := max(1, int(math.Ceil(float64(j.plan.share*float64(len(j.items)))-1e-9)))
		draw := rng.Stream(j.plan.draw)
		return 1 + draw.IntN(top)
	}
	return int(j.plan.count)
}

func (j *Job) finish() {
	j.done = true
	if len(j.answer) == 0 {
		j.fail(queries.NothingPassed)
	}
}

// result is the answer of a job that is done.
func (j *Job) result() []Item {
	if j.plan.pick == pickTop {
		return j.answer[max(len(j.answer)-1, 0):]
	}
	return j.answer
}

// taken reports whether a friend's claim keeps an item from the asker. A query that claims nothing itself still leaves
// friends their places, but may find any agent, and any place that it was given.
func (j *Job) taken(view View, it Item) bool {
	claims, self := view.Claims(), j.plan.anchors[0].Who
	given := func(s step) bool { return s.op == opAnchors }
	if claims.Len() == 0 || j.plan.claim == 0 && (it.Who != 0 || self == 0 || slices.ContainsFunc(j.plan.steps, given)) {
		return false
	}
	taken, tried := claims.Bars(view, self, it, j.plan.claim)
	j.budget -= nearCost + tried*mediumCost
	if taken && j.report != nil {
		j.report.claimed[it] = true
	}
	return taken
}

// Reconsider takes from the answer of a job that is done what friends have claimed since it was chosen.
// It reports whether there was any, in which case the job has more work to do.
func (j *Job) Reconsider(view View) bool {
	had := len(j.answer)
	if j.fault == 0 {
		j.answer = slices.DeleteFunc(j.answer, func(it Item) bool { return j.taken(view, it) })
	}
	j.done = len(j.answer) == had
	return !j.done
}

// Claim returns what a job that is done reserves for its asker, if anything.
func (j *Job) Claim() (Claim, bool) {
	if j.fault != 0 || j.plan.claim == 0 {
		return Claim{}, false
	}
	return Claim{Owner: j.plan.anchors[0].Who, Item: j.result()[0], Radius: j.plan.claim}, true
}
