package splice

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noumiso/noumiso/internal/engine/editing"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// corePorts knows the nodes of package bt. Any other has one port.
func corePorts() Ports {
	known := map[string][]bt.Port{}
	for _, k := range bt.NewLibrary[int](new(blackboard.Schema)).Kinds() {
		known[strings.ToLower(k.Name)] = k.Ports
	}
	return func(e *document.Element) []bt.Port {
		if ports, ok := known[strings.ToLower(*e.Kind())]; ok {
			return ports
		}
		return []bt.Port{{Name: "first", Type: bt.PortPlace}}
	}
}

func node(kind string, ports ...string) editing.Node {
	n := editing.Node{Kind: kind}
	for i := 0; i < len(ports); i += 2 {
		n.Ports = append(n.Ports, editing.Port{Name: ports[i], Value: ports[i+1]})
	}
	return n
}

type (
	change = editing.Change
	path   = editing.Path
)

func set(at path, port, value string) change {
	return change{Op: editing.Set, At: at, Name: port, Value: value}
}

func insert(at path, kind string, ports ...string) change {
	return change{Op: editing.Insert, At: at, Node: node(kind, ports...)}
}

func key(name, field, value string) change {
	return change{Op: editing.SetKey, Name: name, Field: field, Value: value}
}

func TestWhatAnEditWrites(t *testing.T) {
	const head = "version: 1\ntrees:\n  T:\n"
	for _, c := range []struct {
		name, before, after string
		changes             []change
	}{
		{"from nothing", head, `version: 1
keys:
  hp: {type: float, default: 100}
  mood: {type: name, values: [calm, angry]}
trees:
  T:
    - Selector:
        - If: "!hp"
          abort: Both
          do:
            - Go: [3, 4]
        - Wait: 1

  U:
    params: {a: null, b: 2}
    do:
      - Wait: b
`, []change{
			insert(path{0, 0}, "Selector"), insert(path{0, 0, 0}, "Wait", "seconds", "1"), insert(path{0, 0, 0}, "If"), insert(path{0, 0, 0, 0}, "Go"),
			set(path{0, 0, 0}, "condition", "!hp"), set(path{0, 0, 0}, "abort", "Both"), set(path{0, 0, 0, 0}, "first", "3, 4"),
			key("hp", "type", "float"), key("hp", "default", "100"), key("mood", "type", "name"), key("mood", "values", "calm,angry"),
			{Op: editing.AddTree, Name: "U"}, insert(path{1, 0}, "Wait", "seconds", "b"),
			{Op: editing.SetParam, At: path{1}, Name: "a"}, {Op: editing.SetParam, At: path{1}, Name: "b", Value: "2"},
		}},
		{"comments move with their node",
			head + "    # first\n    - A # a\n\n    # second\n    - Sequence:\n        - B\n",
			head + "    # second\n    - Sequence:\n        - B\n        # first\n        - A # a\n",
			[]change{{Op: editing.Move, At: path{0, 0}, To: path{0, 1, 1}}}},
		{"comments stay out of brackets",
			head + "    - Sequence: [A]\n    # why\n    - Wait: 1 # how long\n",
			head + "    # why\n    # how long\n    - Sequence: [A, {Wait: 1}]\n",
			[]change{{Op: editing.Move, At: path{0, 1}, To: path{0, 0, 1}}}},
		{"wrap a root", head + "    Selector: # top\n      - A\n", head + "    Repeat: 3\n    do:\n      - Selector: # top\n          - A\n",
			[]change{{Op: editing.Wrap, At: path{0, 0}, Node: node("Repeat", "count", "3")}}},
		{"a comma in brackets", head + "    - {If: a, do: [B]}\n", head + "    - {If: \"f(a, b)\", do: [B]}\n", []change{set(path{0, 0}, "condition", "f(a, b)")}},
		{"another kind", head + "    - Selector: [A]\n", head + "    - Sequence: [A]\n", []change{{Op: editing.Become, At: path{0, 0}, Name: "Sequence"}}},
		{"rename a key",
			"version: 1\nkeys: {hp: int}\ntrees:\n  T: [{If: hp < 3 && hpx, name: hp}, {Script: 'm = \"hp\"'}]\n",
			"version: 1\nkeys: {life: int}\ntrees:\n  T: [{If: life < 3 && hpx, name: hp}, {Script: 'm = \"hp\"'}]\n",
			[]change{{Op: editing.RenameKey, Name: "hp", Value: "life"}}},
		{"rename a tree", "version: 1\nmain: T\ntrees:\n  T: A\n  U: [{SubTree: T}, T]\n", "version: 1\nmain: V\ntrees:\n  V: A\n  U: [{SubTree: V}, V]\n",
			[]change{{Op: editing.RenameTree, At: path{0}, Value: "V"}}},
		{"paste XML", head + "    - A\n", head + "    - A\n    - Inverter:\n        - Wait: 2\n",
			[]change{{Op: editing.Paste, At: path{0, 1}, Value: `<Inverter><Wait seconds="2"/></Inverter>`}}},
		{"JSON", "{\n  \"version\": 1,\n  \"trees\": {\n    \"T\": []\n  }\n}\n", `{
  "version": 1,
  "keys": {
    "hp": "int"
  },
  "trees": {
    "T": {"params": {"a": null}, "do": [
      {"Sequence": [
        {"Wait": 1},
        "A"
      ]}
    ]}
  }
}
`, []change{
			insert(path{0, 0}, "Sequence"), insert(path{0, 0, 0}, "A"), insert(path{0, 0, 0}, "Wait", "seconds", "1"), key("hp", "type", "int"),
			{Op: editing.SetParam, At: path{0}, Name: "a"},
		}},
		{"XML", "<root BTCPP_format=\"4\">\n\t<BehaviorTree ID='T'>\n\t\t<!-- why -->\n\t\t<If condition='a'/>\n\t</BehaviorTree>\n</root>\n", `<root BTCPP_format="4">
	<Keys>
		<Key name="hp" type="int"/>
	</Keys>
	<BehaviorTree ID='T'>
		<!-- why -->
		<Inverter>
			<If condition='hp &lt; 3'/>
		</Inverter>
	</BehaviorTree>
	<TreeNodesModel>
		<SubTree ID="T">
			<input_port name="a" default="2"/>
		</SubTree>
	</TreeNodesModel>
</root>
`, []change{
			set(path{0, 0}, "condition", "hp < 3"), {Op: editing.Wrap, At: path{0, 0}, Node: node("Inverter")}, key("hp", "type", "int"),
			{Op: editing.SetParam, At: path{0}, Name: "a", Value: "2"},
		}},
	} {
		f, err := Open(c.before, map[byte]document.Format{'{': document.JSON, '<': document.XML}[c.before[0]], corePorts())
		if err == nil {
			_, err = f.Change(c.changes)
		}
		if diff := cmp.Diff(c.after, f.text); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", c.name, err, diff)
		}
	}
}

func TestAnyValueIsReadBack(t *testing.T) {
	for _, text := range []string{
		"version: 1\ntrees:\n  T:\n    - Go: x # note\n", "version: 1\ntrees:\n  T: [Go: x]\n", `{"version": 1, "trees": {"T": "Go"}}`, `<root><BehaviorTree><Go/></BehaviorTree></root>`,
	} {
		for _, value := range []string{"!a", "a: b", "a #b", `"a" == 'b'`, "{key}", "[1]", "1, 2; 3, 4", "-1", "- a", "null", "a\nb", "é ? 1 : 2", "<&>", "*a", `\`, "007", "a:"} {
			for _, port := range []string{"first", "other"} {
				f, _ := Open(text, map[byte]document.Format{'{': document.JSON, '<': document.XML}[text[0]], corePorts())
				if _, err := f.Change([]change{set(path{0, 0}, port, value)}); err != nil || f.attr(f.element(path{0, 0}), port).Value != value {
					t.Errorf("%q: %v\n%s", value, err, f.text)
				}
			}
		}
	}
}

func TestWhatIsRefused(t *testing.T) {
	const text = "version: 1\nkeys: {hp: int, mp: int}\ntrees:\n  T:\n    - &a {Wait: 1}\n    - *a\n    - Sequence: [A]\n"
	for want, c := range map[string]change{
		"alias":         set(path{0, 1}, "seconds", "2"),
		"no such node":  {Op: editing.Remove, At: path{0, -1}},
		"into itself":   {Op: editing.Move, At: path{0, 2}, To: path{0, 2, 0}},
		"already":       {Op: editing.RenameKey, Name: "hp", Value: "mp"},
		"letters":       {Op: editing.AddTree, Name: "a: b"},
		"holds no node": {Op: editing.Paste, At: path{0, 0}, Value: "{"},
		"of a port":     set(path{0, 2}, "a b", "1"),
	} {
		f, _ := Open(text, document.YAML, corePorts())
		if _, err := f.Change([]change{c}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", want, err)
		}
	}
}
