package noumiso

import (
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// Stepping is the rules of an agent that steps from tile to tile. [nav.Stepping] lists its fields, and
// Definitions.Stepping makes an agent's Movement of it. With Config.Turns, every agent steps, by the zero value's rules
// unless it has such a Movement.
//
// # Time and action points
//
// A turn lasts 1 in game time, so everything that is otherwise in seconds counts turns. A wait is rounded up to whole
// turns, and a wait of 3 that begins in turn 1 ends in turn 4. Speeds, radii and ranges stay in the game's units. A sight
// range below one tile is reported as a warning, and so, with tiles larger than 1, is a speed at which a step takes 16
// turns or more.
//
// An agent gains one action point a turn for each tile of its Speed, which may change between any two turns. It acts
// whenever it has a whole point. It may spend more than it has, and then sits out turns until the debt is paid. It keeps
// a fraction for the next turn, but cannot save up whole points. With Stepping.ActionPoints, an action that costs more
// than a turn's points takes the whole turn. AI.Points returns what an agent has left.
//
//   - A step costs what the tile that it enters does, divided by the order's Pace.
//   - A link costs its Cost, plus its OpenCost if it is shut, and at least 1. It is crossed in one step, and its Action,
//     Duration and Capacity play no part.
//   - [Spend] and Actor.Spend cost as much as they say. Everything else that a tree does is free.
//
// A tree is not ticked while its agent cannot act, so setting Speed to zero paralyses a monster. One with a negative
// Speed, such as a turret, never steps, but has one point a turn.
//
// # A turn
//
// Every agent first gets its tile and its points. All then look and listen, once, and services run. The rest of the turn is
// played in rounds, inside the Steering system, until no agent can do any more. In each round:
//
//  1. The trees of the agents that can act are ticked. Queries, plans and paths are found at once, and a tree that has
//     waited for one continues. A tree that only finishes what it began in an earlier action starts again, and so loses
//     no turn.
//  2. The agents that have spent nothing in the round take one step.
//
// A task that returns Running without sleeping is called once for each action, and again if a query or a route of its
// tree ends meanwhile. A tree is ticked at most 16 times in a round, and a turn has at most 1,024 rounds. Only the jobs
// of AI.Employ are still limited by Config.Budget. An order that a node gives its own agent with Route.Go is taken up
// at once, and one for another agent in the next turn.
//
// AI.StepsTaken lists the steps in order, with the player's first. Positions are already those at the end of the turn,
// so animate a copy.
//
// # Paths and goals
//
// A path is the one that costs the fewest points, given the agent's class, the tile costs and the fences. A body covers the
// smallest square of tiles that holds its disc, up to 6×6, and the position of a 2×2 body is the corner in its middle. An
// agent with a negative Radius holds no tile and is stopped by no other agent. Layers play no part.
//
// [MoveTo] an agent ends where one more legal step would bump into it. That is checked when the chaser can next act, so
// it never strikes a player who has stepped away. A range of one tile means the same for a point. From two tiles up, a
// range is the straight distance between the two middles, which must be in view of each other. A bump through a link
// that spans one or two tiles, such as a door, counts too. At a longer link the chaser waits or goes round.
//
// An agent with no order steps where its Intent's Move points, so [Steer] and Definitions.Input work. So do the nodes that give
// orders, such as [Flee], [KeepDistance], [Pursue] and [Search]. Squads and [Surround] do not apply and are reported as a
// warning, and AI.Send gives each unit a plain order. Queries measure paths as for a walker, with diagonals of √2 and
// no cut corners.
//
// # Crowds
//
//   - An agent that is in another's way steps first, so a queue moves as one. Monsters that cannot get at their target
//     wait behind those that can.
//   - An agent goes up to eight steps further to pass one that stands still. After waiting 4 turns, or 16 in a chase, it
//     takes any other path, however long.
//   - Friends that meet head on swap places, and so does an idle friend that is in the way. It is a step for both. A friend
//     does not swap if it has HoldPosition and no order, a higher RightOfWay or no Route, if it has spent a point in
//     this turn, or if it already stands where the other wants to be.
//   - A large monster cannot swap, so its friends step aside or back along a corridor. Where they have no room for that,
//     or it is in a small friend's way itself, the one that has waited 6 turns squeezes past. Of two large ones head on,
//     one does so at once. The others are put on the nearest free tiles, in free steps of the kind nav.Displaced.
//     If there are none, the agent goes to the first place beyond them instead, in a step of the kind nav.Slipped. After 16
//     turns, an agent with an order to a point also squeezes past a small friend that queues to get at its target.
//   - An order to a point is Stuck only if every path is blocked by a body that will not make way, such as an enemy's.
//     It gives up after 8 turns, or 32 if that body is itself waiting to move on, and Route.Failure names the blocker. A
//     chase waits indefinitely. An agent that is sent to an occupied tile arrives beside it, and its route has FellShort.
//
// # The player, and positions that the game sets
//
// AI.TryStep follows the same rules, swaps with a friend that would swap with a monster, and opens doors. For a link that
// does not lead straight on through a wall or a fence, such as stairs, pass the whole offset to its far end.
//
// When the game sets a position, the next turn centres the agent on its tile. If that is taken or is a wall, the newcomer
// is put on the nearest free tile, in a step of the kind nav.Displaced. AI.Occupant finds a free tile beforehand. On
// donburi it sees the positions that the game has written only after the next turn or TryStep.
//
// An agent with GameMoves is never displaced or swapped; an agent that it is put on is. If it has an order, its steps are
// listed and added up in its Intent's Velocity, for the game to apply.
//
// # Sight
//
// In a turn-based AI, senses and queries follow the symmetric rule of [nav.Grid.InView],
// as [nav.FieldOfView] does. A large monster sees from any of its tiles and is seen on any, but measures its range from
// its middle. Heights play no part.
//
// # Without turns
//
// A Stepping movement also works without Config.Turns. Its Speed is then per second, and its tree and its sight are those
// of a real-time agent. Its paths are still found at once, outside the budget. Either way, stepping takes 12 bytes for
// each tile of the grid.
type Stepping = nav.Stepping

// Spend pays action points for what follows it, such as an attack, and waits until the agent can.
func Spend(points float64) bt.Node { return bt.Builtin("Spend").WithNumber("points", points) }
