package document

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/noumiso/noumiso/internal/textfile"
)

var formats = []Format{YAML, JSON, XML}

func read(text string, format Format) (*Element, error) {
	clean, err := textfile.Decode("f", []byte(text))
	if err != nil {
		return nil, err
	}
	var report Report
	root := Read("f", clean, format, &report)
	return root, report.Err()
}

// spell writes an element so that two are equal if they mean the same.
func spell(e *Element) string {
	var attrs, children, ports []string
	for _, a := range e.Attrs {
		attrs = append(attrs, fmt.Sprintf("%q=%q", strings.ToLower(a.Name), a.Value))
	}
	name := strings.ToLower(e.Name)
	if !isXMLName(name) && e.Attr(ID) == nil {
		name, attrs = "action", append(attrs, fmt.Sprintf(`"id"=%q`, e.Name))
	} else if e.Is(Categories...) {
		name = "action"
	}
	for _, child := range e.Children {
		if child.IsPort() {
			ports = append(ports, spell(child))
		} else {
			children = append(children, spell(child))
		}
	}
	slices.Sort(attrs)
	return fmt.Sprintf("%s%v%q%v%v", name, attrs, e.Text, ports, children)
}

// meaning spells a file, whose sections may come in any order.
func meaning(root *Element) []string {
	parts := []string{spell(&Element{Name: Root, Attrs: root.Attrs})}
	for _, e := range slices.Concat(root.Children, root.Entries(Keys), root.Entries(Palette)) {
		if e.Is(Tree) && e.Get(ID) == "" {
			e = &Element{Name: Tree, Attrs: e.Without(ID), Children: e.Children}
		}
		if !e.Is(Keys, Palette) {
			parts = append(parts, spell(e))
		}
	}
	slices.Sort(parts)
	return parts
}

func commentWords(root *Element) (words []string) {
	root.Walk(func(e *Element) {
		all := strings.Join(slices.Concat(e.Before, e.After), " ")
		words = append(words, strings.FieldsFunc(all, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })...)
	})
	slices.Sort(words)
	return words
}

type failer interface{ Fatalf(string, ...any) }

func checkRoundTrips(t failer, root *Element) {
	for _, format := range formats {
		text, err := Write(root, format)
		if err != nil {
			if format == XML && strings.Contains(err.Error(), "XML cannot hold") {
				continue
			}
			t.Fatalf("writing format %d: %v", format, err)
		}
		again, err := read(string(text), format)
		if err != nil {
			t.Fatalf("%v, in\n%s", err, text)
		}
		if diff := cmp.Diff(meaning(root), meaning(again)); diff != "" {
			t.Fatalf("%s\nin\n%s", diff, text)
		}
		if diff := cmp.Diff(commentWords(root), commentWords(again)); diff != "" && format != JSON {
			t.Fatalf("comments: %s\nin\n%s", diff, text)
		}
	}
}

func TestRandomFilesPassThroughEveryFormat(t *testing.T) {
	names := rapid.SampledFrom([]string{"Go", "stop", "do", "params", "xml", "SubTree", "Action", "ID", "id", "name", "Ünï", "null", "_while", "doc"})
	values := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
		"", " ", "1.50", "007", "1e999", "true", "no", "~", "null", "{a}", "!a && b < 3", "a: b # c", "3, 4", "a\nb\n", " a\n\tb", "]]>", "&lt;", "<<", "😀",
	}))
	comments := rapid.SliceOfN(rapid.SampledFrom([]string{"why", "a -- b --->", "# 1", "x: [y"}), 0, 2)
	var element func(t *rapid.T, name string, depth int) *Element
	element = func(t *rapid.T, name string, depth int) *Element {
		e := &Element{Name: name, Before: comments.Draw(t, "before"), After: comments.Draw(t, "after")}
		for _, attr := range rapid.SliceOfNDistinct(names, 0, 3, rapid.ID).Draw(t, "attrs") {
			e.Attrs = append(e.Attrs, Attr{Name: attr, Value: values.Draw(t, "value")})
		}
		for range rapid.IntRange(0, depth).Draw(t, "children") {
			e.Children = append(e.Children, element(t, names.Draw(t, "name"), depth-1))
		}
		return e
	}
	rapid.Check(t, func(t *rapid.T) {
		identified := func(name, attr, id string, depth int) *Element {
			e := element(t, name, depth)
			e.Attrs = append(slices.DeleteFunc(e.Attrs, func(a Attr) bool { return strings.EqualFold(a.Name, attr) }), Attr{Name: attr, Value: id})
			return e
		}
		model := identified(SubTree, ID, rapid.SampledFrom([]string{"A", "Other"}).Draw(t, "model"), 1)
		model.Children = append(model.Children, identified("output_port", "name", "p", 0), identified("input_port", "name", "q", 0))
		root := identified(Root, XMLVersion, rapid.SampledFrom([]string{"3", "4"}).Draw(t, "version"), 1)
		root.Children = append(root.Children,
			identified(Include, "path", "a.xml", 0), identified(Tree, ID, "A", 3), identified(Tree, ID, "B", 1),
			&Element{Name: Keys, Children: []*Element{identified(Key, "name", "hp", 0)}}, &Element{Name: Palette, Children: []*Element{model}})
		checkRoundTrips(t, root)
	})
}

func fuzz(f *testing.F, format Format, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if root, err := read(text, format); err == nil {
			checkRoundTrips(t, root)
		}
	})
}

func FuzzYAML(f *testing.F) {
	fuzz(f, YAML, `# top
version: 1
main: A
include: [b.xml, {path: c.xml, ros_pkg: p}]
keys:
  hp: {type: float, default: 3} # why
  post: vec
trees:
  A:
    Selector:
      # first
      - If: hp < 3
        do: &both [Flee, {MoveTo: [1, 2]}]
      - Sequence: *both
      - SubTree: B
        to: {post}
      # last
  B:
    params: {to: 1}
    do: Rest
nodes:
  Flee: {kind: Action, ports: {from: {direction: inout, doc: Whom.}}}
`, "version: 1\ntrees: {A: &a [*a]}")
}

func FuzzJSON(f *testing.F) {
	fuzz(f, JSON, `{"version": 1, "keys": {"a": "int"}, "xml": {"do": [{"X": {"$text": "t"}}]},
"trees": {"A": {"Sequence": ["B", {"If": "a\n\ud83d\ude00", "do": [{"C": {"n": 1.50, "m": null}}]}]}}}`)
}

func FuzzXML(f *testing.F) {
	fuzz(f, XML, `<?xml version="1.0"?><!-- a -- b --><root BTCPP_format='4' x="1"><include path="a"/>
<BehaviorTree ID="A"><Sequence _while="a<b && c&#10;"><Action ID="B" do="1"/><!-- c --></Sequence></BehaviorTree>
<Keys><Key name="a" type="int"/></Keys>
<TreeNodesModel><SubTree ID="A"><input_port name="p" default="1"><![CDATA[<d>]]></input_port></SubTree></TreeNodesModel></root>`)
}
