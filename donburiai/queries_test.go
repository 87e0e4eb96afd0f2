package donburiai_test

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/queries"
)

func TestQueriesJudgeEntries(t *testing.T) {
	defs := noumiso.NewDefinitions()
	target := noumiso.Key[noumiso.Entity](defs, "target")
	kind := thinker(t, defs, queries.Best(target,
		queries.Entities(500),
		queries.Grid(0, 1),
		donburiai.EntryFilter(defs, "Weaker", func(asker, item *donburi.Entry) bool {
			return asker == nil || health.Get(item).points < health.Get(asker).points
		}),
		donburiai.EntryScorer(defs, "Strong", func(_, item *donburi.Entry) float64 { return float64(health.Get(item).points) / 10 }),
	))
	l := newLevel(t, defs)
	hunter := l.Spawn(kind, vec(50, 50), health)
	health.Get(hunter).points = 3
	var others []noumiso.Entity
	for i := range 5 {
		entry := l.Spawn(noumiso.Kind{}, vec(90, float64(50+20*i)), health)
		health.Get(entry).points = 0
		for range i {
			health.Get(entry).points++
		}
		others = append(others, l.Entity(entry))
	}
	if l.run(3); target.Get(donburiai.Blackboard.Get(hunter)) != others[2] {
		t.Errorf("the target is %v, not %v", target.Get(donburiai.Blackboard.Get(hunter)), others[2])
	}
	items, err := l.AI().Ask(&noumiso.Question{Tree: kind.Tree, At: noumiso.Vec{X: 50, Y: 50}})
	if err != nil || items[0].Who != others[4] {
		t.Errorf("with no agent: %v, %v", items, err)
	}
}
