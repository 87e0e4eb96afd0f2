package bt

import (
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Library is the vocabulary of a game's trees, and the trees compiled from it. A is what its nodes take as their agent.
// It is not safe for concurrent use, but its trees are.
type Library[A any] struct {
	libraryView //lint:ignore U1000 hidden.Of reaches it
	core        *library
}

// libraryMachinery has the fields of any [Library], and gives the loaders and the systems the methods of its core.
type libraryMachinery struct{ *library }

type libraryView = hidden.View[*libraryMachinery]

// NewLibrary returns a library of the built-in nodes, for trees over the keys of schema.
func NewLibrary[A any](schema *blackboard.Schema) *Library[A] {
	return &Library[A]{core: newLibrary(schema, interp.TypeOf[A]())}
}

// Task defines a task with no ports and no memory. It is called each tick until it stops returning Running.
func (l *Library[A]) Task(name string, tick func(A) Status, options ...Option) Node {
	return l.core.task(name, erase(l.core, tick), options)
}

// Condition defines a test. build runs for each use in a tree: it reads the ports and returns the test,
// which must change nothing.
func (l *Library[A]) Condition(name string, build func(*Ports) func(A) bool, options ...Option) Node {
	return l.core.condition(name, func(p *Ports) func(interp.Agent) bool { return erase(l.core, build(p)) }, options)
}

// Service defines work that is done on entering a branch, and then at intervals while the branch runs.
// build runs for each use in a tree: it reads the ports and returns the work.
func (l *Library[A]) Service(name string, build func(*Ports) func(A), options ...Option) Node {
	return l.core.service(name, func(p *Ports) func(interp.Agent) { return eraseAction(l.core, build(p)) }, options)
}

// Compile checks a description and turns it into a tree. Unlike Load, it refuses a name that is taken.
func (l *Library[A]) Compile(name string, root Node) (*Tree, error) {
	return l.core.Compile(name, root)
}

// Load compiles definitions, which may use each other and earlier ones. If there is any mistake it changes
// nothing, and returns them all as [Errors].
//
// A definition replaces an earlier one of its name, also in the trees that use it. Each [Tree] stays valid, and if
// it has really changed, its cursors abort their tasks and start again on their next tick. Call Load between frames.
func (l *Library[A]) Load(definitions ...Definition) error { return l.core.Load(definitions...) }

// Check returns the mistakes that Load would, and changes nothing.
func (l *Library[A]) Check(definitions ...Definition) error { return l.core.Check(definitions...) }

// Err reports every definition that was refused. Compiling reports them too.
func (l *Library[A]) Err() error { return l.core.Err() }

// Tree returns the compiled tree of that name, or nil.
func (l *Library[A]) Tree(name string) *Tree { return l.core.Tree(name) }

// Trees returns the compiled trees, oldest first. The caller must not change the slice.
func (l *Library[A]) Trees() []*Tree { return l.core.Trees() }

// Schema returns the keys that trees are compiled against.
func (l *Library[A]) Schema() *blackboard.Schema { return l.core.Schema() }

// Reloads counts the calls of [Library.Load] that replaced something. When it changes, tick every sleeping cursor.
// It is safe for concurrent use.
func (l *Library[A]) Reloads() uint64 { return l.core.Reloads() }

// Kinds describes every kind of node, in order of name. To find the ports, it runs each build function with
// none given, and drops the result.
func (l *Library[A]) Kinds() []Kind { return l.core.Kinds() }

// Shield makes a panic in a task, a condition or a service fail that node alone, once report has been called with
// what was recovered. It costs a few nanoseconds a call, and must come before any tree is compiled.
func (l *Library[A]) Shield(report func(agent A, at Site, cause any)) error {
	return l.core.setShield(func(a interp.Agent, at Site, cause any) { report(*(*A)(a), at, cause) })
}
