package components

import (
	"strconv"

	"github.com/noumiso/noumiso/internal/bitset"
)

// String returns "by distance" for zero, "full", "reduced", or for a further level "reduced+1" and so on.
func (d Detail) String() string {
	if d <= Reduced {
		return [...]string{"by distance", "full", "reduced"}[d]
	}
	return "reduced+" + strconv.Itoa(int(d-Reduced))
}

// String lists the components with "|" between them, or returns "none".
func (p Parts) String() string {
	known := p & (HasSquad<<1 - 1)
	if known == 0 {
		return "none"
	}
	return bitset.Names(uint64(known), "Agent", "Intent", "Blackboard", "Sensors", "TreeCursor", "Route", "QueryBuffer", "SmartObject", "Plan", "Squad")
}
