package sensors

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/reuse"
)

// candidate is one who would be seen if nothing were in the way.
type candidate struct {
	Body
	rank    float64
	member  int32 // its number in the minority, from 1, or 0
	tracked bool  // it was in view at the last look too
}

// fewCandidates is the most that are sorted by insertion alone.
const fewCandidates = 8

// sortCandidates puts the nearest first. It deals them into as many buckets as there are of them, which leaves few
// comparisons; the outcome of those cannot be predicted, so they are the cost of a sort.
func (s *Scanner) sortCandidates() {
	n := len(s.candidates)
	if n <= fewCandidates {
		sortFew(s.candidates)
		return
	}
	least, most := math.Inf(1), 0.
	for i := range s.candidates {
		least, most = min(least, s.candidates[i].rank), max(most, s.candidates[i].rank)
	}
	scale, fullest := float64(n-1)/(most-least), int32(n)
	if scale > 0 && scale <= math.MaxFloat64 {
		fullest = s.deal(least, scale)
	}
	if fullest <= 2*fewCandidates {
		sortFew(s.candidates)
		return
	}
	slices.SortFunc(s.candidates, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.Who, b.Who)) })
}

// deal orders the candidates by bucket, and returns how many are in the fullest.
func (s *Scanner) deal(least, scale float64) (fullest int32) {
	from := s.candidates
	to, next := reuse.Resized(s.dealt, len(from)), reuse.Zeroed(s.buckets, len(from))
	for i := range from {
		next[int((from[i].rank-least)*scale)]++
	}
	start := int32(0)
	for i, count := range next {
		next[i], start, fullest = start, start+count, max(fullest, count)
	}
	for i := range from {
		place := &next[int((from[i].rank-least)*scale)]
		to[*place] = from[i]
		*place++
	}
	s.candidates, s.dealt, s.buckets = to, from, next
	return fullest
}

// sortFew sorts a list that is short, or nearly in order.
func sortFew(list []candidate) {
	for i := 1; i < len(list); i++ {
		for j := i; j > 0 && list[j].before(&list[j-1]); j-- {
			list[j], list[j-1] = list[j-1], list[j]
		}
	}
}

func (c *candidate) before(d *candidate) bool {
	return c.rank < d.rank || c.rank == d.rank && c.Who < d.Who
}
