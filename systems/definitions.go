package systems

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/planner/htn/domainfile"
	"github.com/noumiso/noumiso/systems/internal/combat"
	"github.com/noumiso/noumiso/systems/internal/flight"
	"github.com/noumiso/noumiso/systems/internal/links"
	"github.com/noumiso/noumiso/systems/internal/objects"
	"github.com/noumiso/noumiso/systems/internal/plans"
	"github.com/noumiso/noumiso/systems/internal/platforming"
	"github.com/noumiso/noumiso/systems/internal/routes"
	"github.com/noumiso/noumiso/systems/internal/senses"
	"github.com/noumiso/noumiso/systems/internal/squads"
	"github.com/noumiso/noumiso/systems/internal/steering"
	"github.com/noumiso/noumiso/systems/internal/table"
	"github.com/noumiso/noumiso/systems/internal/trees"
	"github.com/noumiso/noumiso/systems/internal/turns"
)

// Definitions are a game's keys, nodes and trees, which all its levels share.
//
// So that they can be package-level variables, keys and nodes return no error: a bad one is reported by
// [Definitions.Tree] and by [New]. Add definitions on one goroutine, and not while a frame runs.
type Definitions struct {
	faultsPart
	v       *table.Vocabulary
	library *bt.Library[*Actor]
	loader  *treefile.Loader
	domains *domainfile.Loader
}

// faultsPart lists the definitions that have been refused. Package noumiso adds those of keys.
type faultsPart = hidden.Part[[]error]

// NewDefinitions returns definitions of the built-in nodes alone.
func NewDefinitions() *Definitions {
	schema := new(blackboard.Schema)
	library := bt.NewLibrary[*Actor](schema)
	v := &table.Vocabulary{Schema: (*boards.Schema)(schema), Nodes: (*bt.Library[*table.Worker])(library)}
	routes.DefineNodes(v)
	links.DefineNodes(v)
	trees.DefineNodes(v)
	steering.DefineNodes(v)
	squads.DefineNodes(v)
	v.Queries = query.Define(v.Nodes, askerOf)
	defineInfluence(v)
	objects.DefineNodes(v)
	senses.DefineNodes(v)
	plans.DefineNodes(v)
	platforming.DefineNodes(v)
	flight.DefineNodes(v)
	turns.DefineNodes(v)
	combat.DefineNodes(v)
	hidden.Of(library).MarkBuiltin()
	d := &Definitions{v: v, library: library, loader: treefile.NewLoader(library)}
	v.Files, d.domains = d.loader, domainfile.NewLoader(d.loader, d.Domains())
	return d
}

func (d *Definitions) note(err error) {
	if err != nil {
		*hidden.Of(d) = append(*hidden.Of(d), err)
	}
}

func (d *Definitions) refused() bool { return len(*hidden.Of(d)) > 0 }

// Err reports every key and node that has been refused.
func (d *Definitions) Err() error {
	return errors.Join(errors.Join(*hidden.Of(d)...), d.Library().Err())
}

// OnPanic makes a panic in a task, a condition, a service or a query's step fail that node alone. handle is called
// for each when its system ends, in agent order. Call it before compiling any tree.
func (d *Definitions) OnPanic(handle func(*Panic)) {
	if handle == nil {
		d.note(errors.New("OnPanic needs a function, not nil"))
		return
	}
	err := d.v.Nodes.Shield(func(w *table.Worker, at bt.Site, cause any) { w.Panics = append(w.Panics, w.Explain(at, cause)) })
	if err == nil {
		d.v.OnPanic = func(p *table.Panic) { handle((*Panic)(p)) }
	}
	d.note(err)
}

// Library returns the nodes and trees, for tools and for nodes with ports.
func (d *Definitions) Library() *bt.Library[*Actor] { return d.library }

// Task defines a leaf that is called each frame until it stops returning Running.
func (d *Definitions) Task(name string, tick func(*Actor) bt.Status, options ...bt.Option) bt.Node {
	return d.Library().Task(name, tick, options...)
}

// Condition defines a test, which must change nothing. To be observed it needs [bt.Reads] or [bt.Polled].
func (d *Definitions) Condition(name string, holds func(*Actor) bool, options ...bt.Option) bt.Node {
	return d.Library().Condition(name, func(*bt.Ports) func(*Actor) bool { return holds }, options...)
}

// Service defines work that is done on entering a branch, and then at intervals while the branch runs.
// Give it its interval with [bt.Node.Every] and its branch with [bt.Node.Then].
func (d *Definitions) Service(name string, serve func(*Actor), options ...bt.Option) bt.Node {
	return d.Library().Service(name, func(*bt.Ports) func(*Actor) { return serve }, options...)
}

// Tree compiles a tree. The error lists every mistake, with its place.
func (d *Definitions) Tree(name string, root bt.Node) (*bt.Tree, error) {
	if d.refused() {
		return nil, d.Err()
	}
	return d.Library().Compile(name, root)
}

// LoadTree loads a YAML, JSON or XML tree file with all that it includes, and returns its main tree.
// The Library finds its others by name. The error lists every mistake with its file, line and column,
// and after one nothing has changed.
func (d *Definitions) LoadTree(fsys fs.FS, name string) (*bt.Tree, error) {
	if d.refused() {
		return nil, d.Err()
	}
	return d.loader.Load(fsys, name)
}

// Reload loads again the tree files that have changed, and reports whether any had. It only reads them otherwise,
// so a game may call it every second, between frames.
//
// An agent whose tree has changed aborts its tasks and starts again, with its blackboard kept.
// While a file is broken, the old trees run on and each call returns the mistakes.
func (d *Definitions) Reload() (bool, error) { return d.loader.Reload() }

// Input defines a source of input, such as a keyboard, that is asked for an agent's Intent in each frame.
//
// It returns a tree, so TreeCursor.Run hands an agent from a player to an AI and back, and TreeCursor.Fill puts
// the player in a slot. What the source has held is let go when it is swapped out.
func (d *Definitions) Input(name string, read func(*Actor) components.Intent, options ...bt.Option) (*bt.Tree, error) {
	if read == nil {
		return nil, fmt.Errorf("input %q: its function is nil", name)
	}
	return d.Tree(name, d.Task(name, func(a *Actor) bt.Status {
		a.Hold(read(a))
		return bt.Running
	}, options...))
}

// Domain compiles a planning domain. Give it to a [components.Kind], or run it from a tree with [htn.Run].
// The error lists every mistake.
func (d *Definitions) Domain(definition *htn.Definition) (*htn.Domain, error) {
	if d.refused() {
		return nil, d.Err()
	}
	return d.Domains().Compile(definition)
}

// LoadDomain loads a domain file with all that it includes, and returns its first domain. The error lists every
// mistake with its file, line and column, and after one nothing has changed. [Definitions.Reload] reloads it.
func (d *Definitions) LoadDomain(fsys fs.FS, name string) (*htn.Domain, error) {
	if d.refused() {
		return nil, d.Err()
	}
	return d.domains.Load(fsys, name)
}

// Domains returns every domain that has been compiled or loaded.
func (d *Definitions) Domains() *htn.Library { return (*htn.Library)(d.v.Domains) }
