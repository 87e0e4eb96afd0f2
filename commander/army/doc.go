// Package army commands a team's armed agents in a battle or a siege, with a [battle.Commander]. The AI runs it within
// its budget, snapshots include it, and the inspector shows its objectives, tasks and detachments. docs/strategy.md is
// the guide.
//
// Its units are the team's agents that have a weapon and a Route, whenever they are spawned. A weapon whose Chase is zero
// is given a quarter of [Options.Near], so that its bearer stays at its post. The army knows an enemy only if one of the
// team's agents has sensed it. With no place to take and no known enemy, it waits.
//
// When a gate falls, the game removes the gate's agent and opens its tiles.
package army
