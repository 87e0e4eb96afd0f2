// Package battle commands an army in a battle or a siege. docs/battles.md is its guide.
//
// A [Commander] runs four parts in turn, a slice at a time. Each is also usable alone, on a [Field]:
//
//   - The [Analyst] reads the field and sets objectives.
//   - The [Planner] breaks them into tasks with a place and a time.
//   - The [Roster] forms a detachment for each task, by the units' traits. [Tactics], which are state machines, say
//     where each is to be.
//   - [Conflicts] has its analysers put jobs in a pool, and hands those out by priority.
//
// Costs are in work units of about 10 ns, and times in seconds. Nothing here is safe for concurrent use.
package battle
