package noumiso

import (
	"errors"

	"github.com/noumiso/noumiso/internal/private"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
	"github.com/noumiso/noumiso/planner/htn/domainfile"
	"github.com/noumiso/noumiso/systems"
)

// Definitions are a game's keys, nodes and trees, which all its levels share.
//
// So that they can be package-level variables, keys and nodes return no error: a bad one is reported by
// [Definitions.Tree] and by [New]. Add definitions on one goroutine, and not while a frame runs.
type Definitions struct {
	vocabulary vocabulary
	loader     *treefile.Loader
	domains    *domainfile.Loader
	faults     []error
}

// NewDefinitions returns definitions of the built-in nodes alone.
func NewDefinitions() *Definitions {
	v := systems.Wiring(private.Key{})
	loader := v.Loader()
	return &Definitions{vocabulary: v, loader: loader, domains: domainfile.NewLoader(loader, v.Domains())}
}

// Err reports every key and node that has been refused.
func (d *Definitions) Err() error { return errors.Join(errors.Join(d.faults...), d.Library().Err()) }

// OnPanic makes a panic in a task, a condition, a service or a query's step fail that node alone. handle is called
// for each when its system ends, in agent order. Call it before compiling any tree.
func (d *Definitions) OnPanic(handle func(*Panic)) {
	if err := d.vocabulary.OnPanic(handle); err != nil {
		d.faults = append(d.faults, err)
	}
}

// Library returns the nodes and trees, for tools and for nodes with ports.
func (d *Definitions) Library() *bt.Library[*Actor] { return d.vocabulary.Library() }

// Task defines a leaf that is called each frame until it stops returning Running.
func (d *Definitions) Task(name string, tick func(*Actor) bt.Status, options ...bt.Option) bt.Node {
	return d.Library().Task(name, tick, options...)
}

// Task is the hooks of a leaf whose memory is an M. See [bt.Task].
type Task[M any] = bt.Task[*Actor, M]

// DefineTask defines a leaf with ports, hooks and memory. build runs for each use in a tree: it reads the ports
// and returns the hooks.
func DefineTask[M any](d *Definitions, name string, build func(*bt.Ports) Task[M], options ...bt.Option) bt.Node {
	return bt.DefineTask(d.Library(), name, build, options...)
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
