// Package blackboard is an agent's typed working memory. docs/trees.md introduces it, and package bt describes the
// expressions that read it.
//
// A [Schema] gives each name a fixed slot, once. A [Key] then reads and writes that slot of any [Board], with no map,
// string or allocation. A write that changes a value wakes the trees that observe it. [Points] is a key for a list of
// points, [Event] one for a signal, and [Enum] restricts a [Name] to a few strings.
//
// # Shared keys
//
// [Key.SharedBy] gives a key one value for a team or for the world. Events cannot be shared. Each board has a replica
// of a shared key, so reading it is as fast as reading any other, and a change to it visits every agent once.
//
// A write is seen at once by its own agent, and by the others once the system that made it has ended. Additions from
// all agents add up: [Add] in Go, and += or -= in a script or a plan's effect. Of other writes, including
// "kills = kills + 1", the last in agent order wins. Every agent reads the value as it was when the system began, so
// several agents may each take the last item of a stock. Use a smart object for something that only one may have.
//
// The game reads and writes shared keys on any member's board, on AI.TeamBoard or on AI.WorldBoard. An agent that
// joins or changes team takes that team's values.
//
// # Large schemas
//
// A vec takes two words of a board, and every other type takes one. Changes are tracked exactly in the first 64 words.
// A change to a later key may also wake the observers and sleeping tasks of another key, so a task that sleeps should
// check what it was waiting for.
//
// # Without an AI
//
// Add keys to a Schema with [Declare], [DeclarePoints] and [DeclareEvent], and look them up with [Find]. Call
// [Schema.Link] on a board that has lists or more than 16 words of keys, or else each write to it allocates.
//
// For tools, a [Slot] is a key of any [Type]. [Schema.Slots] lists them, [Schema.Lookup] finds one, and [As] gives it
// its Go type.
package blackboard
