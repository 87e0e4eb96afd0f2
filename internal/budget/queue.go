package budget

import "github.com/noumiso/noumiso/internal/entity"

// headStart is how many frames of waiting one level of priority is worth.
// Priority is only a head start, so every request becomes the most urgent in time.
const headStart = 8

type request struct {
	who   entity.ID
	rank  int64 // lowest first
	since int64 // the frame of asking
}

func (a request) before(b request) bool { return a.rank < b.rank || a.rank == b.rank && a.who < b.who }

// queue is a binary heap. container/heap would allocate for each push.
type queue []request

func (q *queue) push(r request) {
	*q = append(*q, r)
	h, i := *q, len(*q)-1
	for ; i > 0 && r.before(h[(i-1)/2]); i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i] = r
}

func (q *queue) pop() request {
	h := *q
	first, n := h[0], len(h)-1
	last, i := h[n], 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && h[child+1].before(h[child]) {
			child++
		}
		if !h[child].before(last) {
			break
		}
		h[i], i = h[child], child
	}
	h[i], *q = last, h[:n]
	return first
}
