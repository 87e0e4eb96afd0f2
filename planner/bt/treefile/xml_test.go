package treefile_test

import (
	"fmt"
	"testing"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

func TestTheKeysThatXMLWritesAreInferred(t *testing.T) {
	for nodes, want := range map[string]string{
		`<Script code="a := 1; b := 'x;y'; c := a > hp&#10;d := vec(a, 2); e := b"/>`:                       "a:float b:name c:bool d:vec e:name",
		`<Script code="late := early"/><Script code="early := true"/>`:                                      "early:bool late:bool",
		`<Script code="hq := hp +&#10; 1"/>`:                                                                "hq:float",
		`<AlwaysSuccess _skipIf="shots>2 && hp<1" _post="shots += 1; raise(fired)"/>`:                       "shots:float fired:event",
		`<SetBlackboard output_key="word" value="hello"/><SetBlackboard output_key="{spot}" value="1;2"/>`:  "word:name spot:vec",
		`<If condition="foe"><Pick near="{foe}" found="{foe}"/></If>`:                                       "foe:entity",
		`<Pick found="{=}"/><SubTree ID="Copy" from="{found}" to="{friend}"/><SubTree ID="Copy" from="3"/>`: "found:entity friend:entity to:float",
	} {
		g := newGame(t, "a.xml", `<root BTCPP_format="4"><BehaviorTree ID="T">`+nodes+
			`</BehaviorTree><BehaviorTree ID="Copy"><Script code="to := from"/></BehaviorTree>`+
			`<TreeNodesModel><SubTree ID="Copy"/></TreeNodesModel></root>`)
		if _, err := g.Load(g.files, "a.xml"); err != nil || g.keys() != "hp:float "+want {
			t.Errorf("%s\ngave %s, %v\nwant %s", nodes, g.keys(), err, want)
		}
	}
}

func TestXMLIsToldWhatToDeclare(t *testing.T) {
	g := newGame(t, "a.xml", xmlTree(`<If condition="mood == 'calm'"/>`+"\n"+`<Script code="hq = 3"/>`))
	_, err := g.Load(g.files, "a.xml")
	refused(t, err, `a.xml:3:16: … <Key name="mood" type="name"/>`, `a.xml:4:15: … did you mean "hp"?`)
}

func TestAToolMayGuessTheKeysThatXMLReads(t *testing.T) {
	g := newGame(t, "a.xml", xmlTree(`<If condition="(seen && ammo > 0 || mood == 'calm') && dist(here, there) < range"/>
		<Switch2 variable="{state}" case_1="idle" case_2="busy"><Wait seconds="{pause}"/><Wait seconds="1"/><Wait seconds="1"/></Switch2>`))
	guesses := map[string]string{}
	g.OnGuess = func(_ bt.Position, key string, t blackboard.Type) { guesses[key] = t.String() }
	g.start("a.xml")
	if got := fmt.Sprint(guesses); got != "map[ammo:float here:vec mood:name pause:float range:float seen:bool state:name there:vec]" {
		t.Errorf("guessed %s", got)
	}
}

func TestVersion3Runs(t *testing.T) {
	g := newGame(t, "Old.xml", `<root main_tree_to_execute="Main">
	<BehaviorTree ID="Set"><SetBlackboard output_key="out" value="2"/></BehaviorTree>
	<BehaviorTree ID="Main">
		<Sequence name="all">
			<SubTree ID="Set" out="level"/>
			<Parallel success_threshold="1" failure_threshold="1"><Action ID="Say" text="a"/><Say text="b"/></Parallel>
			<BlackboardCheckInt value_A="{hp}" value_B="0" return_on_mismatch="SUCCESS"><Chant text="c"/></BlackboardCheckInt>
			<RetryUntilSuccesful num_attempts="2"><ScriptCondition code="level == 2"/></RetryUntilSuccesful>
		</Sequence>
	</BehaviorTree></root>`)
	g.start("Old.xml")
	g.expect("a c running")
	g.hp.Set(&g.board, 1)
	g.expect("-c success")
}

func TestATreeWithNoIDIsNamedAfterItsFile(t *testing.T) {
	g := newGame(t, "d/idle.xml", `<root><BehaviorTree><AlwaysSuccess/></BehaviorTree></root>`,
		"typo.xml", `<root><BehaviourTree><AlwaysSuccess/></BehaviourTree></root>`)
	if name := g.start("d/idle.xml").Name(); name != "idle" {
		t.Errorf("it is called %q", name)
	}
	refused(t, g.Check(g.files, "typo.xml"), `typo.xml:1:1: … no tree`, `typo.xml:1:7: … did you mean "BehaviorTree"`)
}

func TestKeysThatBehaviorTreeCPPKeepsApartAreNotMerged(t *testing.T) {
	const subtrees = `</BehaviorTree>
<BehaviorTree ID="Count"><Script code="n := 1; hp -= 1"/></BehaviorTree>
<BehaviorTree ID="Outer"><SubTree ID="Count" n="{m}"/></BehaviorTree>
<BehaviorTree ID="Hidden"><Script code="_n := 1"/></BehaviorTree>
<BehaviorTree ID="Global"><Script code="@n := 1"/></BehaviorTree>`
	for _, c := range []struct{ main, keys, clash string }{
		{main: `<SubTree ID="Count"/><Script code="hp = 3"/><Say text="n"/>`},
		{main: `<SubTree ID="Count" n="{a}"/><SubTree ID="Count" n="{b}"/><Script code="n := a + b"/>`},
		{main: `<Script code="n := 5"/><SubTree ID="Count" _autoremap="true"/><SubTree ID="Count" n="{=}"/><SubTree ID="Global"/>`},
		{main: `<Script code="n := 5"/><SubTree ID="Count"/>`, keys: `<Keys><Key name="n" type="int"/></Keys>`},
		{main: `<Script code="n := 5"/><SubTree ID="Count"/>`, clash: "n"},
		{main: `<SubTree ID="Count"/><SubTree ID="Count"/>`, clash: "n"},
		{main: `<SubTree ID="Count"/><If condition="n > 0"/>`, clash: "n"},
		{main: `<SubTree ID="Global"/><SubTree ID="Count"/>`, clash: "n"},
		{main: `<SubTree ID="Outer"/><SubTree ID="Outer"/>`, clash: "m"},
		{main: `<Script code="_n := 5"/><SubTree ID="Hidden" _autoremap="true"/>`, clash: "_n"},
	} {
		t.Run(c.main, func(t *testing.T) {
			g := newGame(t, "a.xml", `<root BTCPP_format="4" main_tree_to_execute="T"><BehaviorTree ID="T">`+c.main+subtrees+c.keys+
				`<TreeNodesModel><SubTree ID="Count"/><SubTree ID="Outer"/><SubTree ID="Hidden"/><SubTree ID="Global"/></TreeNodesModel></root>`)
			if _, err := g.Load(g.files, "a.xml"); c.clash != "" {
				refused(t, err, `a.xml: … would share the key "`+c.clash+`"`)
			} else if err != nil {
				t.Error(err)
			}
		})
	}
}
