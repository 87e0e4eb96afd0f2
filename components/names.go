package components

import (
	"strconv"
	"strings"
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
	var names []string
	for i, name := range [...]string{"Agent", "Intent", "Blackboard", "Sensors", "TreeCursor", "Route", "QueryBuffer", "SmartObject", "Plan", "Squad"} {
		if p>>i&1 != 0 {
			names = append(names, name)
		}
	}
	if names == nil {
		return "none"
	}
	return strings.Join(names, "|")
}
