package interp

// FileRules is the part of a bt.Definition that only the loader of tree files sets.
type FileRules struct {
	// CPP means that the tree is read by the rules of BehaviorTree.CPP. Undeclared then lists the keys that exist only
	// because such trees write them: a bare word never names one, and one that is unset has no value.
	CPP        bool
	Undeclared []string
	// Borrow, unless it is nil, is given the tree that Check has compiled, for the editor. That tree is in no library.
	Borrow func(*Tree)
}
