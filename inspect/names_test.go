package inspect

import (
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/planner/blackboard"
)

func TestANameThatOnlyGoKnowsIsSpeltOnceItIsListed(t *testing.T) {
	for want, names := range map[string][]string{"#": nil, "sulking": {"merry", "sulking"}} {
		defs := noumiso.NewDefinitions()
		mood := noumiso.Key[blackboard.Name](defs, "mood")
		g := playTree(t, defs, "trees: {Main: {Wait: 9}}", Options{Names: names})
		w := g.in.Watcher()
		mood.Set(g.world.Get(w.Agent()).Blackboard, blackboard.NameOf("sulking"))
		if g.ai.Step(); !strings.HasPrefix(w.Now().Keys[0].Value, want) {
			t.Errorf("with the names %q: %+v", names, w.Now().Keys)
		}
	}
}
