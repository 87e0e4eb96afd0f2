package blackboard

import "github.com/noumiso/noumiso/internal/engine/boards"

// Board holds one agent's values. The zero value is empty and ready to use. It is not safe for concurrent use.
//
// A copy is a board of its own: writing to it never reaches the original. The schema's first 16 words are
// copied at once. Copied from a living agent, the later ones, and the points of lists, are as the original has
// them when the copy is first written or synced.
//
// Keys do all the reading and writing. A board's one method, Linked, reports whether it is the very board that an agent
// has or that [Schema.Link] was given, and neither a copy of that nor overwritten by one.
type Board = boards.Board
