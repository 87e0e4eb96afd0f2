package bt_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// withGameNodes adds nodes that have every type of port.
func withGameNodes(w *world) *world {
	w.Condition("Blind", func(*bt.Ports) func(*agent) bool { return func(*agent) bool { return true } })
	w.Condition("Aim", func(p *bt.Ports) func(*agent) bool {
		bt.Key[geom.Vec](p, "at", "Where.")
		p.Place("from", "self", "Whence.")
		p.AtLeast(0, "range", "5", "How far.")
		p.Flag("lead", true, "Whether to lead.")
		p.Choice("stance", []string{"Stand", "Kneel"}, "How.")
		return func(*agent) bool { return true }
	}, bt.Doc("Aims."), bt.Aliases("Point"))
	return w
}

func TestMistakesAreNamed(t *testing.T) {
	x, aim := leaf("x", "S"), bt.Use("aim").With("AT", "{home}")
	cases := map[string]bt.Node{
		`unknown node "Sequense"; did you mean "Sequence"?`: bt.Use("Sequense").Then(x),
		`unknown node ""`: {},
		`unknown port "second"; did you mean "seconds"?`:        bt.Wait(1).With("second", "1"),
		`unknown port "_skipif_"; did you mean "_skipIf"?`:      x.With("_skipif_", "a"),
		`port "seconds" is missing`:                             bt.Use("Wait").With("seconds", " "),
		`port "count" is given twice`:                           bt.Repeat(1, x).With("num_cycles", "2"),
		`port "seconds": -1 is less than 0`:                     bt.Wait(-1),
		`port "seconds": 0/0 is not a number`:                   bt.Use("Wait").With("seconds", "0/0"),
		`port "probability": 30 is more than 1`:                 bt.Chance(30),
		`port "success_count": 3 is more than 2`:                bt.Parallel(3, 1, x, x),
		`at Selector > If (child 2): port "condition": unknown`: bt.Selector(x, bt.If("hq > 1")),
		`at Leaf "x": port "_post": unknown key "hq"`:           x.With("_post", "hq = 1"),
		`key "hp" has type float, not vec`:                      bt.Use("Aim").With("at", "hp"),
		`key "n" has type int, not vec or entity`:               aim.With("from", "n"),
		`"1, 2, 3" is not a point`:                              aim.With("from", "1, 2, 3"),
		`"yes" is not true or false`:                            aim.With("lead", "yes"),
		`"Sit" is not one of Stand, Kneel`:                      aim.With("stance", "Sit"),
		`key "mood" is never "angy"; did you mean "angry"?`:     bt.Switch(named("mood"), []string{"angy"}, x),
		`key "n" has type int, not event`:                       bt.Use("WaitForEvent").With("event", "n"),
		`key "n" has type int, but the value has type float`:    bt.Use("SetBlackboard").With("output_key", "n").With("value", "1.5"),
		"Wait takes no children":                                bt.Wait(1).Then(x),
		"Inverter needs a child":                                bt.Inverter(),
		"needs 2 to 3 children, but has 1":                      bt.IfThenElse(x),
		"needs 3 to 4 children, but has 1":                      bt.Switch(named("n"), []string{"1", "2", "3"}, x),
		"needs exactly 2 children, but has 3":                   bt.Use("SimpleParallel").Then(x, x, x),
		"Delay needs either":                                    bt.Delay(1, x).With("delay_msec", "5"),
		"Weight must head a branch":                             bt.Selector(bt.Weight(1, x)),
		`"from" and "to" must differ`:                           bt.UtilitySelector(0, bt.Score("hp", 1, 1, bt.Linear, x)),
		"only None and Self are legal":                          bt.Selector(bt.Sequence(bt.If("a").Aborts(bt.Both).Then(x))),
		"only a condition with children can abort":              bt.If("a").Aborts(bt.Self),
		"define it with bt.Reads or bt.Polled":                  bt.Use("Blind").Aborts(bt.Self).Then(x),
	}
	w := withGameNodes(newWorld(t))
	for want, root := range cases {
		_, err := w.Compile("main", root)
		refused(t, err, want)
	}
}

type named string

func (n named) Name() string { return string(n) }

func TestErrorsCarryPositions(t *testing.T) {
	at := func(line, column int) bt.Position { return bt.Position{File: "t.yaml", Line: line, Column: column} }
	w := newWorld(t)
	err := w.Load(subtree("s", bt.Use("Wiat").At(at(9, 3))), bt.Definition{Name: "main", Root: bt.Sequence(
		bt.Use("If").At(at(2, 3)).WithAt("condition", " a && hq > 1", at(2, 10)),
		bt.Use("Wait").At(at(3, 3)).WithAt("msec", "1", at(3, 12)),
		bt.SubTree("s"), bt.SubTree("s"))})
	refused(t, err, `t.yaml:2:16: port "condition": unknown key "hq"; did you mean "hp"?`,
		`t.yaml:3:3: port "seconds" is missing`, `t.yaml:3:12: unknown port "msec"`, `t.yaml:9:3: unknown node "Wiat"`)
	var list bt.Errors
	var first *bt.Error
	if !errors.As(err, &list) || !errors.As(err, &first) || first.UnknownKey != "hq" || first.Tree != "main" || list[1].UnknownKey != "" {
		t.Errorf("the first error is %#v", first)
	}
}

func TestBadDefinitionsAreReported(t *testing.T) {
	w := newWorld(t)
	w.Task("leaf", nil)
	w.Task(" ", nil)
	bt.DefineTask(w.Library, "Leaky", func(*bt.Ports) (task bt.Task[*agent, struct{ s []int }]) { return task })
	refused(t, w.Err(), `"Leaf" is defined already`, "name is empty", "holds a []int")
	_, err := w.Compile("main", w.Task("Nil", nil))
	refused(t, err, "defined already", "name is empty", "[]int", "nil function")
}

func TestKindsDescribeTheirPorts(t *testing.T) {
	kinds := withGameNodes(newWorld(t)).Kinds()
	got := kinds[slices.IndexFunc(kinds, func(k bt.Kind) bool { return k.Name == "Aim" })]
	got.Ports = got.Ports[:5] // "abort" and "notify" follow
	want := bt.Kind{Name: "Aim", Aliases: []string{"Point"}, Role: bt.RoleCondition, MaxChildren: bt.Unlimited, Doc: "Aims.", Ports: []bt.Port{
		{Name: "at", Type: bt.PortKey, Key: blackboard.TypeVec, Required: true, Doc: "Where."},
		{Name: "from", Type: bt.PortPlace, Default: "self", Doc: "Whence."},
		{Name: "range", Type: bt.PortNumber, Default: "5", Doc: "How far."},
		{Name: "lead", Type: bt.PortFlag, Default: "true", Doc: "Whether to lead."},
		{Name: "stance", Type: bt.PortChoice, Default: "Stand", Choices: []string{"Stand", "Kneel"}, Doc: "How."},
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	for _, k := range kinds {
		if k.Builtin && (k.Doc == "" || slices.ContainsFunc(k.Ports, func(p bt.Port) bool { return p.Doc == "" })) {
			t.Errorf("%s lacks documentation", k.Name)
		}
	}
}

func TestStandInsCheckAsTheRealNodesDo(t *testing.T) {
	game, tool := withGameNodes(newWorld(t)), newWorld(t)
	for _, k := range game.Kinds() {
		if k.Name == "Aim" || k.Name == "Blind" {
			hidden.Of(tool.Library).StandIn(k)
		}
	}
	want := game.Kinds()
	if diff := cmp.Diff(want, tool.Kinds()); diff != "" {
		t.Error(diff)
	}
	good := bt.Selector(bt.Use("Point").With("at", "home").Aborts(bt.Both).Then(bt.Wait(1)))
	tool.expect(tool.start(good), "= R")
	bad := bt.Sequence(bt.Use("Aim"), bt.Use("Aim").With("at", "hp").With("stance", "Sit").With("rnage", "1").With("range", "a"))
	_, live := game.Compile("bad", bad)
	_, mock := tool.Compile("bad", bad)
	if live == nil || mock == nil || live.Error() != mock.Error() {
		t.Errorf("the real nodes give\n%v\nbut the stand-ins\n%v", live, mock)
	}
}
