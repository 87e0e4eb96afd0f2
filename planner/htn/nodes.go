package htn

import "github.com/noumiso/noumiso/planner/bt"

// Run is a node that plans in a domain and carries out the plan. It succeeds when that is done, and fails if there
// is none.
func Run(domain string) bt.Node { return bt.Builtin("Plan").With("domain", domain) }

// Assist is a node that runs the steps that the leader of a crew hands to the agent. It never ends.
func Assist(domain string) bt.Node { return bt.Builtin("Assist").With("domain", domain) }
