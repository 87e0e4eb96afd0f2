package hidden_test

import (
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/inspect"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
	"github.com/noumiso/noumiso/systems"
)

// No test file may be inside the package, or go test would compile nearly the whole module a second time.

func beginsWithPart(holder reflect.Type) bool {
	first := holder.Field(0)
	isPart := first.Type.PkgPath() == reflect.TypeFor[hidden.Part[int]]().PkgPath() && strings.HasPrefix(first.Type.Name(), "Part[")
	return first.Anonymous && isPart
}

// isWhole reports whether the type that a holder's View gives is as large as the holder.
func isWhole[S, T any, H hidden.Holder[S, T]](holder H) bool {
	return unsafe.Sizeof(*holder) == unsafe.Sizeof(*hidden.Of[S, T](holder))
}

func TestEveryHolderHasItsPartFirst(t *testing.T) {
	type misplaced struct {
		_ int
		hidden.Part[int]
	}
	if beginsWithPart(reflect.TypeFor[misplaced]()) {
		t.Error("a part that is not first goes unnoticed")
	}
	for name, first := range map[string]bool{
		"Tags":        beginsWithPart(reflect.TypeFor[components.Tags]()),
		"TreeCursor":  beginsWithPart(reflect.TypeFor[components.TreeCursor]()),
		"Route":       beginsWithPart(reflect.TypeFor[components.Route]()),
		"Sensors":     beginsWithPart(reflect.TypeFor[components.Sensors]()),
		"QueryBuffer": beginsWithPart(reflect.TypeFor[components.QueryBuffer]()),
		"SmartObject": beginsWithPart(reflect.TypeFor[components.SmartObject]()),
		"Plan":        beginsWithPart(reflect.TypeFor[components.Plan]()),
		"Squad":       beginsWithPart(reflect.TypeFor[components.Squad]()),
		"AI":          beginsWithPart(reflect.TypeFor[systems.AI]()),
		"Definition":  beginsWithPart(reflect.TypeFor[bt.Definition]()),
		"Loader":      beginsWithPart(reflect.TypeFor[treefile.Loader]()),
		"Inspector":   beginsWithPart(reflect.TypeFor[inspect.Inspector]()),
		"Definitions": beginsWithPart(reflect.TypeFor[systems.Definitions]()),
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
	if isWhole(new(grown)) {
		t.Error("a view of another size goes unnoticed")
	}
	// The other views are defined as their holders, so they cannot differ.
	if !isWhole(new(bt.Library[int])) {
		t.Error("a Library has a field that its view lacks")
	}
}
