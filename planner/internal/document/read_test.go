package document

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// brief writes a node on one line.
func brief(e *Element) string {
	s := e.Name
	for _, a := range e.Attrs {
		s += fmt.Sprintf(" %s=%q", a.Name, a.Value)
	}
	for _, child := range e.Children {
		s += " (" + brief(child) + ")"
	}
	return s
}

func inTree(node string) string {
	return "version: 1\ntrees:\n  T:\n    - " + strings.ReplaceAll(node, "\n", "\n      ")
}

func inXML(node string) string {
	return "<root BTCPP_format=\"4\">\n<BehaviorTree ID=\"T\">\n" + node + "\n</BehaviorTree></root>"
}

func TestWaysToWriteANode(t *testing.T) {
	for text, want := range map[string]string{
		inTree("Flee"):                                     `Flee`,
		inTree("Flee:"):                                    `Flee`,
		inTree("Wait: 1.50"):                               `Wait ="1.50"`,
		inTree("Sequence: [A, B]"):                         `Sequence (A) (B)`,
		inTree("If: a && b\nabort: Both\ndo: [A, B]"):      `If ="a && b" abort="Both" (A) (B)`,
		inTree("abort: Both\ndo: A\nIf: a"):                `If ="a" abort="Both" (A)`,
		inTree("If:\n  condition: a\n  do:\n    - A"):      `If condition="a" (A)`,
		inTree("If:\ncondition: a\ndo:\n- A"):              `If condition="a" (A)`,
		inTree("MoveTo: [3, -4.5]"):                        `MoveTo ="3, -4.5"`,
		inTree("MoveTo: {post}\nvia: [[1, 2], [3, 4]]"):    `MoveTo ="{post}" via="1, 2; 3, 4"`,
		inTree("SubTree: Flee\nfrom: no"):                  `SubTree ID="Flee" from="no"`,
		inTree("Sequence: [&a {Wait: 1}, *a]"):             `Sequence (Wait ="1") (Wait ="1")`,
		inXML(`<If c = 'a<b && "c" &lt;&#x41;&#66;&x;'/>`): `If c="a<b && \"c\" <AB&x;"`,
		inXML("<Script code=\"a = 1\nb = 2\"></script >"):  `Script code="a = 1\nb = 2"`,
		inXML(`<!-- a -- b --><SubTree id="1" ID="A"/>`):   `SubTree id="1" ID="A"`,
	} {
		format := YAML
		if text[0] == '<' {
			format = XML
		}
		root, err := read(text, format)
		if err != nil {
			t.Errorf("%s\n%v", text, err)
		} else if got := brief(root.Entries(Tree)[0]); got != want {
			t.Errorf("%s\nread as %s, want %s", text, got, want)
		}
	}
}

func TestAFileMayDeclareItsVersionOfYAML(t *testing.T) {
	for _, top := range []string{"%YAML 1.1\n", "%YAML 1.2\n", "# A guard.\n\n%YAML  1.2 # the latest\n"} {
		root, err := read(top+"---\n"+inTree(`Say: "%YAML 1.2"`)+"\n...\n", YAML)
		if err != nil || !strings.Contains(brief(root), `Say ="%YAML 1.2"`) {
			t.Errorf("%q gives %v", top, err)
		}
	}
}

func TestMistakes(t *testing.T) {
	bomb := "version: 1\ntrees:\n  a0: &a0 [A, A]\n"
	for i := range 60 {
		bomb += fmt.Sprintf("  a%d: &a%[1]d [{S: *a%d}, {S: *a%[2]d}]\n", i+1, i)
	}
	long := inTree("S:\n- A: &s " + strings.Repeat("x", 1<<20) + strings.Repeat("\n- A: *s", 100))
	for _, c := range []struct {
		format         Format
		text, at, want string
	}{
		{YAML, " \n", "1:1", "empty"},
		{YAML, "# only\n", "1:1", "empty"},
		{YAML, "- A", "1:1", "is a mapping"},
		{YAML, "trees: {}", "1:1", `"version: 1"`},
		{YAML, "version: 2\nnew: 1", "1:10", `not "2"`},
		{YAML, "version: 1\ntress: {}", "2:1", `did you mean "trees"`},
		{YAML, "version: 1\ntrees:\n  - A", "3:3", "no dash"},
		{YAML, "version:\u00a01\n\ntrees: {}", "1:9", "no-break space"},
		{YAML, "version: 1\ntrees:\n\tA: B", "3:1", "not tabs"},
		{YAML, "version: 1\ntrees:\n  A: B\n  A: C", "4:3", "first is on line 3"},
		{YAML, "version: 1\n---\nversion: 1", "2:1", "second document"},
		{YAML, "version: 1\nmain: a\x01", "2:8", "control characters"},
		{YAML, "version: 1\ninclude: [{ros_pkg: a}]", "2:11", "no path"},
		{YAML, inTree("If: !alive"), "4:11", "in quotes"},
		{YAML, inTree("If: ! alive"), "4:11", "in quotes"},
		{YAML, inTree("If: !alive && x"), "4:11", "in quotes"},
		{YAML, inTree("If: !(a || b)"), "4:16", "in quotes"},
		{YAML, inTree("If: a ? b : c"), "4:17", "in quotes"},
		{YAML, inTree("If: \"a\n\nb"), "4:11", "quotes"},
		{YAML, inTree("MoveTo: {goal: 3, 4}"), "4:25", "a comma ends a value"},
		{YAML, inTree("A: 1\nb: 1\nb: 2"), "6:7", "given twice"},
		{YAML, inTree("A: 1\nchildren: [B]"), "5:7", `go under "do"`},
		{YAML, "version: 1\ntrees: {A: {parms: {x: 1}, do: B}}", "2:13", `did you mean "params"`},
		{YAML, inTree("A: [B]\ndo: [C]"), "5:7", "second list"},
		{YAML, inTree("A: 1\n<<: {b: 1}"), "5:7", "merging"},
		{YAML, inTree("A: 1\nb: {c: 1}"), "5:10", "one value"},
		{YAML, inTree("- A"), "4:7", "not a node"},
		{YAML, inTree("S: &a [{S: *a}]"), "4:18", "its own anchor"},
		{YAML, bomb, "19:8", "aliases expanded"},
		{YAML, long, "12:9", "aliases expanded"},
		{YAML, inTree(strings.Repeat("[", 1e5)), "4:783", "nest more"},
		{JSON, `{"version": 1,}`, "1:15", "remove the comma"},
		{JSON, "{\n  // é\n}", "2:3", "no comments"},
		{JSON, `{"version": 1`, "1:13", "unexpected end"},
		{JSON, `{"version": 1, "trees": {"é": [{"A": 1, "b": 1, "b": 2}]}}`, "1:49", "given twice"},
		{JSON, strings.Repeat("[", 1000) + strings.Repeat("]", 1000), "1:777", "nest more"},
		{XML, "version: 1", "1:1", "is the file XML"},
		{XML, "<html/>", "1:1", "<root>"},
		{XML, "<root/><root/>", "1:8", "follows the end"},
		{XML, `<root BTCPP_format="5"/>`, "1:21", "only 3 and 4"},
		{XML, `<!DOCTYPE r [<!ENTITY a "b">]><root/>`, "1:1", "entities"},
		{XML, "<root>\n<BehaviorTree>", "2:1", "never closed"},
		{XML, inXML("<A>"), "4:1", "<A> of line 3 is open"},
		{XML, inXML("<A b=1/>"), "3:6", "quotes"},
		{XML, inXML(`<A b="1/><C d="2"/>`), "3:16", "quote missing"},
		{XML, inXML(`<A b="1" b="2"/>`), "3:10", "given twice"},
		{XML, inXML(`<S>Wait/></S>`), "3:1", "stray text"},
		{XML, inXML("<!-- a"), "3:1", "never closed"},
		{XML, inXML(strings.Repeat("<a>", 1e5)), "3:769", "nest more"},
		{XML, inXML(strings.Repeat("<a/>", maxValues)), "3:2097137", "more than"},
	} {
		_, err := read(c.text, c.format)
		if got := fmt.Sprint(err); !strings.HasPrefix(got, "f:"+c.at+": ") || !strings.Contains(got, c.want) || strings.Contains(got, "\n") {
			t.Errorf("%.80q\ngave %.300s\nwant one error at %s with %q", c.text, got, c.at, c.want)
		}
	}
}

func TestTheDeepestTreePassesThroughEveryFormat(t *testing.T) {
	root, err := read(inXML(strings.Repeat(`<a b="1">`, MaxDepth)+strings.Repeat("</a>", MaxDepth)), XML)
	if err != nil {
		t.Fatal(err)
	}
	checkRoundTrips(t, root)
}

func TestYAMLIsWrittenAsItIsTyped(t *testing.T) {
	const text = `# A guard.

version: 1
main: Guard
include:
  # Shared.
  - common.yaml
keys:
  # Health.
  hp: float
trees:
  # The first.
  Guard:
    Selector:
      # Fight
      #   if able.
      - If: "!hurt"
        abort: Both
        do:
          - Attack
          # - Taunt
      - Sequence:
          - Wait: 2
            # - Yawn
      - SubTree: Rest
        time: 3
  Rest:
    params:
      time: 1
    do:
      - Wait: time
`
	root, err := read(text, YAML)
	if err != nil {
		t.Fatal(err)
	}
	got, err := Write(root, YAML)
	if diff := cmp.Diff(text, string(got)); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestVersionsOfTheXML(t *testing.T) {
	root, err := read(`<root><BehaviorTree><Control ID="SequenceStar"><Parallel success_threshold="1"/>
		<SubTree ID="A" name="n" to="post" n="3"/><SubTree ID="A" __shared_blackboard="true"/>
		<SubTreePlus ID="A" to="word" __autoremap="1"/><SubTree ID="A"/></Control></BehaviorTree></root>`, XML)
	if err != nil {
		t.Fatal(err)
	}
	Upgrade(root)
	want := `root BTCPP_format="4" (BehaviorTree (Control ID="SequenceWithMemory" (Parallel success_count="1")` +
		` (SubTree ID="A" name="n" to="{post}" n="3") (SubTree ID="A" _autoremap="true")` +
		` (SubTree ID="A" to="word" _autoremap="1") (SubTree ID="A")))`
	if got := brief(root); got != want {
		t.Errorf("upgraded to %s", got)
	}
	var report Report
	Downgrade(root, &report)
	want = `root BTCPP_format="3" (BehaviorTree (Control ID="SequenceStar" (Parallel success_threshold="1")` +
		` (SubTreePlus ID="A" name="n" to="{post}" n="3") (SubTreePlus ID="A" __autoremap="true")` +
		` (SubTreePlus ID="A" to="word" __autoremap="1") (SubTree ID="A")))`
	if got := brief(root); got != want || report.Err() != nil {
		t.Errorf("downgraded to %s, %v", got, report.Err())
	}
	root.Entries(Tree)[0].Set("_while", "a")
	if Downgrade(root, &report); !strings.Contains(fmt.Sprint(report.Err()), "has no _while") {
		t.Errorf("downgrading _while gave %v", report.Err())
	}
}
