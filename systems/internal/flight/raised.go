package flight

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/query"
)

// raised gives heights to a flier's goals. A key holds only where a query's answer is over the map, so the flier looks that up
// among the answers that it has had.
type raised struct {
	// answers has the best items of its last few queries, the latest first.
	answers [4]raisedPoint
	known   int // how many of those count
	// overruled says that it has been given an altitude since its last answer.
	overruled bool

	goal   geom.Vec // that of the order under way
	height float64  // of its eyes at the goal, above the floor; NaN if it is to cruise
}

type raisedPoint struct {
	at     geom.Vec
	height float64
}

// notice takes in a new answer. The buffer may be nil.
func (r *raised) notice(b *query.Buffer) {
	if b == nil || len(b.Items()) == 0 {
		return
	}
	if best := (raisedPoint{b.Items()[0].At, b.Items()[0].Height}); best != r.answers[0] && best.at.IsFinite() && !math.IsNaN(best.height) {
		copy(r.answers[1:], r.answers[:])
		r.answers[0], r.known, r.overruled = best, min(r.known+1, len(r.answers)), false
	}
}

// overrule forgets the heights of all answers so far.
func (r *raised) overrule(b *query.Buffer) {
	r.notice(b)
	r.known, r.overruled, r.height = 0, true, math.NaN()
}

// heightAt returns NaN for a point that no query has given.
func (r *raised) heightAt(b *query.Buffer, at geom.Vec) float64 {
	if b != nil && !r.overruled {
		if i := slices.IndexFunc(b.Items(), func(it query.Item) bool { return it.At == at }); i >= 0 {
			return b.Items()[i].Height
		}
	}
	if i := slices.IndexFunc(r.answers[:r.known], func(p raisedPoint) bool { return p.at == at }); i >= 0 {
		return r.answers[i].height
	}
	if at == r.goal {
		return r.height
	}
	return math.NaN()
}
