package expression

import (
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// text is a quoted name, and its offset in the source.
type text struct {
	value  string
	offset int
}

func spelled(value string, offset int) term {
	t := literal(blackboard.NameOf(value))
	t.texts = []text{{value, offset}}
	return t
}

// checkChoices refuses a quoted name in value that is not among the choices of an enum key.
func checkChoices(key, value term) error {
	name, ok := value.(typed[blackboard.Name])
	if !ok || key.slot().IsZero() {
		return nil
	}
	choices := key.slot().Choices()
	for _, t := range name.texts {
		if choices == nil || slices.Contains(choices, t.value) {
			continue
		}
		hint := suggest.Hint(t.value, choices)
		if hint == "" {
			hint = "; it is one of " + strings.Join(choices, ", ")
		}
		return errorAt(t.offset, "key %q is never %q%s", key.slot().Name(), t.value, hint)
	}
	return nil
}
