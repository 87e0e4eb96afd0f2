// Package fsm runs hierarchical state machines with guards, timers and events. docs/state-machines.md gives
// their semantics.
//
//   - Describe a machine as nested [State] values and compile it with [New]. It is immutable, so any number of
//     agents and goroutines may share it.
//   - Give each agent a [Cursor], a small plain value, and advance it with [Machine.Update].
//   - For states that run behaviour trees, use the nodes StateMachine, State and Transition of package bt.
//
// The type parameter A is whatever the hooks and guards take as their agent. Times are seconds on any clock that
// never goes back, and count in whole milliseconds.
package fsm
