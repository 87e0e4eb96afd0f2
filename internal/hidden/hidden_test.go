package hidden_test

import (
	"testing"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/inspect"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
	"github.com/noumiso/noumiso/systems"
)

func TestEveryHolderHasItsPartFirst(t *testing.T) {
	type misplaced struct {
		_ int
		hidden.Part[int]
	}
	if hidden.IsFirst(new(misplaced)) {
		t.Error("a part that is not first goes unnoticed")
	}
	for name, first := range map[string]bool{
		"Tags":        hidden.IsFirst(new(components.Tags)),
		"TreeCursor":  hidden.IsFirst(new(components.TreeCursor)),
		"Route":       hidden.IsFirst(new(components.Route)),
		"Sensors":     hidden.IsFirst(new(components.Sensors)),
		"QueryBuffer": hidden.IsFirst(new(components.QueryBuffer)),
		"SmartObject": hidden.IsFirst(new(components.SmartObject)),
		"Plan":        hidden.IsFirst(new(components.Plan)),
		"Squad":       hidden.IsFirst(new(components.Squad)),
		"AI":          hidden.IsFirst(new(systems.AI)),
		"Definition":  hidden.IsFirst(new(bt.Definition)),
		"Loader":      hidden.IsFirst(new(treefile.Loader)),
		"Inspector":   hidden.IsFirst(new(inspect.Inspector)),
		"Definitions": hidden.IsFirst(new(systems.Definitions)),
	} {
		if !first {
			t.Errorf("%s does not begin with its part", name)
		}
	}
}

func TestEveryViewCoversItsHolder(t *testing.T) {
	type grown struct {
		hidden.View[*int]
		_, _ int
	}
	if hidden.IsWhole(new(grown)) {
		t.Error("a view of another size goes unnoticed")
	}
	// The other views are defined as their holders, so they cannot differ.
	if !hidden.IsWhole(new(bt.Library[int])) {
		t.Error("a Library has a field that its view lacks")
	}
}
