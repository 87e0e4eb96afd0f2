package domainfile_test

import (
	"encoding/json"
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/planner/htn/domainfile"
)

type game struct {
	schema blackboard.Schema
	files  fstest.MapFS
	trees  *treefile.Loader
	loader *domainfile.Loader
}

func newGame() *game {
	g := &game{files: fstest.MapFS{}}
	nodes := bt.NewLibrary[int](&g.schema)
	bt.DefineTask(nodes, "MoveTo", func(p *bt.Ports) bt.Task[int, int] {
		p.Place("goal", bt.Required, "")
		return bt.Task[int, int]{Tick: func(int, *int) bt.Status { return bt.Success }}
	})
	g.trees = treefile.NewLoader(nodes)
	g.loader = domainfile.NewLoader(g.trees, htn.NewLibrary(nodes))
	return g
}

func (g *game) put(name, text string) { g.files[name] = &fstest.MapFile{Data: []byte(text)} }

func (g *game) load(name, text string) (*htn.Domain, error) {
	g.put(name, text)
	return g.loader.Load(g.files, name)
}

// soup returns the manual's example.
func soup(t testing.TB) string {
	page, err := os.ReadFile("../../../docs/planning.md")
	if err != nil {
		t.Fatal(err)
	}
	return regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(strings.ReplaceAll(string(page), "\r", ""))[1]
}

func wantPlan(t *testing.T, d *htn.Domain, steps string, seconds float64) {
	t.Helper()
	var p htn.Planner
	if p.Solve(htn.Request{Domain: d, Agents: 1}) != htn.Found {
		t.Fatal(p.Why())
	}
	if got := p.Plan(); got.String() != steps || got.Seconds() != seconds {
		t.Errorf("got %v in %v s, want %s in %v s", got, got.Seconds(), steps, seconds)
	}
}

const miso = "Cut(tofu), Cut(leek), Heat, Add(tofu), Add(leek), Dissolve"

func TestFormsOfOneFile(t *testing.T) {
	for _, edit := range []*strings.Replacer{
		strings.NewReplacer(),
		strings.NewReplacer("version", "\uFEFFversion", "\n", " \r\n"),
		strings.NewReplacer("effects:", "Effects:", "tasks:", "TASKS:", "unattended: true", "unattended: Yes"),
		strings.NewReplacer("[tofu, leek]", "tofu, leek", "[Heat, Pour]", "Heat, Pour", "packets -= 1; ready", "|\n          packets -= 1\n          ready"),
	} {
		d, err := newGame().load("soup.yaml", edit.Replace(soup(t)))
		if err != nil {
			t.Fatal(err)
		}
		wantPlan(t, d, miso, 9)
	}
}

const trip = `version: 1
trees:
  Nap: {params: [time], do: [{Wait: time}]}
domains:
  trip:
    main: Go
    types: {town: [a, b, c]}
    facts: at(town)
    fixed: [road(town, town)]
    given: [at(a), road(a, b), road(b, c)]
    goal: at(c)
    limits: {work: 5_000, depth: 9, size: 50}
    tasks:
      Rest: {params: {hours: float}, seconds: hours, run: [{SubTree: Nap, time: hours}]}
      Go:
        do: [Later, Travel, Rest(min(2, 3))]
        order: Rest < Travel < Later
        solo: true
      Later: {lazy: true, expects: at(c), do: }
      Travel:
        methods:
          on: {choose: {x: town, y: town}, do: [Walk(x, y), Travel], pinned: true}
          stay: []
      Walk:
        params: {from: town, to: town}
        if: [at(from), road(from, to)]
        effects: ["!at(from)", at(to)]
        uses: to
`

func TestEveryField(t *testing.T) {
	d, err := newGame().load("trip.yaml", trip)
	if err != nil {
		t.Fatal(err)
	}
	if wantPlan(t, d, "Rest(2), Walk(a, b), Walk(b, c), Later", 2); d.Limits() != (htn.Limits{Work: 5000, Depth: 9, Size: 50}) {
		t.Errorf("the limits are %v", d.Limits())
	}
	text, _ := json.Marshal(map[string]any{"version": 1, "domains": map[string]any{"d": map[string]any{"tasks": map[string]any{"T": map[string]any{"seconds": 2}}}}})
	if d, err = newGame().load("d.json", string(text)); err != nil {
		t.Fatal(err)
	}
	wantPlan(t, d, "T", 2)
}

func TestMistakesHaveTheirPlaces(t *testing.T) {
	// The mistake is at the ^, which is taken out.
	for _, c := range [][3]string{
		{"Heat, Pour]", "Heat, ^Poor]", `there is no task "Poor"; did you mean "Pour"?`},
		{"Add(leek),", "^Add(leek, tofu),", `task "Add" takes 1 argument, but is given 2`},
		{"Add(leek),", "Add(^leak),", `there is no object or parameter "leak"; did you mean "leek"?`},
		{"[Heat, Pour]", "[Heat, Pour]\n              order: Heat < Pour < ^Heat", `form a cycle: `},
		{"if: hot && cut", "if: hot &&\n          ^hto && cut", `unknown key "hto"; did you mean "hot"?`},
		{"added(x))", "added(^y))", `there is no object or parameter "y"`},
		{"if: hot\n", "if: ^!hot\n", `put the expression in quotes`},
		{"-= 1; ready", "-= 1; ^raedy", `unknown key "raedy"`},
		{"-= 1; ready", "-= 1; ^smell", `unknown key "smell"; declare it under "keys"`},
		{"uses: stove", "^use: stove", `a primitive task has no "use"; did you mean "uses"?`},
		{"unattended: true", "unattended: ^maybe", `is true or false`},
		{"knife: 1", "knife: ^0", `a whole number from 1`},
		{"- Wait: 3", "- ^Wiat: 3", `unknown node "Wiat"`},
		{"- Wait: 3", "- Wait: ^what", `type name`},
		{"[what: ingredient]", "[what: ^food]", `there is no type "food"`},
		{"      Pour:", "      Pour:\n      ^Pour:", `task "Pour" is declared twice`},
		{"version: 1", "version: ^2", `this release reads version 1`},
	} {
		g := newGame()
		before, after, _ := strings.Cut(strings.Replace(soup(t), c[0], c[1], 1), "^")
		_, err := g.load("soup.yaml", before+after)
		want := bt.Position{File: "soup.yaml", Line: 1 + strings.Count(before, "\n"), Column: len(before) - strings.LastIndex(before, "\n")}
		var faults bt.Errors
		if !errors.As(err, &faults) || len(faults) != 1 || faults[0].At != want || !strings.Contains(faults[0].Message, c[2]) {
			t.Errorf("got %v\nwant %v: %s", err, want, c[2])
		}
		if g.schema.Len() != 0 {
			t.Errorf("%s: keys were left behind", c[1])
		}
	}
}

func TestReloading(t *testing.T) {
	g := newGame()
	d, err := g.load("soup.yaml", soup(t))
	if err != nil {
		t.Fatal(err)
	}
	g.put("soup.yaml", strings.Replace(soup(t), "Heat, Pour", "Oops", 1))
	if _, err := g.trees.Reload(); err == nil {
		t.Error("a broken file was reloaded")
	}
	wantPlan(t, d, miso, 9)
	g.put("soup.yaml", strings.Replace(soup(t), ">= 30", ">= 90", 1))
	if changed, err := g.trees.Reload(); !changed || err != nil {
		t.Fatal(changed, err)
	}
	wantPlan(t, d, "Heat, Pour", 7)
	g.put("soup.yaml", strings.Replace(soup(t), "stocked(tofu), ", "", 1))
	if _, err := g.trees.Reload(); err != nil {
		t.Fatal(err)
	}
	wantPlan(t, d, "Heat, Pour", 7)
	if _, err := g.load("twin.yaml", soup(t)); err == nil || !strings.Contains(err.Error(), `domain "soup" has been loaded from soup.yaml`) {
		t.Errorf("got %v", err)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(soup(f))
	f.Add(trip)
	f.Fuzz(func(t *testing.T, text string) {
		d, err := newGame().load("d.yaml", text)
		if err != nil && !errors.As(err, new(bt.Errors)) {
			t.Fatalf("the error is a %T", err)
		}
		if err == nil {
			var p htn.Planner
			p.Begin(htn.Request{Domain: d, Agents: 2})
			if p.Work(20_000); p.Why() == "" && p.Plan() != nil {
				p.Plan().Decomposition()
			}
		}
	})
}
