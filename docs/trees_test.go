package docs_test

import (
	"fmt"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/testkit/manual"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/neural"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/campaign"
	"github.com/noumiso/noumiso/planner/strategy/techtree"
	"github.com/noumiso/noumiso/queries"
)

func file(name, text string) fstest.MapFS { return fstest.MapFS{name: {Data: []byte(text)}} }

// game has the keys and nodes that the pages leave to the reader. It serves the released manual too.
func game(page string) *noumiso.Definitions {
	d := noumiso.NewDefinitions()
	tasks := func(names ...string) {
		for _, name := range names {
			d.Task(name, func(*noumiso.Actor) bt.Status { return bt.Success })
		}
	}
	switch page {
	case "senses.md":
		tasks("Shoot")
	case "crowds.md", "groups.md":
		tasks("Strike")
	case "neural.md", "strategy.md":
		noumiso.Key[bool](d, "alarm")
		tasks("Attack", "Flee")
		noumiso.Key[float64](d, "hp")
		noumiso.Key[float64](d, "range")
		noumiso.Key[blackboard.Name](d, "tactic")
		neural.DefineSelector(d.Library(), "Tactic", must(neural.New(neural.Design{Inputs: []string{"hp", "distance"}, Outputs: []string{"fight", "flee"}}, 1)))
	case "queries.md", "influence.md", "smart-objects.md":
		noumiso.Key[noumiso.Vec](d, "spot")
		noumiso.Key[noumiso.Entity](d, "seat")
		noumiso.Key[float64](d, "hp")
		noumiso.Key[noumiso.Vec](d, "cover")
		noumiso.Key[noumiso.Entity](d, "threat")
		noumiso.Key[noumiso.Entity](d, "target")
		must(0, d.Library().Load(bt.Definition{Name: "Nearest", SubtreeOnly: true, Root: queries.Near(queries.Self, 20)}))
	case "tutorial.md":
		tasks("Arrest")
		noumiso.Key[noumiso.Entity](d, "enemy")
		noumiso.Key[noumiso.Vec](d, "noise")
		noumiso.Points(d, "beat")
	}
	return d
}

func load(d *noumiso.Definitions, text string) (err error) {
	switch {
	case strings.HasPrefix(text, "<"):
		_, err = d.LoadTree(file("a.xml", `<root BTCPP_format="4">`+text+`<BehaviorTree ID="A"><AlwaysSuccess/></BehaviorTree></root>`), "a.xml")
	case strings.Contains(text, "\nwaves:"):
		_, err = campaign.Load(file("a.yaml", text), "a.yaml", campaign.Names{
			Units: map[string]strategy.Kind{"soldier": 0, "archer": 1}, Places: map[string]noumiso.Vec{"gate": {}}, Keys: d.Library().Schema(),
		})
	case strings.Contains(text, "\nbuildings:"):
		_, err = techtree.Load(file("a.yaml", text), "a.yaml")
	case strings.Contains(text, "\ndomains:"):
		_, err = d.LoadDomain(file("a.yaml", text), "a.yaml")
	case !strings.HasPrefix(text, "version:"): // a branch
		return load(d, "version: 1\ntrees:\n  A:\n    "+strings.ReplaceAll(text, "\n", "\n    "))
	case !strings.Contains(text, "\ntrees:"): // a palette
		return load(d, text+"trees: {A: AlwaysSuccess}")
	default:
		_, err = d.LoadTree(file("a.yaml", text), "a.yaml")
	}
	return err
}

func loadBlock(b manual.Block) error {
	if err := load(game(path.Base(b.Page)), b.Text); err != nil {
		return fmt.Errorf("%s:%d: %w", b.Page, b.Line, err)
	}
	return nil
}

func TestEveryTreeLoads(t *testing.T) {
	manual.Hold(t, manual.Present(t, "..").Files(), loadBlock)
}
