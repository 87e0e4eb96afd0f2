package hostbench_test

import (
	"testing"

	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/internal/testkit/hostbench"
)

func TestTheGameReplacesItsAgentsInKind(t *testing.T) {
	const agents = 200
	g, err := hostbench.NewGame(town.Options{Agents: agents}, hostbench.Embedded)
	if err != nil {
		t.Fatal(err)
	}
	defer g.AI.Close()
	g.Warm(60)
	first, intruders := 0, 0
	for e := range g.AI.Agents().All() {
		if e.Serial() <= agents {
			first++
		}
	}
	for range g.AI.Agents().Team(1) {
		intruders++
	}
	if g.AI.Agents().Len() != agents || intruders != agents/20 || first > agents/10 {
		t.Errorf("of %d agents, %d are intruders and %d were there at first", g.AI.Agents().Len(), intruders, first)
	}
}
