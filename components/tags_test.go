package components_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
)

func TestTagsAreASet(t *testing.T) {
	word := rapid.StringMatching("[a-l]")
	rapid.Check(t, func(t *rapid.T) {
		words, asked := rapid.SliceOf(word).Draw(t, "words"), word.Draw(t, "asked")
		agent := components.Agent{Tags: components.TagsOf(words...)}
		if agent.Tags.Has(blackboard.NameOf(asked)) != slices.Contains(words, asked) {
			t.Fatal("Has disagrees with the list")
		}
		w := wire.Writer(nil)
		hidden.Of(&agent.Tags).Code(&w)
		r, restored := wire.Reader(w.Bytes()), components.Agent{Tags: components.TagsOf(asked)}
		hidden.Of(&restored.Tags).Code(&r)
		if restored.Tags != components.TagsOf(slices.Compact(slices.Sorted(slices.Values(words)))...) {
			t.Fatal("the restored set differs")
		}
	})
}
