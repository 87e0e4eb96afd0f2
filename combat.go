package noumiso

import "github.com/noumiso/noumiso/planner/bt"

// KeepAiming holds the Intent's aim on the point or the agent in a key for as long as its children run, and has their
// result. The aim is set before they are ticked, and released in the frame after they end. It keeps its agent awake. Its
// "lead" port takes a projectile's speed, to aim where that would meet a target that keeps its velocity. If the target
// would outrun the projectile, it aims straight at the target.
//
// Like the other combat nodes, it reads the target's true position, and fails if the key is unset or the target is gone.
// Distances are between centres, in the game's units.
func KeepAiming(at bt.Named, children ...bt.Node) bt.Node {
	return bt.Builtin("KeepAiming").WithKey("at", at).Then(children...)
}

// Lead writes to a key where a projectile of some speed, fired now, would meet a target. It fails if none would.
func Lead(target bt.Named, speed float64, result bt.Named) bt.Node {
	return bt.Builtin("Lead").WithKey("target", target).WithNumber("speed", speed).WithKey("result", result)
}

// ClearShot holds if nothing that blocks sight, and no friend's body, is between the agent and a target. On a grid with
// heights the line runs from eye to eye, but bodies block it at any height. With "lead" it tests the line to the meeting
// point, and does not hold if there is none. "width" widens the lane that bodies must keep out of, and "past" says whose
// bodies block it. As an observer it is tested ten times a second.
func ClearShot(at bt.Named) bt.Node { return bt.Builtin("ClearShot").WithKey("at", at) }

// KeepDistance stands still while a target is in sight and between two distances. Otherwise it closes in by a route, or
// backs off as [Flee] does, preferring a place with a view of the target. It goes a quarter of the way into the range,
// and at most a tile, so that it does not twitch at the edge. When cornered it stands its ground. It never succeeds, and
// fails if there is no path into range. The agent needs a Route.
func KeepDistance(target bt.Named, least, most float64) bt.Node {
	return bt.Builtin("KeepDistance").WithKey("target", target).WithNumber("min", least).WithNumber("max", most)
}

// Strafe circles a target at its present distance. It turns back about every "turn" seconds, at walls and bodies, and
// before a step that would lose sight of the target. It pauses while the agent has a route to walk, so it can run beside
// [KeepDistance] or [MoveTo]. With "seconds" it succeeds after that long.
func Strafe(around bt.Named) bt.Node { return bt.Builtin("Strafe").WithKey("around", around) }

// Flee runs from a threat, and succeeds at a distance from it. If its key is cleared on the way, it keeps running from
// where the threat last was. The agent needs a Route.
//
// It looks 30 tiles along every path that it can reach before the threat, through doors and other links, and takes one
// that continues, so it passes by corners and dead ends. It keeps off tiles that cost over twice as much as the one that
// it is on, unless the only escape crosses them. If the threat cuts off every path, it breaks out past the threat, two
// tiles wide of it where there is room. If it cannot get past, it retreats as far as it can and then fails. It does not
// consider other enemies.
//
// It checks the threat ten times a second, and chooses its path again every 0.4 seconds. That is bounded work outside the
// budget, so in a world of 128 agents or more the agents take turns, and may set off up to 0.4 seconds late.
func Flee(from bt.Named, distance float64) bt.Node {
	return bt.Builtin("Flee").WithKey("from", from).WithNumber("distance", distance)
}
