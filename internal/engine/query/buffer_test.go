package query

import (
	"slices"
	"testing"
	"unsafe"
)

func TestABufferIsSmall(t *testing.T) {
	if size := unsafe.Sizeof(Buffer{}); size > 48 {
		t.Errorf("a buffer takes %d bytes", size)
	}
}

func TestABufferBorrowsOnlyForAPlanOrALongAnswer(t *testing.T) {
	var (
		store Store
		b     Buffer
		job   Job
	)
	for _, count := range []int{1, 20, 3, 1} {
		last := slices.Clone(b.Items())
		b.state = drafted
		if !b.Queue(new(Plan), &store) || b.Queued() == nil || !slices.Equal(b.Items(), last) {
			t.Fatalf("queueing a plan has changed the answer %v to %v", last, b.Items())
		}
		b.Begin(&job, &store)
		for i := range count {
			job.answer = append(job.answer, Item{Height: float64(i + count)})
		}
		b.Finish(&job, &store)
		if !slices.Equal(b.Items(), job.answer) || (b.loan != nil) != (count > 1) {
			t.Errorf("of %d items it has %v, and the loan %v", count, b.Items(), b.loan)
		}
	}
	b.Reset(&store)
	if len(store.loans.free) != store.loans.made || len(store.plans.free) != store.plans.made {
		t.Error("the store has not got everything back")
	}
}
