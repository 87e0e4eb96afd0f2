// Package hddl reads domains and problems in HDDL, the language of the hierarchical tracks of the 2020 International
// Planning Competition, for the planner of package htn. [Read] or [Parse] each file, and then call [Compile], [Solve]
// and [Format]. Letter case does not count, and names are printed as they were declared.
//
// These are supported:
//
//   - Types with several parents, either, constants, tasks, methods and actions.
//   - Ordered, unordered and partly ordered subtasks, and parameters of :htn.
//   - Preconditions of methods and actions, :constraints and :goal, with and, or, not, imply, forall, exists, = and sortof.
//   - Effects with and, not and forall.
//
// These are refused, with their position: :functions and all numbers and costs, :durative-action, :derived, :metric,
// causal links, preference, constraints on a whole problem, and when.
//
// The search first tests each method's precondition just before its first step. If that finds no plan, it lets other
// tasks' steps come in between, as HDDL allows. The plan is the first that the search finds, and not the shortest.
//
// A search nests at most 262,144 tasks deep, and a plan has at most 1,048,576 tasks. The limit on cases of facts does
// not count a predicate of over 4,194,304 cases that no action writes.
package hddl
