package splice

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/internal/engine/editing"
	"github.com/noumiso/noumiso/planner/internal/document"
)

var thorough = flag.Bool("splice.all", false, "make every kind of edit to every node in every format, and not one kind to each")

// sameOutside reports whether a text is an original but for some of its lines, which count from 1.
func sameOutside(original *File, text string, first, last int) bool {
	head, tail := original.text[:original.offset(first, 1)], original.text[original.offset(last+1, 1):]
	return len(head)+len(tail) <= len(text) && strings.HasPrefix(text, head) && strings.HasSuffix(text, tail)
}

var comment = regexp.MustCompile(`(?m)(?:^| )(#.*)|(<!--.*)`)

func comments(text string) (all []string) {
	for _, m := range comment.FindAllStringSubmatch(text, -1) {
		all = append(all, m[1]+m[2])
	}
	slices.Sort(all)
	return all
}

// exampleFiles returns each example's, and some in other styles, as they are and in the other formats.
func exampleFiles(t *testing.T) map[string]*File {
	files := map[string]*File{}
	patterns := []string{"example/*/*.yaml", "testdata/v1/tree.*", "planner/bt/treefile/testdata/idioms.*"}
	for _, pattern := range patterns {
		names, _ := filepath.Glob("../../../" + pattern)
		if len(names) == 0 {
			t.Fatal("no file matches", pattern)
		}
		for _, name := range names {
			text, _ := os.ReadFile(name)
			format, _ := document.FormatOf(name)
			f, err := Open(string(text), format, corePorts())
			if err != nil {
				t.Fatal(name, err)
			}
			files[name[9:]] = f
			if *thorough && format == document.YAML {
				root := document.Read("", text, format, new(document.Report))
				root.WalkNodes(func(e *document.Element) {
					if a := e.Attr(document.FirstPort); a != nil {
						a.Name = f.port(e, a.Name).Name
					}
				})
				for suffix, to := range map[string]document.Format{".json": document.JSON, ".xml": document.XML} {
					text, _ := document.Write(root, to)
					files[name[9:]+suffix], _ = Open(string(text), to, corePorts())
				}
			}
		}
	}
	return files
}

func TestAnEditChangesOnlyTheLinesConcerned(t *testing.T) {
	for name, original := range exampleFiles(t) {
		t.Run(name, func(t *testing.T) {
			var paths []path
			var lines []int
			_ = walk(nil, editing.Node{Children: original.Outline().Trees}, func(at path, n editing.Node) error {
				paths, lines = append(paths, at), append(lines, n.Line)
				return nil
			})
			for i, at := range paths {
				// A node's lines reach to the next that is not below it.
				end := len(original.lines)
				if k := slices.IndexFunc(paths[i+1:], func(p path) bool { return len(p) <= len(at) }); k >= 0 {
					end = lines[i+1+k]
				}
				if len(at) > 1 {
					tryEdits(t, original, at, i, lines[i], end)
				}
			}
		})
	}
}

func tryEdits(t *testing.T, original *File, at path, turn, line, end int) {
	parent, i := split(at)
	n, siblings := original.take(at), len(original.element(parent).Children)
	edits := []struct{ do, undo change }{
		{set(at, "_while", "a, b"), set(at, "_while", "")},
		{insert(at, "Wait", "seconds", "7"), change{Op: editing.Remove, At: at}},
		{insert(below(parent, i+1), "New"), change{Op: editing.Remove, At: below(parent, i+1)}},
		{insert(below(at, 0), "New", "a", "1"), change{Op: editing.Remove, At: below(at, 0)}},
		{change{Op: editing.Wrap, At: at, Node: node("Inverter")}, change{Op: editing.Unwrap, At: at}},
		{change{Op: editing.Remove, At: at}, change{Op: editing.Paste, At: at, Value: n.clipboard()}},
		{change{Op: editing.Move, At: at, To: path{0, 0}}, change{}},
	}
	for _, p := range n.Ports {
		edits = append(edits, struct{ do, undo change }{set(at, p.Name, "changed"), set(at, p.Name, "")})
	}
	for k, e := range edits {
		if !*thorough && k != turn%len(edits) {
			continue
		}
		f := *original
		if _, err := f.Change([]change{e.do}); err != nil {
			t.Errorf("line %d, %+v: %v", line, e.do, err)
			continue
		}
		// The comment above it, an empty line, and a neighbour's comma are concerned too. So is a parent with no other child.
		from, to := line-strings.Count(n.above, "\n")-2, end+1
		if siblings == 1 {
			from = original.element(parent).At.Line - 1
		}
		if a := original.attr(original.element(at), e.do.Name); a != nil && e.do.Op == editing.Set {
			from, to = a.At.Line, a.ValueAt.Line+strings.Count(strings.TrimSpace(a.Value), "\n")
		}
		if e.do.Op != editing.Move && !sameOutside(original, f.text, from, to) {
			t.Errorf("line %d, %+v: more than lines %d to %d changed", line, e.do, from, to)
		}
		if e.do.Op != editing.Remove && !slices.Equal(comments(original.text), comments(f.text)) {
			t.Errorf("line %d, %+v: the comments changed", line, e.do)
		}
		if e.undo.Op == "" || !*thorough && e.undo.Op != editing.Paste {
			continue
		}
		if _, err := f.Change([]change{e.undo}); err != nil || !slices.Equal(comments(original.text), comments(f.text)) {
			t.Errorf("line %d, %+v and then %+v: %v, or the comments changed", line, e.do, e.undo, err)
		}
	}
}
