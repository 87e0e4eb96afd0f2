// Package domainfile loads planning domains from YAML or JSON. docs/planning.md has an example.
//
// A domain file is a tree file with a "domains" section, so it has the same keys, includes, limits, errors and
// reloading. It has no form in XML, and cannot be converted.
//
// The names of fields ignore letter case, but those of tasks, types, objects and facts do not. A list of one item
// needs no brackets. Every mapping may have a "doc". Put a text in quotes if it starts with ! or contains ": ".
//
// The order of "methods", "params" and "choose" matters. Each is a mapping, or a list of mappings with one entry each,
// such as [{"from": "town"}, {"to": "town"}]. Many programs sort the keys of mappings on saving, so prefer lists, and
// name the "main" task. A file whose sections are in alphabetical order is taken to have been sorted, and loading it
// warns of each order that may have been lost.
//
// # Fields of a domain
//
//   - tasks: the tasks, by name. It is the only required field.
//   - main: the task to plan for, which has no parameters. By default it is the first.
//   - types: lists of objects, by name. A member that names another type brings all of that type's objects.
//   - facts: relations among objects, such as cut(ingredient). Each case is a bool key, such as cut_tofu, which the
//     game, trees and senses read and write. To share one with a team, declare it under "keys" too.
//   - fixed: relations that never change, such as road(town, town). They have no keys, whereas each case of "facts"
//     takes a word on every blackboard, so make large relations fixed.
//   - given: the cases that hold at first. For "facts", this sets the keys' defaults.
//   - resources: how many steps can use each at a time, from 1 to 64.
//   - goal: a condition that must hold after the plan.
//   - pinned: true keeps the written order of every method.
//   - limits: work, depth and size, as in [htn.Limits].
//
// # Fields of a task
//
// A task with "methods" is compound. A task with "do" is compound with one method, and takes a method's fields. Any
// other task is primitive.
//
//   - params: names and their types. A type is one of the domain's, or bool, int, float, vec, entity or name.
//   - methods: the methods by name, best first. A method that is only a list is its "do".
//   - lazy: true leaves a compound task whole in a plan until its turn comes. If no step comes before it, it is planned
//     at once, and stays whole only if it can be done and the rest of the plan needs what it expects.
//   - expects: effects of a primitive or lazy task that a plan counts on, but that the game or the senses must bring about.
//
// A primitive task also has these:
//
//   - if: what must hold at its start.
//   - while: what must hold at its start and until its end.
//   - effects: what is written to the blackboard when it succeeds.
//   - seconds: a number or an expression, for the schedule. It is 0 by default.
//   - uses: the resources that it holds. An object, or a parameter for one, is a resource with a count of 1.
//   - unattended: true if the agent can do other steps meanwhile.
//   - run: its operators, which are tree nodes or subtrees that run in turn. They read its parameters as keys, and an
//     object as a name.
//
// # Fields of a method
//
//   - choose: variables and their types. The planner tries each type's objects in turn.
//   - if: its precondition.
//   - do: its subtasks. An argument is an object, a variable, or an expression that is evaluated when the method is chosen.
//   - unordered: true lets the planner order and interleave the subtasks.
//   - order: makes the method unordered except for these chains, as in "Heat < Add < Dissolve". Add means every call
//     of that task, and Add(tofu) means one.
//   - pinned: true keeps the written order in a schedule.
//   - solo: true gives all of its steps to one member of a crew.
//
// # Conditions
//
// Conditions are the expressions of package bt, with parameters read as keys. A list of conditions must all hold.
// These may also stand between !, && and ||:
//
//   - A fact of objects or variables, such as cut(what) or road(here, Nara).
//   - A comparison of two objects, such as "what == tofu" or "from != to". Inside other expressions, an object is a
//     name in quotes.
//   - A quantifier, such as "all(x: type, condition)" or "any(x: type, y: type, condition)".
//
// A comparison may read agents, as "dist(self, enemy) < 2" does, if it names no parameter. It is tested ten times a
// second, and a change in its result counts as a change to a key. The planner takes its present result for the whole
// plan, and no effect changes it. Effects, arguments and "seconds" cannot read agents.
//
// # Effects
//
// Effects are the scripts of package bt, and run in order. A bare fact or bool key, such as cut(what) or hot, makes it
// true, and !cut(what) or !hot makes it false. "all(x: type, effect)" applies an effect to every object of a type.
//
// Operators can use keys of the types points and event, but conditions and effects cannot.
//
// # Limits
//
// The limit on terms counts each "all" and "any" as written out. The limit on cases of facts does not count a fixed
// relation of over 4,194,304 cases, which is stored as a list. The limit on a task's parameters also applies to a
// method and to a fact.
package domainfile
