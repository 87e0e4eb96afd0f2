package systems

import (
	"github.com/noumiso/noumiso/components"
)

// Host is the ECS that holds the agents' components. Its methods run on the goroutine that runs the frame.
type Host interface {
	// SyncIn tells the table what has changed: who has joined or left, whose components have moved, and where
	// everyone is. It is also called before a snapshot, so calling it twice must do no harm.
	SyncIn(*Table)
	// SyncOut takes the positions back.
	SyncOut(*Table)
}

// Restorer is a host that can go back to a snapshot in which other agents were alive, or carried other parts.
// No method may call the table.
type Restorer interface {
	// Keeps reports whether the entity that is this agent now is the one that it was in the snapshot.
	Keeps(Entity) bool
	// Discard forgets an agent that the snapshot lacks, or has as another entity or with other parts.
	Discard(Entity)
	// Revive, after every Discard, makes an agent exist with exactly these parts, whose values are then overwritten.
	// It returns an empty set to leave the components to the table, as [Table.Spawn] does.
	Revive(Entity, components.Parts) components.Set
}

// Preparer is a Restorer with work to do once a snapshot is known to fit, before its other methods are called.
// Prepare may have agents join and leave.
type Preparer interface{ Prepare() }

// Bookmarker is a host that can go back only to snapshots that were taken of it, and have stayed in memory.
type Bookmarker interface {
	// Bookmark returns a Restorer for the present agents. It may reuse old, which is nil or any host's.
	Bookmark(old Restorer) Restorer
}

// Attach connects the AI to its host. It is for hosts, and panics if there is one already.
func (ai *AI) Attach(h Host) {
	if ai.host != nil {
		panic("noumiso: an AI serves one world; make another with New, from the same Definitions")
	}
	ai.host = h
}
