// Package strategy has what the parts of a strategy game's commander share: units, orders, a limit on actions per
// minute, and target assignment. The other parts are the packages below it. Each is usable alone, and knows a game
// only through a small interface. docs/strategy.md is the guide.
//
//   - Know the enemy, honestly or not, with package scouting.
//   - Gather, build and train with package economy, and find room to build with package sites.
//   - Direct an army with package waves, or script it with package campaign.
//   - Spread fire with an [Assigner], and pass every order through a [Limiter].
//
// Costs are in work units of about 10 ns, and times in seconds. Nothing here is safe for concurrent use.
package strategy
