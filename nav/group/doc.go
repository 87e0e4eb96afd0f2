// Package group describes how agents move together, in the game's units.
//
//   - Give a squad its [Formation]: a [Shape], or a [Custom] one.
//   - Name a [Behaviour] for a tree's Steer node.
//   - Steer a [Body] yourself: [Seek], [Flee], [Pursue], [Wander], [Arrive], [Follow], [Flock], [Gather], [Separate],
//     [Avoid].
//
// # The Steer node
//
// The node heeds an agent's 8 nearest neighbours, and takes them to be of its own size. An agent that is buried in a pile
// heeds none until that has scattered.
//
// # Sending a selection
//
// The AI's Send passes over handles that are dead or have no Route, and gives each other unit a spot.
//
//   - Units that stand together each go to the spot that they have among the others now. The arrangement is not turned.
//     Units of the usual size stand together if there is a chain of them at most 4 tiles apart.
//   - If the goal is among them, or fewer than three in four stand together, they gather round the goal with the largest in
//     the middle.
//   - A spot moves to the free room that is the shortest walk from the goal if it is in a wall, is a long way round one, is
//     taken by an agent that stands or has been sent there, or is built over later. If most spots move, all units gather.
//     The goal's room is filled before its doorways or what lies beyond them.
//   - A unit that cannot reach the goal ends NoPath. With Partial, such units go together to the nearest place that they can
//     reach, and their FellShort stays false.
//   - With Queued, each unit is given its spot by where it stands now, and finds its own way there when its earlier orders
//     have ended.
//   - With a Target, all follow that, and have no spots.
//
// A unit walks straight to its spot while that is in sight, so an arrangement holds on open ground. Out of sight, 16 or more
// units share a flow field to the goal.
//
// Units of one size and class exchange spots if they are gathering, if some spots have moved, if more than 32 stand too
// close to walk between, or if one is held up at the goal. Those that come first then take the far side. Until the last has
// come, a unit that has arrived steps back when it is pushed aside, and may move up by as much as 6 tiles at a time. One
// that cannot get in for 3 seconds, or for 9 with its spot out of sight, arrives where it is.
//
// Spots are chosen in the next frame, or two frames later for more than 2,048 units. Once a frame has placed that many or
// used its allowance, further calls wait for the next, and their units set off for the goal meanwhile.
//
// # The Surround node
//
// A place in a ring is free if the agent fits there, no wall parts it from the target, and nobody holds its tile. An
// attacker reserves a place once it is near by holding that tile, so other rings and routes with a Detour keep off it. Each
// distance is a ring of its own, of 256 places at most. If the distance leaves room between the bodies, attackers stand just
// inside it, and the key "placed" is true only while the target is within it.
//
// When the ring is full, the rest stand in further rings with a lane between each two. The attacker in the second ring that
// has waited longest takes the next free place in the first, and the nearest from outside moves up in turn. Where walls
// leave no room for a ring, they queue. One that cannot get to its place for 3 seconds waits where it is until it has room,
// or another joins or leaves.
package group
