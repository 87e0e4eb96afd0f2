package interp_test

import (
	"testing"
	"unsafe"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/slab"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

func TestACursorIsSmall(t *testing.T) {
	if size := unsafe.Sizeof(interp.Cursor{}); size > 48 {
		t.Errorf("a cursor takes %d bytes", size)
	}
}

func TestCursorsReuseThePoolsWords(t *testing.T) {
	library := bt.NewLibrary[int](new(blackboard.Schema))
	err := library.Load(
		bt.Definition{Name: "small", Root: bt.Wait(1)},
		bt.Definition{Name: "large", Root: bt.ParallelAll(bt.Wait(1), bt.Wait(2))},
	)
	if err != nil {
		t.Fatal(err)
	}
	var pool slab.Words
	cursors := make([]interp.Cursor, 1000)
	changeTrees := func() {
		for _, tree := range []*bt.Tree{library.Tree("small"), library.Tree("large"), nil} {
			for i := range cursors {
				cursors[i].Reset((*interp.Tree)(tree), &pool)
			}
		}
		clear(cursors)
	}
	if n := testing.AllocsPerRun(3, changeTrees); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
