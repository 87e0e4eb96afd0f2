package noumiso

import (
	"fmt"
	"io/fs"

	"github.com/noumiso/noumiso/planner/bt"
)

// Tree compiles a tree. The error lists every mistake, with its place.
func (d *Definitions) Tree(name string, root bt.Node) (*bt.Tree, error) {
	if len(d.faults) > 0 {
		return nil, d.Err()
	}
	return d.Library().Compile(name, root)
}

// LoadTree loads a YAML, JSON or XML tree file with all that it includes, and returns its main tree.
// The Library finds its others by name. The error lists every mistake with its file, line and column,
// and after one nothing has changed.
func (d *Definitions) LoadTree(fsys fs.FS, name string) (*bt.Tree, error) {
	if len(d.faults) > 0 {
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
func (d *Definitions) Input(name string, read func(*Actor) Intent, options ...bt.Option) (*bt.Tree, error) {
	if read == nil {
		return nil, fmt.Errorf("input %q: its function is nil", name)
	}
	return d.Tree(name, d.Task(name, func(a *Actor) bt.Status {
		a.Hold(read(a))
		return bt.Running
	}, options...))
}

// Aim holds the Intent's aim on the point or the agent in a key, for one frame at least.
// It fails if the key is unset or the agent is gone.
func Aim(at bt.Named, seconds float64) bt.Node {
	return bt.Builtin("Aim").WithKey("at", at).WithNumber("seconds", seconds)
}

// Press holds a button, which is a bit of the Intent's Buttons from 0 to 63, for one frame at least.
// To aim meanwhile, give its "aim" port a key.
func Press(button int, seconds float64) bt.Node {
	return bt.Builtin("Press").WithNumber("button", float64(button)).WithNumber("seconds", seconds)
}
