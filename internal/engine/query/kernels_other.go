//go:build !amd64 || purego

package query

func (r *ramp) add(sums []int64, items []Item) { r.addPlainly(sums, items) }

func (c *columns) place(dst []Item, open uint64, y, height float64) int {
	return c.placePlainly(dst, open, y, height)
}

func rank(ranks, scores []int64, tie int64) { rankPlainly(ranks, scores, tie) }

func play(ranks []int64, first, end int) { playPlainly(ranks, first, end) }
