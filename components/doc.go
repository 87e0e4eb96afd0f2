// Package components is the catalogue of what an entity can carry. It needs only those that it uses:
//
//	Agent        its team and body; alone, it can be seen and is avoided
//	Intent       its gamepad; with this it walks
//	Blackboard   its working memory
//	Sensors      its eyes and ears, and what they have told it
//	TreeCursor   the behaviour tree that it runs
//	Route        where it is walking to
//	QueryBuffer  its question about its surroundings
//	Plan         the plan that it carries out
//	SmartObject  what it offers others to do
//	Squad        those whom it leads, and their formation
//
// Every zero value is ready to use, and any component may be copied or overwritten at any time outside a
// frame. Exported fields are settings, which a copy keeps. The rest is the agent's own progress: once a copy
// is given to an agent it starts afresh, and nothing done to it ever reaches the original. A Blackboard's
// copy keeps its values, and a TreeCursor's its tree.
//
// Components are not safe for concurrent use. Distances are in the game's units and times in seconds.
package components

import (
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Entity is a handle to an agent. The zero value is nobody.
type Entity = blackboard.Entity

// Blackboard is an agent's working memory. Read and write it through keys.
type Blackboard = blackboard.Board
