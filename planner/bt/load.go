package bt

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/hidden"
)

// Limits, which count subtrees each time that they are used.
const (
	// maxNodes and MaxDepth apply to one tree.
	maxNodes = 1 << 16
	MaxDepth = 256
	// MaxText applies to all that one Load compiles: the bytes in its ports, and 8 for each node and for each byte
	// that an argument adds.
	MaxText = 1 << 22
	// MaxErrors is how many mistakes are reported before compiling stops.
	MaxErrors = 1000

	nodeCost = 8
	// growthCost is high because what arguments add is known only while compiling, which is slow.
	growthCost = 8
)

// Definition is a named description. Any definition can be used in another as a [SubTree].
type Definition struct {
	fileRules //nolint:unused // hidden.Of reaches it
	Name      string
	Root      Node
	// Params lists the arguments that it takes. If there are none, it takes any.
	Params []Param
	// SubtreeOnly means that no agent runs it by itself, so it gets no [Tree].
	SubtreeOnly bool
	// Formerly is as for [Tree.Formerly].
	Formerly []string
	At       Position
}

type fileRules = hidden.Part[interp.FileRules] //nolint:unused // as above

// Param is a name in a definition that each use gives a meaning: a {key}, a literal or an expression.
type Param struct {
	Name string
	// Default is written as an argument is. It is empty if one must be given.
	Default string
}

func (l *library) Compile(name string, root Node) (*Tree, error) {
	if l.definitions[name] != nil {
		return nil, Errors{{Tree: name, Message: fmt.Sprintf("tree %q is defined already", name)}}
	}
	if err := l.Load(Definition{Name: name, Root: root}); err != nil {
		return nil, err
	}
	return l.Tree(name), nil
}

func (l *library) Load(definitions ...Definition) error {
	ld, jobs := l.compileAll(definitions)
	if len(ld.faults) > 0 {
		return ld.faults
	}
	for _, j := range jobs {
		if !j.detached {
			l.install(j)
		}
	}
	if len(ld.definitions) < len(l.definitions)+len(definitions) {
		l.reloads.Add(1)
	}
	l.definitions = ld.definitions
	return nil
}

func (l *library) Check(definitions ...Definition) error {
	ld, jobs := l.compileAll(definitions)
	for _, j := range jobs {
		if borrow := hidden.Of(j.Definition).Borrow; borrow != nil && len(ld.faults) == 0 {
			scratch := l.shared
			t := scratch.NewTree(j.Name)
			t.Install(j.source)
			borrow(t)
		}
	}
	return ld.faults.orNil()
}

func (l *library) compileAll(definitions []Definition) (*loader, []*job) {
	ld := &loader{library: l, definitions: maps.Clone(l.definitions), faults: slices.Clone(l.faults)}
	jobs := ld.plan(ld.accept(definitions))
	ld.text = 0
	for _, j := range jobs {
		if !j.broken && !ld.stopped {
			j.source = ld.compile(j)
		}
	}
	return ld, jobs
}

func (l *library) install(j *job) {
	t := l.Tree(j.Name)
	if t == nil {
		t = (*Tree)(l.shared.NewTree(j.Name))
		l.trees = append(l.trees, t)
	}
	l.uses[j.Name] = j.uses
	t.Formerly(j.Formerly...)
	t.compiled().Install(j.source)
}

// loader is one call of Load.
type loader struct {
	library     *library
	definitions map[string]*Definition
	text        int
	faults      Errors
	seen        map[Error]bool
	stopped     bool
}

// job is a definition to compile.
type job struct {
	*Definition
	detached bool            // it is only checked
	uses     map[string]bool // itself, and the subtrees that it reaches
	nodes    int
	broken   bool // it cannot be expanded
	source   *interp.Source
}

// refuse records a mistake. One in a file is recorded once, however often its subtree is used.
func (ld *loader) refuse(e Error) {
	same := e
	if e.At.Line > 0 {
		same.Tree, same.Path = "", ""
	}
	if ld.stopped || ld.seen[same] {
		return
	}
	if ld.seen == nil {
		ld.seen = map[Error]bool{}
	}
	ld.seen[same], ld.faults = true, append(ld.faults, &e)
	ld.stopped = len(ld.faults) >= MaxErrors
}

func (ld *loader) refuseDefinition(d *Definition, format string, args ...any) {
	ld.refuse(Error{At: d.At, Tree: d.Name, Message: fmt.Sprintf("tree %q ", d.Name) + fmt.Sprintf(format, args...)})
}

func (ld *loader) accept(definitions []Definition) (accepted []*Definition) {
	for _, d := range definitions {
		switch earlier := ld.definitions[d.Name]; {
		case strings.TrimSpace(d.Name) == "":
			ld.refuseDefinition(&d, "has no name")
		case earlier != ld.library.definitions[d.Name]:
			ld.refuseDefinition(&d, "is defined twice")
		default:
			d.Params = slices.Clone(d.Params)
			ld.definitions[d.Name], accepted = &d, append(accepted, &d)
		}
		named := map[string]bool{}
		for _, p := range d.Params {
			if named[p.Name] {
				ld.refuseDefinition(&d, "has two parameters called %q", p.Name)
			}
			named[p.Name] = true
		}
	}
	return accepted
}
