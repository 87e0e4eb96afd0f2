package noumiso

import "github.com/noumiso/noumiso/planner/bt"

// KeepAiming holds the Intent's aim on the point or the agent in a key for as long as its children run.
// Its "lead" port takes a projectile's speed, to aim at where a moving target will be.
func KeepAiming(at bt.Named, children ...bt.Node) bt.Node {
	return bt.Builtin("KeepAiming").WithKey("at", at).Then(children...)
}

// Lead writes to a key where a projectile of some speed, fired now, would meet a target. It fails if none would.
func Lead(target bt.Named, speed float64, result bt.Named) bt.Node {
	return bt.Builtin("Lead").WithKey("target", target).WithNumber("speed", speed).WithKey("result", result)
}

// ClearShot holds if no wall and no friend is in the line of fire. It has "lead", "width" and "past" ports too.
func ClearShot(at bt.Named) bt.Node { return bt.Builtin("ClearShot").WithKey("at", at) }

// KeepDistance closes in or backs off to stay between two distances from a target, and in sight of it.
// It runs until the target is unset, gone or out of reach, and then fails.
func KeepDistance(target bt.Named, least, most float64) bt.Node {
	return bt.Builtin("KeepDistance").WithKey("target", target).WithNumber("min", least).WithNumber("max", most)
}

// Strafe steps to and fro round a target, while the agent has no route to walk. Its ports are "seconds", "turn", "pace"
// and "side".
func Strafe(around bt.Named) bt.Node { return bt.Builtin("Strafe").WithKey("around", around) }

// Flee runs from a threat by a way that leads on, and succeeds at a distance. It fails if the agent is cornered.
func Flee(from bt.Named, distance float64) bt.Node {
	return bt.Builtin("Flee").WithKey("from", from).WithNumber("distance", distance)
}
