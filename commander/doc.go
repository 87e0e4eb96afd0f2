// Package commander is a ready player for a strategy game. It commands the agents of one team: it gathers, builds,
// scouts, expands, defends and sends waves, and knows of the enemy only what those agents have sensed.
// docs/commander.md is the guide.
//
//   - Describe the units, buildings and resources with package techtree, and spawn them with [Agent].
//   - Say how things are trained and built in a [Game], and call [New]. The AI then runs the commander and saves it.
//   - Set its difficulty and temperament in the [Options], or replace any of its [Parts].
//   - Script its waves with [Options.Campaign].
//
// It is made of the packages below planner/strategy, which also work alone. Nothing here is safe for concurrent use.
package commander
