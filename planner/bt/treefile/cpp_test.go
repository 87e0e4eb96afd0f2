package treefile_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
)

// The results in this file are those of BehaviorTree.CPP 4.10.

func TestScriptsInXMLFollowBehaviorTreeCPP(t *testing.T) {
	for script, holds := range map[string]string{
		`x := 5`:                            `1 < x < 9 && !(1 < x < 3) && 5 == x == 5 && !(x == 5 == 1) && (x == 5) == 1 && 4 != x > 2`,
		`x := 0.1 + 0.2`:                    `x == 0.3 && !(x != 0.3) && x > 0.3 && x != 0.300001;`,
		`a := b := 3; a += b -= 1`:          `a == 5 && b == 2`,
		"b := true; a := b\n && false":      `!a`,
		"a := 1 b := 2\n - a":               `b == 1`,
		`x := 2.0; y := 0`:                  `x && !y && !y * 3 == 3 && (x > 1) + true == 2 && (y ? 7 : false) == 0`,
		`x := true; y := x; x := 5`:         `x == 5 && y == 1`,
		`x := 'C:\'; y := 'a\nb'`:           `x == 'C:\' && y != 'a\x0ab' && y != 'a` + "\n" + `b'`,
		`x := 'a;b // c'; y := 0.0; y /= y`: `x == 'a;b // c' && y < 1 && y > 1 && y != y`,
	} {
		t.Run(script, func(t *testing.T) {
			g := newGame(t, "a.xml", xmlTree(`<Script code="`+script+`"/><ScriptCondition code="`+holds+`"/>`))
			g.start("a.xml")
			g.expect("success")
		})
	}
}

func TestAChainReadsEachOperandOnce(t *testing.T) {
	nested := strings.Repeat("0 <= (", 100) + "hp" + strings.Repeat(") <= 1", 100)
	g := newGame(t, "a.xml", xmlTree(`<ScriptCondition code="`+nested+`"/>`))
	g.start("a.xml")
	g.expect("success")
}

const (
	threeWays = `<Say text="1"/><Say text="2"/><Say text="d"/></Switch2>`
	subtrees  = `</BehaviorTree>
<BehaviorTree ID="North"><ScriptCondition code="dir == 'north'"/></BehaviorTree>
<BehaviorTree ID="Down"><Sequence><Script code="n -= 1"/><ScriptCondition code="n > 0"/></Sequence></BehaviorTree>
<BehaviorTree ID="Copy"><Script code="to := n; n += 1"/></BehaviorTree>
<BehaviorTree ID="Pass"><SubTree ID="Down" n="{m}"/></BehaviorTree>
<BehaviorTree ID="Unset"><UnsetBlackboard key="k"/></BehaviorTree>
<TreeNodesModel><SubTree ID="North"><input_port name="other" default="1"/></SubTree><SubTree ID="Pass"/><SubTree ID="Copy"/><SubTree ID="Unset"/>
<SubTree ID="Down"><input_port name="n" default="2"/></SubTree></TreeNodesModel></root>`
)

func withSubtrees(nodes string) string {
	return `<root BTCPP_format="4"><BehaviorTree ID="T">` + nodes + subtrees
}

func TestPortsInXMLFollowBehaviorTreeCPP(t *testing.T) {
	for nodes, ticks := range map[string]string{
		`<Script code="a := 1"/><Switch2 variable="{a}" case_1="1">` + threeWays:                           "1 success",
		`<Script code="a := 2"/><Switch2 variable="a" case_1="1" case_2="2">` + threeWays:                  "d success",
		`<Script code="a := 2"/><Switch2 variable="2.0" case_1="1" case_2="{a}">` + threeWays:              "2 success",
		`<Switch2 variable="go" case_1="stop" case_2="go">` + threeWays:                                    "2 success",
		`<Script code="a := 0"/><UnsetBlackboard key="a"/><Switch2 variable="{a}" case_1="0">` + threeWays: "d success",
		`<Script code="a := 0"/><Switch2 variable="{a}" case_1="{b}" _post="b := 0">` + threeWays:          "d success, 1 success",
		`<SetBlackboard output_key="a" value="{b}" _post="b := 1"/>`:                                       "failure, success",
		`<Script code="north := 'south'"/><SubTree ID="North" dir="north"/>`:                               "success",
		`<SubTree ID="Copy" n="3" to="{a}"/><ScriptCondition code="a == 3"/>`:                              "success, failure",
		`<SubTree ID="Down" n="3"/>`:                                                                                      "success, success, failure",
		`<SubTree ID="Down"/><Say text="a"/><SubTree ID="Pass" m="1"/>`:                                                   "a failure, failure",
		`<Script code="n := 9"/><SubTree ID="Down" _autoremap="true"/><ScriptCondition code="n == 8"/>`:                   "success",
		`<Script code="n := 9"/><SubTree ID="Down" n="5" _autoremap="true"/><ScriptCondition code="n == 9" name="kept"/>`: "success",
	} {
		t.Run(nodes, func(t *testing.T) {
			// The rules go with the file into another format.
			for _, name := range []string{"a.xml", "a.yaml"} {
				g := newGame(t, "in.xml", withSubtrees(nodes))
				g.write(name, g.convert("in.xml", name))
				g.start(name)
				for want := range strings.SplitSeq(ticks, ", ") {
					g.expect(want)
				}
			}
		})
	}
}

func TestXMLThatWouldRunOtherwiseIsRefused(t *testing.T) {
	for nodes, want := range map[string]string{
		`<Script code="k := 1"/><SubTree ID="Unset" k="{k}"/>`: "unsets only a key of the tree's own",
		`<Script code="k := 1"/><UnsetBlackboard key="{k}"/>`:  "unsets only a key of the tree's own",
		`<ScriptCondition code="'a' == 'a' == 'a'"/>`:          "only comparisons of numbers",
		`<ScriptCondition code="hp = 1"/>`:                     "cannot assign inside an expression",
	} {
		g := newGame(t, "a.xml", withSubtrees(nodes))
		refused(t, g.Check(g.files, "a.xml"), "a.xml: … "+want)
	}
}

// convert logs the warnings.
func (g *game) convert(from, to string) string {
	g.t.Helper()
	text, err := treefile.Convert(g.files, from, to, treefile.Conversion{
		Kinds: g.library.Kinds(), Keys: g.library.Schema(),
		OnWarning: func(at bt.Position, message string) { g.log = append(g.log, fmt.Sprint(at, ": ", message)) },
	})
	if err != nil {
		g.t.Fatal(err)
	}
	return string(text)
}

// idioms-v1.xml is what the first release made of idioms.yaml.
func TestConvertedFilesKeepTheirMeaning(t *testing.T) {
	var g *game
	for _, name := range []string{"idioms-v1.xml", "idioms.xml", "idioms.yaml"} {
		text, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		g = newGame(t, name, string(text))
		g.start(name)
		g.expect("calm cool armed many armed one success")
		g.expect("calm hot unarmed many armed one success")
		g.expect("angry cool unarmed many armed one success")
	}
	g.log = nil
	want, _ := os.ReadFile("testdata/idioms.xml")
	if diff := cmp.Diff(string(want), g.convert("idioms.yaml", "out.xml")); diff != "" || g.log != nil {
		t.Error(diff, g.log)
	}
}

func TestDefaultsAreSetOnlyInBehaviorTreeCPP(t *testing.T) {
	g := newGame(t, "a.yaml", "version: 1\ntrees: {T: {If: hp == 0 && !isSet(hp)}}")
	g.write("a.xml", g.convert("a.yaml", "a.xml"))
	if !strings.Contains(string(g.files["a.xml"].Data), "hp := 0.0") {
		t.Errorf("hp gets no first value in\n%s", g.files["a.xml"].Data)
	}
	g.start("a.xml")
	g.expect("success")
}

func TestConvertWarnsOfWhatBehaviorTreeCPPLacks(t *testing.T) {
	for node, want := range map[string]string{
		`If: abs(hp) > 1`:                  "lack abs()",
		`If: foe`:                          "keys of type entity",
		`If: ammo > 1`:                     `"ammo" is not declared`,
		`If: kills > 1`:                    "does not share",
		`{Repeat: hp + 1, do: [{Say: a}]}`: "no expression",
		`Sleep: 0.5`:                       "whole number",
		`{Delay: 1, deviation: 1, do: [{Say: a}]}`:                  "only the port delay_msec",
		`UnsetBlackboard: hp`:                                       "no defaults",
		`Script: hp = full`:                                         "copies the default",
		`{SubTree: Nap, ms: hp * 2}`:                                "no expression",
		`{SubTree: Nap, ms: 2}`:                                     "literal number on to the port msec",
		`SubTree: Elsewhere`:                                        "in none of these files",
		`{Pick: self, found: foe, abort: Self, do: [{Say: a}]}`:     "a condition no children",
		`IfThenElse: [{Say: a, _skipIf: hp > 1}, {Say: b}]`:         "throws",
		`{Inverter: [{Say: a, _while: hp > 1}], _onHalted: hp = 1}`: "also runs _onHalted",
	} {
		g := newGame(t, "a.yaml", "version: 1\nkeys: {foe: entity, kills: {type: int, shared: team}, full: {type: float, default: 9}}\ntrees:\n"+
			"  T:\n    - "+node+"\n  Nap: {params: [ms], do: {Sleep: ms}}")
		if g.convert("a.yaml", "a.xml"); len(g.log) != 1 || !strings.HasPrefix(g.log[0], "a.yaml:5:") || !strings.Contains(g.log[0], want) {
			t.Errorf("%s gives %q, want %q", node, g.log, want)
		}
	}
}

func TestAConditionIsWrittenBeforeItsChildren(t *testing.T) {
	g := newGame(t, "a.yaml", "version: 1\nkeys: {foe: entity}\ntrees: {T: {Pick: self, found: foe, _post: hp = 1, do: [{Say: a}]}}")
	const want = `<Sequence _post="hp := 1"> <Pick near="self" found="{foe}"/> <Say text="a"/> </Sequence>`
	if got := strings.Join(strings.Fields(g.convert("a.yaml", "a.xml")), " "); !strings.Contains(got, want) || g.log != nil {
		t.Errorf("got %s with the warnings %q", got, g.log)
	}
}

func TestTreesGetNamesThatBehaviorTreeCPPAllows(t *testing.T) {
	g := newGame(t, "a.yaml", "version: 1\ntrees: {Boss fight: [Sleep, {Builtin.Sleep: 0}], Sleep: {Say: a}}")
	g.write("a.xml", g.convert("a.yaml", "a.xml"))
	warnings := g.log
	if name := g.start("a.xml").Name(); name != "Boss_fight" || len(warnings) != 2 || !strings.Contains(warnings[1], `"Sleep_"`) {
		t.Errorf("the tree is called %q, with the warnings %q", name, warnings)
	}
	g.expect("a success")
}

// FuzzConvert wants XML that loads wherever its source does.
func FuzzConvert(f *testing.F) {
	idioms, _ := os.ReadFile("testdata/idioms.yaml")
	f.Add(string(idioms))
	f.Add("version: 1\ntrees: {A: [{Script: 'hp = -(hp % 2) > 0 ? 1 : .5'}, {B: a b}, {Delay: 0, do: [{If: '@hp != 1'}]}], B: {params: [w], do: {Say: '{w}'}}}")
	f.Fuzz(func(t *testing.T, text string) {
		g := newGame(t, "a.yaml", text)
		xml, err := treefile.Convert(g.files, "a.yaml", "a.xml", treefile.Conversion{Kinds: g.library.Kinds(), Keys: g.library.Schema()})
		if err != nil || g.Check(g.files, "a.yaml") != nil || !strings.Contains(string(xml), "<BehaviorTree") {
			return
		}
		h := newGame(t, "a.xml", string(xml))
		if err := h.Check(h.files, "a.xml"); err != nil {
			t.Fatalf("%v\n%s", err, xml)
		}
	})
}

func FuzzXMLScripts(f *testing.F) {
	f.Add(`a := b := 'x\' c := 1 < hp <= 2 == true`, `!c * 2; `, "north")
	f.Fuzz(func(t *testing.T, script, condition, argument string) {
		g := newGame(t, "a.xml", withSubtrees(`<Script code="`+script+`"/><SubTree ID="Down" n="`+argument+`" _skipIf="`+condition+`"/>`))
		if _, err := g.Load(g.files, "a.xml"); err == nil {
			g.start("a.xml")
			runner := bt.Runner[*game]{Agent: g, Board: &g.board, Rand: new(bt.Rand)}
			runner.Tick(&g.cursor)
		}
	})
}
