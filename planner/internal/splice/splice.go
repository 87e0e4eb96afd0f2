// Package splice edits a tree file by changing as little of its text as it can, so comments and layout stay.
//
// Each step replaces some bytes and reads the file again. The trees are then compared with what the change should have
// made of them, so a layout that is not understood is refused and never mangled.
package splice

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/editing"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// Ports returns those of a node's kind, or the parameters of the tree that it stands for.
type Ports func(*document.Element) []bt.Port

// File is a text that is being edited.
type File struct {
	source
	format document.Format
	ports  Ports
	root   *document.Element
	// top and tokens are the syntax of YAML and JSON. The tokens are the scalars, by their offsets.
	top    *value
	tokens map[int]*value
}

var (
	errSyntax = errors.New("the text has a mistake in its syntax; mend that first")
	errLayout = errors.New("this part is shared by an alias, or laid out in a way that the graph cannot change; edit it in the text")
	errPath   = errors.New("there is no such node")
)

// Open reads a text that package textfile has decoded.
func Open(text string, format document.Format, ports Ports) (*File, error) {
	f := &File{source: newSource(text), format: format, ports: ports}
	if len(text) > document.MaxSize {
		return nil, fmt.Errorf("a tree file holds at most %d bytes", document.MaxSize)
	}
	f.root = document.Read("", []byte(text), format, new(document.Report))
	if f.root == nil {
		return nil, errSyntax
	}
	if format != document.XML {
		f.tokens = map[int]*value{}
		f.top = f.measure(document.Syntax([]byte(text), format), nil, 0)
	}
	return f, nil
}

// cut replaces the bytes from start to end.
type cut struct {
	start, end int
	text       string
}

// splice makes some cuts, which are in order. All elements and values are stale afterwards.
func (f *File) splice(cuts ...cut) error {
	text := f.text
	for _, c := range slices.Backward(cuts) {
		text = text[:c.start] + c.text + text[c.end:]
	}
	next, err := Open(text, f.format, f.ports)
	if errors.Is(err, errSyntax) {
		return errLayout
	} else if err == nil {
		*f = *next
	}
	return err
}

// Change makes changes in turn. After an error the file is of no use.
func (f *File) Change(changes []editing.Change) (result editing.Changed, err error) {
	for _, c := range changes {
		c.Name, c.Value = strings.TrimSpace(c.Name), strings.Trim(c.Value, "\n")
		if c.Op != editing.Paste {
			c.Value = strings.TrimSpace(c.Value)
		}
		if err := f.change(c, &result); err != nil {
			return editing.Changed{}, err
		}
	}
	result.Text = f.text
	return result, nil
}

func (f *File) change(c editing.Change, result *editing.Changed) (err error) {
	switch c.Op {
	case editing.Insert:
		result.At = c.At
		return f.insert(c.At, snippet{Node: c.Node})
	case editing.Paste:
		result.At = c.At
		return f.paste(c.At, c.Value)
	case editing.SetKey:
		return f.setKey(c.Name, c.Field, c.Value)
	case editing.RenameKey:
		return f.renameKey(c.Name, c.Value)
	case editing.RemoveKey:
		return f.removeKey(c.Name)
	case editing.AddTree:
		return f.addTree(c.Name)
	case editing.RenameTree, editing.RemoveTree, editing.SetParam, editing.RemoveParam:
		return f.changeTree(c)
	}
	if len(c.At) < 2 || f.element(c.At) == nil {
		return errPath
	}
	switch c.Op {
	case editing.Copy:
		result.Copied = f.take(c.At).clipboard()
	case editing.Remove:
		err = f.remove(c.At)
	case editing.Move:
		result.At, err = f.move(c.At, c.To)
	case editing.Wrap:
		result.At, err = c.At, f.wrap(c.At, c.Node)
	case editing.Unwrap:
		result.At, err = c.At, f.unwrap(c.At)
	case editing.Become:
		err = f.become(c.At, c.Name)
	case editing.Set:
		err = f.set(c.At, c.Name, c.Value)
	default:
		err = fmt.Errorf("unknown change %q", c.Op)
	}
	return err
}

// element returns a tree or a node, or nil.
func (f *File) element(at editing.Path) (e *document.Element) {
	list := f.root.All(document.Tree)
	for _, i := range at {
		if i < 0 || i >= len(list) {
			return nil
		}
		e, list = list[i], list[i].Children
	}
	return e
}

// checked makes a change to the text, and fails unless it does to the trees what intend does to the node at a path.
func (f *File) checked(at editing.Path, intend func(*editing.Node), change func() error) error {
	want := editing.Node{Children: f.Outline().Trees}
	n := &want
	for _, i := range at {
		n = &n.Children[i]
	}
	intend(n)
	if err := change(); err != nil {
		return err
	}
	if !alike(want, editing.Node{Children: f.Outline().Trees}) {
		return errLayout
	}
	return nil
}

func alike(a, b editing.Node) bool {
	lacks := func(p editing.Port) bool {
		return !slices.ContainsFunc(b.Ports, func(q editing.Port) bool {
			return strings.EqualFold(p.Name, q.Name) && strings.TrimSpace(p.Value) == strings.TrimSpace(q.Value)
		})
	}
	return a.Kind == b.Kind && len(a.Ports) == len(b.Ports) && !slices.ContainsFunc(a.Ports, lacks) && slices.EqualFunc(a.Children, b.Children, alike)
}
