package techtree_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/noumiso/noumiso/planner/strategy/techtree"
)

const sound = `version: 1
resources: [wood, stone]
start: [keep, nest]
population: 40
units:
  serf: {cost: {wood: 40}, seconds: 6, from: keep, takes: 1, gathers: true, speed: 3}
  guard: {cost: {Stone: 5, wood: 2.5}, from: Keep, needs: [hut], health: 90, damage: 8, reload: 2, range: 1, sight: 7, share: 2}
  grub: {from: nest}
buildings:
  keep: {from: serf, size: 3, depot: 8}
  hut: {from: serf, houses: 5}
  nest:
`

func load(text string) (*techtree.Tree, error) {
	return techtree.Load(fstest.MapFS{"a.yaml": {Data: []byte(text)}}, "a.yaml")
}

func TestEveryFieldIsRead(t *testing.T) {
	tree, err := load(sound)
	if err != nil {
		t.Fatal(err)
	}
	want := &techtree.Tree{Resources: []string{"wood", "stone"}, Start: []string{"keep", "nest"}, Population: 40, Types: []techtree.Type{
		{Name: "serf", Cost: map[string]float64{"wood": 40}, Seconds: 6, From: "keep", Takes: 1, Gathers: true, Speed: 3},
		{
			Name: "guard", Cost: map[string]float64{"Stone": 5, "wood": 2.5}, From: "Keep", Needs: []string{"hut"},
			Health: 90, Damage: 8, Reload: 2, Range: 1, Sight: 7, Share: 2,
		},
		{Name: "grub", From: "nest"},
		{Name: "keep", From: "serf", Size: 3, Depot: 8},
		{Name: "hut", From: "serf", Size: 1, Houses: 5},
		{Name: "nest", Size: 1},
	}}
	if diff := cmp.Diff(want, tree); diff != "" {
		t.Error(diff)
	}
	if cost := tree.Cost(tree.Kind("guard")); !slices.Equal(cost, []float64{2.5, 5}) {
		t.Errorf("a guard costs %v", cost)
	}
	if made := tree.Makeable([]string{"keep"}); !slices.Equal(made, []bool{true, true, false, true, true, false}) {
		t.Errorf("from a keep come %v", made)
	}
}

func TestEachMistakeIsNamedOnceWithItsPlace(t *testing.T) {
	for _, c := range [][3]string{
		{"version: 1", "version: 2", `1:10: this release reads version 1`},
		{"start: [keep, nest]", "", `"start" must name`},
		{"[keep, nest]", "[keep, nets]", `3:1: "start" has the unknown type "nets"; did you mean "nest"?`},
		{"[keep, nest]", "[keep]", `12:3: "nest": nothing can make it; give it "from", or list it under "start"`},
		{"[keep, nest]", "[nest]", `6:3: "serf": it is in a cycle: "serf" is made by "keep", which is made by "serf"`},
		{"houses: 5", "needs: guard", `7:3: "guard": it is in a cycle: "guard" needs "hut", which needs "guard"`},
		{"[wood, stone]", "[wood, stone, Wood]", `2:1: resource "Wood" needs a name of its own`},
		{"{wood: 40}", "{wod: 40}", `6:10: "serf": "cost" has the unknown resource "wod"; did you mean "wood"?`},
		{"{wood: 40}", "{wood: 40, Wood: 1}", `the cost in "wood" is given twice`},
		{"{wood: 40}", "40", `6:10: "cost" takes resources`},
		{"seconds: 6", "seconds: 6s", `6:37: "seconds" takes a plain number`},
		{"seconds: 6", "seconds: -6", `6:28: "serf": "seconds" is -6`},
		{"takes: 1", "takes: 1.5", `"takes" takes a whole number`},
		{"takes: 1", "takes: 41", `"serf": "takes" is 41, but the whole "population" is 40`},
		{"houses: 5", "houses: 0", `"serf": "takes" is 1, but no type has "houses"`},
		{"gathers: true", "gathers: wood", `"gathers" takes true or false`},
		{"speed: 3", "sped: 3", `did you mean "speed"?`},
		{"speed: 3", "depot: 3", `only a building can be a depot`},
		{"houses: 5", "gathers: true", `a building cannot gather`},
		{"size: 3", "size: 0", `"size" is 1 tile or more`},
		{"grub:", "Hut:", `"hut": each type needs a name of its own`},
	} {
		_, err := load(strings.Replace(sound, c[0], c[1], 1))
		if err == nil || !strings.Contains(err.Error(), c[2]) || strings.Count(err.Error(), "a.yaml:") != 1 {
			t.Errorf("with %q: got %v, want only %s", c[1], err, c[2])
		}
	}
}

func TestATreeInGoIsCheckedToo(t *testing.T) {
	tree := techtree.Tree{Start: []string{"orc"}, Types: []techtree.Type{{Name: "orc", Health: math.NaN(), From: "pit"}}}
	if err := tree.Check(); err == nil || !strings.Contains(err.Error(), `"orc": "health" is NaN`) || !strings.Contains(err.Error(), `unknown type "pit"`) {
		t.Error(err)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(sound)
	f.Fuzz(func(t *testing.T, text string) {
		if tree, err := load(text); err == nil && tree.Check() != nil {
			t.Errorf("it loads, but: %v", tree.Check())
		}
	})
}
