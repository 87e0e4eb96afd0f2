// Package battle commands an army in a battle or a siege. It works on any game's units through [Game]; package
// commander/army connects it to agents. docs/strategy.md is the guide.
//
// Twice a second a [Commander] runs four parts in turn, a slice at a time. Each is also usable alone, on a [Field]:
//
//   - The [Analyst] sets objectives. It weighs the places, picks the weakest gate on the way to one, and hunts the enemy
//     at odds of two to one.
//   - The [Planner] breaks the objectives into tasks with a tactic, a place and a time. It times the front to meet the
//     enemy when the flank is ready, and holds back half the infantry for a breach.
//   - The [Roster] forms a detachment for each task, by the units' traits. [Tactics], which are state machines, say where
//     each is to be.
//   - [Conflicts] has its analysers put jobs in a pool, and hands those out by priority.
//
// # Tactics
//
// A tactic sets a detachment's Post and Stance. [Tactics.Define] replaces one, or adds one from [FirstCustomTactic]. The
// built-in tactics go through these states:
//
//   - [Assault] and [Batter]: Mustering until the task's time, then Attacking.
//   - [Flank]: Swinging wide, Rounding, Waiting until the front is engaged, then Attacking. It attacks early if it runs
//     into the enemy or is six seconds late. No flank is planned while enemies hold a breach on its way; its units help
//     to clear that first.
//   - [Reserve]: Mustering, Waiting until the gate is open, then Attacking.
//   - [Guard]: Mustering, then Holding.
//   - [Retreat]: Leaving, then Holding.
//
// # Analysers
//
// An [Analyser] is shown a [Squad] of up to 32 units with their nearest 48 enemies, and offers jobs. To add one, append
// it to [Conflicts.Analysers]. The built-in ones offer these jobs, by priority:
//
//   - 80: wounded units leave a fight, and shooters step back from melee.
//   - 70: batter the gate.
//   - 60: shoot, without overkill.
//   - 50: strike an enemy in reach.
//   - 40: stand on the place that is to be captured.
//   - 30: bring shooters into range, or close with an enemy.
//   - 10: march in formation.
//
// Costs are in work units of about 10 ns, and times in seconds. Nothing here is safe for concurrent use.
package battle
