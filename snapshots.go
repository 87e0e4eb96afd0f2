package noumiso

import (
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/systems"
)

// Snapshot is all of an AI's state, for rollback and for saved games. [systems.Snapshot] lists its methods.
//
// [systems.AI.Restore] fits any AI with the same definitions and grid size. [systems.AI.Load] also accepts a game that
// has been patched since the save, by the rules below, and reports what it did in a [systems.Changes]. Before it, load
// all the trees that the saved agents run and Keep all the saved state, in any order. Neither calls a task's hook, and
// after an error nothing has changed.
//
// # Patched keys
//
//   - Keys are found by name, or by a name given to Formerly. List the latest former name first.
//   - A key that is not declared is listed in Changes.Keys if it has values. They stay in later saves, and are written
//     once the key is declared: by the next frame, or when the game fetches a blackboard from the embedded world or the AI.
//   - A key whose type has changed is converted between int and float where that is exact. Otherwise it is unset and listed.
//   - A key that is now shared more widely keeps the last of its values, and is listed.
//   - A key that holds a choice which its enum has lost is unset, and the choice is listed in Changes.Choices.
//
// # Patched trees
//
// Nodes are matched by name, then by their text and position, and last by the keys and tasks that they share. A node
// with another name is another node. If a subtree is used twice, name its calls. Changes.Trees lists the changed trees,
// Changes.Nodes describes each node whose state was lost, and Changes.Restarted counts the agents concerned.
//
//   - A matched node keeps its state, and a running task continues with its new ports.
//   - A timer whose duration has changed keeps the time that has passed.
//   - A running Sequence or State whose steps were reordered runs each once. A step that was added before the running
//     one waits for the next time round.
//   - A state machine stays in its states, even if they were renamed.
//   - If a running node is gone, its parent continues with the next step or chooses again, and the node's route, claim
//     or plan is dropped. A removed node's state does not return if a later patch brings the node back.
//   - A node that cannot be told apart from others starts afresh.
//   - The fields of a task's memory are matched by name, and new ones are zero. The task starts again if its memory has
//     both gained and lost fields, or if a value does not fit its new type.
//   - It is an error if a tree that an agent runs is gone.
//
// # Patched maps
//
// The level is the grid as it was given to [New], and every later change is an edit. Load repeats the saved edits on
// this AI's level. Where a patch and an edit have changed the same tile, the edit wins.
//
//   - The level may have grown or shrunk, and its origin may have moved by whole tiles. Another tile size is an error.
//   - An agent inside a new wall is moved to the nearest open tile on its own side, and listed in Changes.Moved. Routes
//     through new walls are planned again.
//   - A level's links are matched by their ends. Changes.Links has the new ID of each link whose ID has changed.
//   - A save that was made after MoveGrid brings its whole map.
//   - A Grid on which an earlier AI has played the saved level still counts as that level.
//   - [systems.Snapshot.Config] returns the saved seed and level, so an AI that is made from it gets the whole saved map.
//
// # Other patches
//
//   - A changed domain is listed in Changes.Domains. A plan whose steps no longer fit is made again from the present
//     values, so it may repeat a step that no precondition rules out.
//   - If a smart object has another Use, the agents that have not reached it yet run the new tree.
//   - The records of a custom sense that is gone are dropped, and the sense is listed in Changes.Senses.
//   - Kept state that the save lacks is left as it is.
//   - It is an error if kept state or the type of a smart object is gone.
//
// # Files
//
// A file starts with "noumiso snapshot" or "noumiso recording", the bytes 0x89, CR and LF, and a 16-bit version, which
// is 2. It ends with a CRC-32 of everything before. The body is in encoding/gob. It has the lasting state, whose types are
// in internal/engine/saved, and an image of the engines' memory, which only a release with the same layout uses.
//
// Files of version 1 load as lasting state, but say less about the game that wrote them. They lack the level, so the
// saved map wins wherever it reaches. They lack the text of trees, so an agent whose tree has changed restarts it, and
// its RunOnce and Cooldown nodes keep their state only if the tree has the same shape. They lack the names of the fields
// in a task's memory, which are taken to be the present ones.
type Snapshot = systems.Snapshot

// Recording is a run of an AI, to replay or to compare with another. [systems.Recording] lists its methods.
//
// It has a snapshot, the hash after each system, and the game's input. The input is found by comparing the state after
// one frame with the state before the next, so no change is missed, whatever made it. [systems.AI.Replay] runs it again
// in the embedded world. Use [systems.Recording.Compare] instead for a lockstep game, for nodes that need donburi
// entries, and for a game that makes changes between the systems of a frame.
//
// The input is stored as a difference between two images of memory. A release with another layout therefore opens and
// compares a recording, but replays it unchecked, and only up to the game's first input after the first frame. There it
// returns a [systems.Divergence] with OtherRelease set.
type Recording = systems.Recording

// Coder saves and restores the game's own state, in the Code method of a value given to [systems.AI.Keep]. That method
// may be called more than once in a load, and before the rest of the AI is restored. [systems.Coder] lists the methods;
// see also [CodeInt] and [CodeList].
type Coder = systems.Coder

// CodeInt saves or restores an integer of any type, such as an enum or an ID.
func CodeInt[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64](c *Coder, p *T) {
	wire.Int(c, p)
}

// CodeList saves or restores a list's length, and then each element with code, which must code at least one value.
// Restoring reuses the list's capacity, and refuses a length that the saved bytes cannot hold.
func CodeList[T any](c *Coder, list *[]T, code func(*T, *Coder)) {
	wire.Resize(c, list)
	for i := range *list {
		code(&(*list)[i], c)
	}
}
