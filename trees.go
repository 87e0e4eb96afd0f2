package noumiso

import (
	"github.com/noumiso/noumiso/planner/bt"
)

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
