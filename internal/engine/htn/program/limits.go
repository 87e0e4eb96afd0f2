package program

import "cmp"

// MaxAgents is the most agents that can share a schedule.
const MaxAgents = 64

// MaxSize is the most tasks in a plan that can be scheduled.
const MaxSize = 4096

// Limits end a search that would take too long. Package htn documents them.
type Limits struct{ Work, Depth, Size int }

// WithDefaults fills in the defaults.
func (l Limits) WithDefaults() Limits {
	return Limits{cmp.Or(l.Work, 100_000), cmp.Or(l.Depth, 128), cmp.Or(l.Size, 1024)}
}
