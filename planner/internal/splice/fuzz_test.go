package splice

import (
	"testing"

	"github.com/noumiso/noumiso/internal/engine/editing"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// FuzzChange wants any change to any text to be made or refused, with no panic.
func FuzzChange(f *testing.F) {
	ops := []editing.Op{
		editing.Insert, editing.Paste, editing.Copy, editing.Remove, editing.Move, editing.Wrap, editing.Unwrap, editing.Become, editing.Set, editing.SetKey,
		editing.RenameKey, editing.RemoveKey, editing.AddTree, editing.RenameTree, editing.RemoveTree, editing.SetParam, editing.RemoveParam,
	}
	for _, text := range []string{
		"version: 1\nkeys:\n  a: &k {type: int}\n  b: *k\ntrees:\n  T: &t\n    - ? If\n      : a\n      do: &n Wait\n    - [x]\n    - *n : 1\n  U: *t\n",
		"version: 1\nkeys:\n  a:\ntrees:\n  T:\n    params: [a]\n    Sequence:\n    - Script: >\n        a = 1\n    -\n      # c\n      Go: {a, do: B}\n    - do:\n",
		"{version: 1, trees: {T: [A: [B, # c\n  C,], {D: , do: [E]}], U: A}}",
		`{"version": 1, "keys": {"a": null}, "trees": {"T": {"params": ["a"], "do": {"If": null, "a": [1, 2], "do": ["A"]}}, "U": "A"}}`,
		`<root><Keys><Key name="a"/></Keys><BehaviorTree><Action ID="A" a = '1'><!-- </x> --><B/></Action><SubTree ID="T"/></BehaviorTree></root>`,
	} {
		for op := range ops {
			for _, at := range [][]byte{{0}, {0, 0}, {0, 1}, {0, 0, 0}, {0, 0, 1}, {1, 0}} {
				f.Add(text, byte(op), at, "b")
			}
		}
	}
	ports := corePorts()
	f.Fuzz(func(_ *testing.T, text string, op byte, steps []byte, value string) {
		c := change{Op: ops[int(op)%len(ops)], To: path{0, 0}, Name: "a", Field: "default", Value: value, Node: node("Inverter")}
		for _, step := range steps {
			c.At = append(c.At, int(step%3))
		}
		for _, format := range []document.Format{document.YAML, document.JSON, document.XML} {
			if file, err := Open(text, format, ports); err == nil {
				_, _ = file.Change([]change{c})
			}
		}
	})
}
