// Package htn plans with hierarchical task networks, and schedules the plans. It knows no ECS. docs/planning.md is
// the guide, and package domainfile describes conditions, effects and the other parts of a domain.
//
//   - Write a domain in Go with [Define], and compile it with a [Library]. Package domainfile loads one from YAML,
//     and package hddl from the files of the planning competitions.
//   - Find a [Plan] with a [Planner], at once or a little in each frame. [Planner.Why] says why there is none.
//   - Give the [Request] agents, and the plan comes with the orderings that it needs and a schedule: see [Step].
//   - Compare plans by the priority of their methods with [Plan.Beats].
//   - Carry plans out from a tree with the nodes [Run] and [Assist].
//
// # The search
//
// The search is depth first. It tries methods, and the objects of a [Method.Choose], in their written order. Unordered
// subtasks are tried in every order and interleaving, the written one first.
//
// A state that comes up again with the same tasks left is not searched twice. A task that comes up inside itself with
// nothing changed is put off until all else has failed, and is then allowed 1, 2, 4… such repeats. [Impossible] means
// that there is no plan, and that none of the [Limits] was reached.
//
// # Orderings and schedules
//
// A plan keeps only the orderings that its conditions and effects need. A method's precondition counts as a condition
// before all of its steps. Any order that keeps those orderings works, and leaves the same world state. Steps that
// write the same value, or only add to an int, need no order. A lazy step follows all that is written before it, and
// precedes the rest.
//
// The schedule gives each step a start time and an agent. It is found by branch and bound, and [Plan.Optimal] says
// whether that ended within the limit on work. If it did not, the schedule is the best one found.
//
// # Carrying plans out
//
// An agent needs a Plan component, which a Kind brings if it has a Domain, or a Tree that plans. The Plans system
// searches within the frame's budget, and AI.Queues says whether that suffices. A step's effects are written in the
// frame in which it succeeds, and the next step starts in the next frame. The schedule's order is kept on each agent
// and resource, but not its times.
//
//   - If an operator fails, the agent plans again. The Plan node fails when that has happened "tries" times.
//   - If a While condition fails, that step is aborted, and the agent plans again.
//   - If the rest of the plan would no longer work or reach the goal, as when an expected effect has not come about,
//     the agent plans again.
//   - If a key that a condition reads changes, other than by the plan's effects, the agent looks for a plan of higher
//     priority.
//   - When the agent switches plans, its running steps are aborted, except those that the new plan can start with.
//   - A lazy step is planned from the blackboard as it is when its turn comes. If it has no plan, it has failed.
//   - If the domain is reloaded, or a saved game is loaded into a changed one, the running steps are aborted and the
//     agent plans afresh.
//
// An agent has one plan at a time. A Plan node that starts takes over from any other, so an operator cannot contain
// one. An agent runs at most 8 steps with operators at once. Its tree runs on the workers only if all of the domain's
// operators are parallel-safe. A crew has at most [MaxAgents] members, including its leader.
package htn
