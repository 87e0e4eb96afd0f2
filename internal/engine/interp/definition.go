package interp

import "github.com/noumiso/noumiso/internal/engine/trace"

// FileRules is the part of a bt.Definition that only the loader of tree files sets.
type FileRules struct {
	// CPP means that the tree is read by the rules of BehaviorTree.CPP. Undeclared then lists the keys that exist only
	// because such trees write them: a bare word never names one, and one that is unset has no value.
	CPP        bool
	Undeclared []string
	// Borrow, unless it is nil, is given the tree that Check has compiled, for the editor. That tree is in no library.
	Borrow func(*Tree)
}

// Use is the part of a bt.Ports that only built-in nodes see.
type Use struct {
	// Outline, if the node sets it, gets a copy of the node's outline, so that it can name itself in reports.
	Outline *trace.Node
	// ParallelSafe is whether the node was defined with the option of that name.
	ParallelSafe bool
}
