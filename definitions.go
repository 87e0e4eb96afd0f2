package noumiso

import (
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

// Definitions are a game's keys, nodes and trees, which all its levels share. [systems.Definitions] lists its methods.
type Definitions = systems.Definitions

// NewDefinitions returns definitions of the built-in nodes alone.
func NewDefinitions() *Definitions { return systems.NewDefinitions() }

// Task is the hooks of a leaf whose memory is an M. See [bt.Task].
type Task[M any] = bt.Task[*Actor, M]

// DefineTask defines a leaf with ports, hooks and memory. build runs for each use in a tree: it reads the ports
// and returns the hooks.
func DefineTask[M any](d *Definitions, name string, build func(*bt.Ports) Task[M], options ...bt.Option) bt.Node {
	return bt.DefineTask(d.Library(), name, build, options...)
}
