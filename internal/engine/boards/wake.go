package boards

import "github.com/noumiso/noumiso/internal/clock"

// WakeList is the part of the agent table that a board reaches when it is written.
// It has an element per slot. Each is written only for its own agent, so workers need no lock.
type WakeList struct {
	// At is when the agent's tree must next run. It is packed, so passing over sleepers is nearly free.
	At []clock.Time
	// Writes mirrors the blackboard's count of writes. They differ once an old copy is assigned over it.
	Writes []uint32
	// Dirty is set when the blackboard has a write to a shared key that is yet to be collected. The table clears it.
	Dirty []bool

	// Agents is what the expressions on those boards read of agents. It may be nil.
	Agents Agents
}
