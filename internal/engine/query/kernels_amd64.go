//go:build !purego

package query

import "golang.org/x/sys/cpu"

// fours returns how many of n elements the vector code takes.
func fours(n int) int {
	if !cpu.X86.HasAVX2 {
		return 0
	}
	return max(n, 0) &^ 3
}

func (r *ramp) add(sums []int64, items []Item) {
	n := fours(len(sums))
	if n > 0 {
		addAVX2(r, &sums[0], &items[:n][0], n)
	}
	r.addPlainly(sums[n:], items[n:])
}

func (c *columns) place(dst []Item, open uint64, y, height float64) int {
	if !cpu.X86.HasAVX2 {
		return c.placePlainly(dst, open, y, height)
	}
	return placeAVX2(c, &dst[:c.count][0], open, y, height)
}

func rank(ranks, scores []int64, tie int64) {
	n := fours(len(ranks))
	if n > 0 {
		rankAVX2(&ranks[0], &scores[:n][0], n, tie)
	}
	rankPlainly(ranks[n:], scores[n:], tie-int64(n))
}

func play(ranks []int64, first, end int) {
	n := fours(end - max(first, 4)) // below node 4, a group would hold its own children
	if n > 0 {
		playAVX2(&ranks[:2*end][0], end-n, end)
	}
	playPlainly(ranks, first, end-n)
}

//go:noescape
func addAVX2(r *ramp, sums *int64, items *Item, n int)

//go:noescape
func placeAVX2(c *columns, dst *Item, open uint64, y, height float64) int

//go:noescape
func rankAVX2(ranks, scores *int64, n int, tie int64)

//go:noescape
func playAVX2(ranks *int64, first, end int)
