// Package entity defines the handle by which every package refers to an agent.
package entity

import "fmt"

const slotBits = 24

// Limit is the most agents that exist at once.
const Limit = 1 << slotBits

// ID is a serial number, which is never reused, above a slot in the agent table, which is.
// So a removed agent's ID never matches its successor's, and sorting IDs gives agent order.
// The zero ID is nobody.
type ID uint64

// New joins a serial number, from 1 up, and a slot.
func New(serial uint64, slot int) ID { return ID(serial<<slotBits | uint64(slot)) }

// Serial returns the agent's place in the order of joining, from 1 up.
func (id ID) Serial() uint64 { return uint64(id) >> slotBits }

// Slot returns a small number that no other living agent has, for indexing a table of one's own.
func (id ID) Slot() int { return int(id & (Limit - 1)) }

func (id ID) String() string {
	if id == 0 {
		return "nobody"
	}
	return fmt.Sprintf("agent %d", id.Serial())
}
