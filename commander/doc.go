// Package commander is a ready-made opponent for a strategy game. It commands the agents of one team: it gathers, builds,
// scouts, expands, defends and sends waves. docs/strategy.md is the guide.
//
//   - Describe the units, buildings and resources with package techtree, and spawn them with [Agent].
//   - Say how things are trained and built in a [Game], and call [New]. The AI then runs the commander and saves it.
//   - Set its difficulty and temperament in the [Options], or replace any of its [Parts].
//   - Script its waves with [Options.Campaign].
//
// It is made of the packages below planner/strategy, which also work alone. Nothing here is safe for concurrent use.
//
// # Units and orders
//
// Every agent of the team that [Game.Describe] accepts is the commander's within a quarter of a second. The commander
// arms each one whose type has damage, unless the game already has.
//
// A Gather or Build order becomes a route. Move and Advance become a group move of all the units with that order, and for
// Advance that is an attack-move. With [Options.Formation], an Advance from over 16 tiles away becomes a squad, which
// breaks ranks near the goal or an enemy. Attack sets the unit's target, and leaves its standing order in place.
//
// # Making things
//
// The game may refuse to train or build. After three refusals in a row, plans do without that kind for 20 seconds. A
// building may appear at once as a foundation, or when its builder has finished. If a thing appears as soon as it is paid
// for, the commander still waits for its build time before it uses the maker again. With neither Train nor Build, the
// commander fights with the units that it is given.
//
// It measures its income from [Game.Stock], whatever the source. A worker that is Busy, or whose route is active, is not
// sent back to its deposit, so the game can have it carry loads.
//
// # Fog of war
//
// The commander knows an enemy only from its agents' senses: what they have in view, and what hurts or touches them. It
// remembers a building until the place is seen empty, and a unit for ten minutes. It chooses building sites on its own
// map, which is the grid as it was at [New] plus the changes that it has seen since. So create the commander before the
// enemy's first buildings are put on the grid.
//
// Pathfinding has no fog. The commander's units use the real grid, as a player's do, so they walk around buildings that
// have not been seen. The commander learns nothing from their routes.
//
// # Spending and expansion
//
// It spends on the army until that is 1.85 times its estimate of the enemy's, and otherwise on workers. It takes another
// base when the seats at its scarcest resource are full and its army matches the enemy's (for a third base, 1.85 times
// the enemy's), when every seat is full and the threat is low, or when no depot serves a resource that it needs.
//
// If no depot serves a resource that depots cost, it gathers that resource at the nearest free deposit until it has built
// one. [Game.Gather] is then given fewer seconds, to allow for carrying: a third of them at three times the depot's
// range. Left with no worker or no depot, it buys one before anything else. If it cannot, its army fights on until
// [Commander.Done].
//
// # Campaigns
//
// A campaign's times count from [New]. Without a tech tree, all agents count as troops of equal strength, the game must
// arm them, and the commander forms no waves of its own. With a tree, the campaign's waves are added to its own play,
// unless Options.Waves.Scripted is set. A wave with no goal searches the map until it finds an enemy. Waves retreat to
// [Options.Home], or without one to where the first wave appeared.
//
// # Saved games
//
// A restored commander continues exactly as it would have. If the game has been patched, it keeps everything that still
// applies. A change to costs drops only its plan, and a change to the APM only its waiting orders. A change to the list
// of types also drops its orders and its knowledge of the enemy, and its agents get new orders within a second.
package commander
