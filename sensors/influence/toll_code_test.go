package influence_test

import (
	"testing"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors/influence"
)

func TestARestoredTollGoesOnFromWhereItWas(t *testing.T) {
	grid, _ := nav.NewGrid(16, 16, nav.Layout{})
	m, _ := influence.New(grid, influence.Options{})
	toll := influence.Toll{Class: nav.FirstCustomClass, Weight: 1}
	restored := toll
	if _, done := toll.Apply(m, 100); done {
		t.Fatal("the pass is too short to interrupt")
	}
	w := wire.Writer(nil)
	toll.Code(&w)
	r := wire.Reader(w.Bytes())
	restored.Code(&r)
	want, _ := toll.Apply(m, 1<<20)
	if got, done := restored.Apply(m, 1<<20); got != want || !done {
		t.Errorf("the rest takes %d units, not %d", got, want)
	}
}
