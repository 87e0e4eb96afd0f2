// Package strategy has what the parts of a strategy game's commander share: units, orders, a limit on actions per minute,
// and target assignment. The other parts are the packages below it. Each is usable alone, and knows a game only through a
// small interface. Package commander joins them into a ready-made opponent. docs/strategy.md is the guide.
//
//   - Track the enemy, with or without fog of war, with package scouting.
//   - Gather, build and train with package economy, and find room to build with package sites.
//   - Direct an army with package waves, script it with package campaign, or fight a set battle with package battle.
//   - Spread fire with an [Assigner], and pass every order through a [Limiter].
//
// Units are known by the game's own IDs. If the game's ECS issues new entities on loading, use the agents' Entity
// handles, which a snapshot keeps.
//
// Every call returns its cost in work units of about 10 ns, and the long ones take a grant and resume where they stopped.
// Times are in seconds. Nothing here is safe for concurrent use.
package strategy
