package systems

import (
	"fmt"
	"strings"

	"github.com/noumiso/noumiso/nav"
)

// Changes says how the game differs from the one that a snapshot was saved in, and what came of it.
type Changes struct {
	// Trees and Domains are those that have changed.
	Trees, Domains []string
	// Nodes describes each node whose state could not be kept, and says why.
	Nodes []string
	// Restarted is how many agents must begin something again: a task, a plan, or a node that could not be told from
	// others.
	Restarted int
	// Keys are those whose values their new type cannot hold, those that more agents share now, and those with values
	// that are not declared. Such values are kept, and appear if they are declared later.
	Keys []string
	// Choices are those of enums that are gone, as "key: choice". A key that held one is unset.
	Choices []string
	// Senses are the game's own that are gone, whose records are dropped.
	Senses []string
	// Map says that the level has changed. Moved are the agents that were taken out of its new walls.
	Map   bool
	Moved []Entity
	// Links has the new ID of each saved link that has another.
	Links map[nav.LinkID]nav.LinkID
}

// String returns a line for each kind of change, or "" if there is none.
func (c Changes) String() string {
	var lines []string
	list := func(what string, names []string) {
		if len(names) > 0 {
			lines = append(lines, what+": "+strings.Join(names, ", "))
		}
	}
	count := func(what string, n int) {
		if n > 0 {
			lines = append(lines, fmt.Sprint(what, ": ", n))
		}
	}
	list("trees that have changed", c.Trees)
	list("domains that have changed", c.Domains)
	lines = append(lines, c.Nodes...)
	count("agents that begin something again", c.Restarted)
	list("keys that are gone, or have another type or scope", c.Keys)
	list("choices that are gone", c.Choices)
	list("senses that are gone", c.Senses)
	if c.Map {
		lines = append(lines, "the level has changed")
	}
	count("agents moved out of new walls", len(c.Moved))
	count("links with new IDs", len(c.Links))
	return strings.Join(lines, "\n")
}
