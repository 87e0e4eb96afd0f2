// Package bt compiles and runs behaviour trees. docs/trees.md introduces them, and docs/nodes.md lists every node.
//
//   - Describe a tree with [Sequence], [Selector], [If], [Wait] and the other [Node] builders.
//   - Define the game's own tasks, conditions and services in a [Library], and compile the description there.
//     The [Tree] is an immutable flat array that any number of agents share.
//   - Give each agent a [Cursor], which takes about 100 bytes, and advance it with a [Runner].
//   - Load subtrees, or reload a running tree, with [Library.Load]. Change one agent's with [Cursor.Fill].
//   - Write a loader or an editor's palette with [Node.WithAt], [Errors] and [Library.Kinds].
//
// The type parameter A is whatever the game's nodes take as their agent. Package noumiso fixes it and does the
// running, and its Definitions.Library returns the game's Library.
//
// # Ticks
//
// A tick continues from the running nodes, until a node is still running or the root ends. A tree that has ended
// starts again on the next tick. A write that is made during a tick is read at once by later nodes, and wakes
// observers and sleeping tasks on the next tick. A round of [Repeat] or [Retry] that starts and ends in one tick also
// ends the tick, so no loop can hang a frame. Times are game time, counted in whole milliseconds.
//
// A sleeping task can be woken early, but [Wait], [WaitUntil] and [WaitForEvent] never end early. The first interval
// of a service is cut short by an amount that varies between agents, which spreads them over frames.
//
// # Names
//
// A game may give a node or a tree the name of a built-in node, so a release that adds nodes breaks no game. In files
// and in [Use], a name means the game's node, or else its tree, or else the built-in node. Builders such as [Wait]
// always mean the built-in node, as does [Builtin]. Define a name before compiling the trees that use it. Two of the
// game's nodes with one name are an error, and so is a node called SubTree.
//
// # Observers
//
// A condition with children is tested on entry. With an [Abort] mode it is an observer, and is tested again whenever
// a key that it reads changes.
//
//   - [LowerPriority] and [Both] must head a branch of a Selector, with only decorators, services and conditions
//     between them and it.
//   - The old branch is aborted before the new one starts. The leftmost observer wins.
//   - Nothing is aborted for a branch that another condition, a [Cooldown] or a [RunOnce] at its head would refuse.
//     The observer does not fire again when that refusal ends.
//   - An observer fires on a change. If its branch fails while the condition is true, later branches run undisturbed
//     until the condition becomes true anew, a new stimulus writes one of its keys, or the Selector restarts.
//   - With [Node.OnValueChange], or "notify: value" in a file, any new value in its keys restarts the branch while the
//     condition is true.
//   - A Go condition is observed through the keys in its ports, [Reads] or [Polled]. With none of them, compiling fails.
//
// [ReactiveSequence], [ReactiveSelector] and [WhileDoElse] poll instead, and keep their agent awake. The first two
// start the new branch before they abort the old one, as in BehaviorTree.CPP. So a task's Abort hook must release only
// what its own activation holds.
//
// # Composites and scores
//
// [Parallel] checks its thresholds after each child, and aborts the other children when one is met. In a
// [SequenceWithMemory], a child that succeeds at once ends the tick. [Switch] aborts the old branch before it starts
// the new one. SequenceWithMemory, Cooldown and RunOnce keep their memory across runs of the tree.
//
// A branch's score is the product of the [Weight] and [Score] nodes at its head, or 1 if it has none. NaN counts as 0.
// [RandomSelector] and [RandomSequence] draw each child at most once, by score, and leave out a child that scores 0 or
// less. A [UtilitySelector] tries each child at most once, highest score first, and the leftmost wins a tie. It scores
// again when a key changes that those nodes, or a condition beside them, read. A branch whose conditions are true
// then takes over if it leads by more than the inertia.
//
// # Pre- and postconditions
//
// Every node takes BehaviorTree.CPP's ports, which [CommonPorts] lists. On entry, _failureIf, _successIf and _skipIf
// are tested in that order, and end the node without running it. Then _while skips the node unless it is true, and
// aborts and skips the node if it later becomes false. When the node ends, even through _failureIf or _successIf, the
// script _onSuccess or _onFailure runs, and then _post. The script _onHalted runs when the node is aborted.
//
// A Sequence or a Selector passes over a skipped child, and is itself skipped if all of its children are. A tree that
// is skipped as a whole succeeds.
//
// # Subtrees and slots
//
// A [SubTree] is copied into its caller at compile time, so its root may be an observer. An argument is a key, a
// literal or an expression. Any other name is the agent's key of that name. With the port _autoremap, names that are
// not given mean what they mean in the caller.
//
// The tree in a [Slot] may have slots of its own. It is saved with the agent, and stays in its slot through a reload.
//
// # State machines
//
// A [StateMachine] follows the rules of package fsm. The steps of a [State] run beside those of its inner states. A
// state whose steps have ended stays active, and costs nothing. Its port "exit" is a script that runs when it is left.
// The children of a [Transition] are further conditions, and each Go condition among them needs Reads or Polled. A
// machine takes 88 bytes of an agent's cursor, and 8 more for each event.
//
// # Expressions
//
// Conditions, numeric ports and scripts are checked for names and types at compile time.
//
//	Literals   true  false  3  2.5  "angry"  'angry'
//	Numbers    + - * / %  < <= > >=  abs(x)  min(x, y, …)  max(x, y, …)  clamp(x, low, high)  floor(x)
//	Bools      && || !  and or not
//	Vectors    + -  v * k  v / k  v.x  v.y  vec(x, y)  dist(a, b)  len(v)
//	Lists      count(list)  point(list, i), whose index wraps round
//	Events     count(event), which is how often it has been raised
//	Any value  == !=  c ? a : b  isSet(key)
//	Scripts    = := += -= *= /=  clear(key)  raise(event), separated by ; or a line break
//
// An int widens to a float, and only floor narrows a float. A quotient is always a float. As a condition, a bare vec
// key is true if it is set, an entity key if it is not zero, and a list if it has a point. A number is not a
// condition. Assigning a bare key that is unset clears the target.
//
// # Agents in expressions
//
// An entity key stands for its agent. The word self stands for the agent whose tree is running, unless the game has a
// key of that name.
//
//   - dist(a, b) is the distance between centres. Either side may be an agent or a vec.
//     Between two agents it counts a flier's altitude; to a vec it is measured over the map.
//   - The members position, velocity and facing are the true vectors, whether or not the agent can be sensed.
//   - The member team is an int, and alive is false once the game has removed the agent.
//   - The member visible is whether self saw the agent at its last look. If self has no sight, or its sight does not
//     look for such agents, it is whether no wall lies between the two.
//
// Agents move without writing a key, so an observer, a WaitUntil, a _while, a transition or a score that reads agents
// is tested ten times a second. A Go node reads the same facts with Actor.Body and Actor.Sees.
//
// An agent that is unset or removed is neither alive nor visible, and its other members are unknown. A comparison
// with an unknown value is false, and so is its negation, but "dist(self, enemy) < 5 || hp < 30" can still be true by
// its right side. A script stops at such a statement, and a Script node fails. A node with such a numeric port fails
// as it starts, and if the agent is removed while the node runs, the port reads 0. In a query's Value, the item passes
// no filter. To choose another result, test first: "enemy.alive ? dist(self, enemy) : 99".
//
// # Running trees alone
//
// This package needs no world, as its example shows. Give each agent a Cursor, a blackboard and a [Rand], and use one
// Runner for each goroutine.
//
//   - An idle agent need not be ticked before the runner's WakeAt, unless a key changes, [Cursor.Signal] is called or
//     [Library.Reloads] changes.
//   - Call [Runner.Serve] at the runner's ServeAt to run services.
//   - To stop a tree or change it, call [Runner.Abort] and then [Cursor.Reset].
//   - Tick only cursors that are [Cursor.ParallelSafe] on several goroutines.
//   - [Library.Shield] keeps a node's panic from ending the program.
package bt
