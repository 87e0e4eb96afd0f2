package treefile_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
)

func TestAPaletteStandsInForTheGame(t *testing.T) {
	g := guardGame(t)
	g.library.Service("Scan", func(p *bt.Ports) func(*game) {
		p.Choice("sense", []string{"sight", "sound"}, "<b>Which</b> & how.")
		p.Flag("far", true, "")
		p.Points("route", "")
		return func(*game) {}
	}, bt.Doc(`Looks "round".`))
	g.start("guard.yaml")
	palette, err := treefile.Palette(g.library)
	if err != nil {
		t.Fatal(err)
	}
	g.write("palette.xml", string(palette))

	tool := bt.NewLibrary[int](new(blackboard.Schema))
	loader := treefile.NewLoader(tool)
	if err := loader.StandIn(g.files, "palette.xml"); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(g.library.Kinds(), tool.Kinds()); diff != "" {
		t.Error(diff)
	}
	if again, _ := treefile.Palette(tool); string(again) != string(palette) {
		t.Error(cmp.Diff(string(palette), string(again)))
	}
	if err := loader.Check(g.files, "guard.yaml"); err != nil {
		t.Error(err)
	}
}

func TestAPaletteMayRedefineANode(t *testing.T) {
	g := newGame(t, "a.xml", xmlTree(`<Wait wait_duration="5"/><Repeat num_cycles="2"><Say text="a" loud="1"/></Repeat>`),
		"p.yaml", "version: 1\nnodes:\n  Wait: {ports: {wait_duration: double}}\n  Repeat: {kind: Decorator, ports: [num_cycles]}\n  Odd: Acton")
	refused(t, g.StandIn(g.files, "p.yaml"), `p.yaml:5:3: … did you mean "Action"`)
	refused(t, g.Check(g.files, "a.xml"), `a.xml:3:69: unknown port "loud"`)
	if page := string(treefile.Reference(g.library)); strings.Count(page, "### Wait\n") != 1 || !strings.Contains(page, "### Wait\n\n| Port") {
		t.Errorf("the reference does not list the palette's Wait alone:\n%s", page)
	}
	if slices.ContainsFunc(g.library.Kinds(), func(k bt.Kind) bool { return strings.HasPrefix(k.Name, "Repeat ") }) {
		t.Error("a stand-in has replaced Repeat, which takes all that the palette allows")
	}
}

func TestXMLIsWrittenInBehaviorTreeCPPsWords(t *testing.T) {
	g := newGame(t, "a.yaml", `version: 1
trees:
  A:
    - Selector:
        - Retry: 2
          do: [{Wait: 1}, {SubTree: B, n: 1}]
        - Repeat: [Mystery]
    - B: 2
  B: {params: [n], do: {If: n < 2 && hp > 0}}`, "b.yaml", "version: 1\ntrees: {A: {Mystery: 3}}")
	conversion := treefile.Conversion{Kinds: g.library.Kinds()}
	text, err := treefile.Convert(g.files, "a.yaml", "a.xml", conversion)
	want := `<?xml version="1.0"?> <root BTCPP_format="4" main_tree_to_execute="A"> <BehaviorTree ID="A"> <Sequence> <Fallback> ` +
		`<RetryUntilSuccessful num_attempts="2"> <Sequence> <Wait seconds="1"/> <SubTree ID="B" n="1" _autoremap="true"/> </Sequence> </RetryUntilSuccessful> ` +
		`<Repeat num_cycles="-1"> <Mystery/> </Repeat> </Fallback> <SubTree ID="B" n="2" _autoremap="true"/> </Sequence> </BehaviorTree> ` +
		`<BehaviorTree ID="B"> <ScriptCondition code="n &lt; 2 &amp;&amp; hp &gt; 0"/> </BehaviorTree> ` +
		`<TreeNodesModel> <SubTree ID="B"> <input_port name="n"/> </SubTree> </TreeNodesModel> </root>`
	if diff := cmp.Diff(want, strings.Join(strings.Fields(string(text)), " ")); diff != "" || err != nil {
		t.Error(diff, err)
	}
	_, err = treefile.Convert(g.files, "b.yaml", "b.xml", conversion)
	refused(t, err, "b.yaml:2:13: … the name of the port")
}

func TestTheReferenceKeepsAGamesWordsAsText(t *testing.T) {
	g := newGame(t)
	g.library.Condition("Odd", func(p *bt.Ports) func(*game) bool {
		p.Text("a_b", "x|y", "One\n\n# two")
		return nil
	}, bt.Doc("<script>[a](b)"))
	page := string(treefile.Reference(g.library))
	for _, want := range []string{`\<script\>\[a\](b)`, `| a_b | text | x\|y | One \# two |`} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}
