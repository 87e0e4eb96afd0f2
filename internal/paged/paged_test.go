package paged

import (
	"sync"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
)

func TestAColumnEqualsASlice(t *testing.T) {
	var c Column[int]
	var want []int
	r := rng.New(1, 0)
	for range 20 {
		want = append(want, make([]int, 1+r.IntN(pageSize))...)
		Fit(&c, len(want))
		for range 500 {
			slot, v := r.IntN(len(want)), r.IntN(3)
			switch r.IntN(3) {
			case 0:
				Put(&c, slot, v)
			case 1:
				*Open(&c, slot) = v
			default:
				Clear(&c, slot)
				v = 0
			}
			want[slot] = v
		}
		for slot, v := range want {
			if at := Peek(&c, slot); Get(&c, slot) != v || at == nil && v != 0 || at != nil && (*at != v || at != At(&c, slot)) {
				t.Fatalf("slot %d of %d holds %d, want %d", slot, len(want), Get(&c, slot), v)
			}
		}
	}
}

func TestOnlyWhatIsWrittenTakesAPage(t *testing.T) {
	var c Column[int]
	Fit(&c, 3*pageSize)
	Put(&c, 0, 0)
	Clear(&c, 1)
	Put(&c, pageSize, Get(&c, 2)+1)
	for slot, made := range map[int]bool{pageSize - 1: false, pageSize: true, 2*pageSize - 1: true, 2 * pageSize: false} {
		if got := Peek(&c, slot) != nil; got != made {
			t.Errorf("slot %d has a page: %v, want %v", slot, got, made)
		}
	}
}

func TestElementsNeverMove(t *testing.T) {
	var c Column[int]
	Fit(&c, 1)
	first := Open(&c, 0)
	Fit(&c, 100*pageSize)
	Fill(&c)
	if Open(&c, 0) != first {
		t.Error("the first element has moved")
	}
}

func TestAFilledColumnAllocatesOnlyWhenItGrows(t *testing.T) {
	var c Column[int]
	Fit(&c, 2*pageSize)
	Fill(&c)
	Fit(&c, 4*pageSize)
	slot := 0
	if n := allocs.Count(func() { Put(&c, slot, 1); Put(&c, slot+2*pageSize, 1); slot += pageSize }); n != 0 {
		t.Errorf("writing made %d allocations", n)
	}
}

func TestWorkersThatOpenOnePageAtOnceAllKeepTheirWrites(t *testing.T) {
	const workers, pages = 4, 2000
	var c Column[int]
	Fit(&c, pages*pageSize)
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for page := range pages {
				*Open(&c, page*pageSize+worker) = 1
			}
		})
	}
	group.Wait()
	for i := range pages * workers {
		if slot := i/workers*pageSize + i%workers; Get(&c, slot) != 1 {
			t.Fatalf("the write to slot %d is lost", slot)
		}
	}
}
