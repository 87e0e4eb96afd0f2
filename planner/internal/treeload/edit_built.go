package treeload

import (
	"fmt"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// builtSuffix makes the name of a tree that was built in Go that of a file.
const builtSuffix = " (built in Go).yaml"

func builtName(tree string) string {
	return strings.NewReplacer("/", "-", `\`, "-").Replace(tree) + builtSuffix
}

func (l *Loader) built(name string) (string, bool) {
	written, ok := (*interp.Tree)(l.library.Tree(name)).Written()
	if !ok {
		return "", false
	}
	tree := &document.Element{Name: document.Tree, Children: []*document.Element{elementOf(written)}}
	tree.Set(document.ID, name)
	root := &document.Element{Name: document.Root, Children: []*document.Element{tree}}
	root.WalkNodes(newVocabulary(l.library.Kinds()).dropFirstPortName)
	text, err := document.Write(root, document.YAML)
	return string(text), err == nil
}

func elementOf(w trace.Written) *document.Element {
	e := &document.Element{Name: w.Kind}
	for i, port := range append([][2]string{{"name", w.Label}, {descriptionPort, w.Description}}, w.Ports...) {
		if key, braced := strings.CutPrefix(port[1], "{"); braced && !e.Is(document.SubTree) && document.IsIdentifier(strings.TrimSuffix(key, "}")) {
			port[1] = strings.TrimSuffix(key, "}")
		}
		if i > 1 || port[1] != "" {
			e.Set(port[0], port[1])
		}
	}
	for _, c := range w.Children {
		e.Children = append(e.Children, elementOf(c))
	}
	return e
}

// editBuilt loads a text in place of a tree that was built in Go. From then on the text is its file.
func (l *Loader) editBuilt(name, text string, dry bool) (err error) {
	trees := l.library.Trees()
	i := slices.IndexFunc(trees, func(t *bt.Tree) bool { _, ok := (*interp.Tree)(t).Written(); return ok && builtName(t.Name()) == name })
	if i < 0 {
		return fmt.Errorf("no file %q has been loaded", name)
	}
	l.owners[trees[i].Name()] = ""
	b := l.newBatch()
	b.keepMain(b.read(fstest.MapFS{name: {Data: []byte(text)}}, name, false), trees[i].Name())
	if dry {
		err = l.apply(b, true)
	} else {
		err = l.keep(b)
	}
	if err != nil || dry {
		delete(l.owners, trees[i].Name())
	}
	return err
}
