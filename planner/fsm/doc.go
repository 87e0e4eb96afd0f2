// Package fsm runs hierarchical state machines with guards, timers and events.
//
//   - Describe a machine as nested [State] values and compile it with [New]. It is immutable, so any number of
//     agents and goroutines may share it.
//   - Give each agent a [Cursor], a plain value of 80 bytes, and advance it with [Machine.Update].
//   - For states that run behaviour trees, use the nodes StateMachine, State and Transition of package bt, which
//     docs/trees.md introduces. They follow the same rules.
//
// The type parameter A is whatever the hooks and guards take as their agent. Times are seconds on any clock that
// never goes back, and count in whole milliseconds.
//
// # Transitions
//
// The transitions of outer states come first, and then the written order. At most one is taken in an update.
//
// States are left from the innermost out, and entered from the outermost in. A transition to its own state, or to a
// state that contains it, starts that state afresh. A transition to a state inside its own does not leave its own.
//
// Unless it has an event, a transition to a state inside its own is not taken again while its target is active. For
// as long as it holds, no transition of lower priority can leave that target. So one transition at the top of a
// machine, such as to Dead if hp <= 0, keeps the machine there.
//
// An event is kept until a transition takes it or an update takes no transition, so two events that are raised
// together are both seen.
package fsm
