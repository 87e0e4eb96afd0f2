package noumiso

import (
	"errors"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

// Definitions are a game's keys, nodes and trees, which all its levels share.
//
// So that they can be package-level variables, keys and nodes return no error: a bad one is reported by
// [Definitions.Tree] and by [New]. Add definitions on one goroutine, and not while a frame runs.
type Definitions struct {
	vocabulary *systems.Vocabulary
	faults     []error
}

// NewDefinitions returns definitions of the built-in nodes alone.
func NewDefinitions() *Definitions { return &Definitions{vocabulary: systems.NewVocabulary()} }

// Err reports every key and node that has been refused.
func (d *Definitions) Err() error { return errors.Join(errors.Join(d.faults...), d.Library().Err()) }

// Library returns the nodes and trees, for tools and for nodes with ports.
func (d *Definitions) Library() *bt.Library[*Actor] { return d.vocabulary.Library() }

// Key declares a blackboard key, or returns the one of that name. A name is letters, digits and underscores.
func Key[T blackboard.Value](d *Definitions, name string) blackboard.Key[T] {
	key, err := blackboard.Declare[T](d.vocabulary.Schema(), name)
	if err != nil {
		d.faults = append(d.faults, err)
	}
	return key
}

// Task defines a leaf that is called each frame until it stops returning Running.
func (d *Definitions) Task(name string, tick func(*Actor) bt.Status, options ...bt.Option) bt.Node {
	return d.Library().Task(name, tick, options...)
}

// DefineTask defines a leaf with ports, hooks and memory. build runs for each use in a tree: it reads the ports
// and returns the hooks.
func DefineTask[M any](d *Definitions, name string, build func(*bt.Ports) bt.Task[*Actor, M], options ...bt.Option) bt.Node {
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

// Filter defines a step of a query that keeps the points which pass a test.
func (d *Definitions) Filter(name string, passes func(*Actor, Vec) bool, options ...bt.Option) bt.Node {
	return d.vocabulary.Queries().Filter(name, passes, options...)
}

// Scorer defines a step of a query that gives each point a score from 0 to 1.
func (d *Definitions) Scorer(name string, score func(*Actor, Vec) float64, options ...bt.Option) bt.Node {
	return d.vocabulary.Queries().Scorer(name, score, options...)
}

// Tree compiles a tree. The error lists every mistake, with its place.
func (d *Definitions) Tree(name string, root bt.Node) (*bt.Tree, error) {
	if len(d.faults) > 0 {
		return nil, d.Err()
	}
	return d.Library().Compile(name, root)
}

// MoveTo walks to within a distance of the point or the agent in a key, and follows it if it moves.
// It fails if there is no way, or the key is unset, or the agent is gone. Its "pace" port is a share of top speed.
func MoveTo(goal bt.Named, within float64) bt.Node {
	return bt.Use("MoveTo").WithKey("goal", goal).WithNumber("within", within)
}
