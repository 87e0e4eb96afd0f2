// Package htn plans with hierarchical task networks, and schedules the plans. It knows no ECS.
//
//   - Write a domain in Go with [Define], and compile it with a [Library]. Package domainfile loads one from YAML,
//     and package hddl from the files of the planning competitions.
//   - Find a [Plan] with a [Planner], at once or a little in each frame. [Planner.Why] says why there is none.
//   - Give the [Request] agents, and the plan comes with the orderings that it needs and a schedule: see [Step].
//   - Compare plans by the priority of their methods with [Plan.Beats].
//   - Carry plans out from a tree with the nodes [Run] and [Assist].
//
// docs/planning.md is the guide.
package htn
