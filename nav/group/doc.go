// Package group describes how agents move together, in the game's units.
//
//   - Give a squad its [Formation]: a [Shape], or a [Custom] one.
//   - Name a [Behaviour] for a tree's Steer node.
//   - Steer a [Body] yourself: [Seek], [Flee], [Pursue], [Wander], [Arrive], [Follow], [Flock], [Gather], [Separate],
//     [Avoid].
package group
