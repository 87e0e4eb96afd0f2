// Package donburiai runs noumiso agents in a donburi world.
//
//	plugin := donburiai.Install(e, ai)
//	entry := plugin.Spawn(guard, gmath.Vec{X: 40, Y: 64}, Sprite)
//	HP.Set(donburiai.Blackboard.Get(entry), 80)
//
// By task:
//
//   - Schedule: [Install]; [New] and [Plugin.Update] without an ecs.ECS; [Plugin.System] for each system alone.
//   - Add agents: [Plugin.Spawn], [Plugin.SpawnIn], or [Plugin.Attach] for an entity from the game's own factory.
//   - Say where entities are: the transform, unless you pass [Position], [Facing], [FacingRotation] or [Velocity].
//   - Share the game's own data with trees: [Bind].
//   - Write nodes that take an entry: [Task], [Condition], [Service], [Filter], [Scorer], [Resolve].
//   - Give them ports: [DefineTask], [DefineCondition], [DefineService].
//   - Command units: [Plugin.Send], [Plugin.Enlist], [Plugin.Arm], [Plugin.OnStrike]. For the AI's other methods, pass the
//     handle from [Plugin.Entity].
//   - Save and roll back: the AI's Save and Restore, and [Plugin.Load].
//   - Hear of what happens: [Publish].
//   - Navigate on a kelindar/tile grid: [NewMirror] and [Follow].
//
// # Joining and leaving
//
// An entity is an agent while it has any of this package's component types, however it got them: from [Plugin.Spawn] or
// [Plugin.Attach], or from donburi's Create or AddComponent. The plugin changes which components an entity has only in
// Attach, in a restore and in a load. Unlike AddComponent, Attach never makes a later Create panic. As after any change of
// components, an Each that calls it may visit the entity a second time.
//
// Removing an entity, or one of those components, aborts its running tasks when the next frame begins. So no hook runs
// inside the game's Each, and the abort hook of a removed entity finds no entry. A pointer to a component, or a copy of one,
// that outlives its agent reaches no other agent, and its progress reads as empty.
//
// # Time
//
// Each update is one fixed step. The delta of ecs.Time is never used, so its SetSleep has no effect.
//
// # Positions
//
// Without a [Position] option, a position is that of the transform, with its parents' added. To teleport an agent, write
// its position. If the game writes it in the middle of a frame, the game's write wins. A position may be behind a
// pointer, as with a physics shape. Fill the pointer in after a spawn, a load or a restore, and the next frame writes
// the agent's position there.
//
// These set-ups are reported once for each AI, as Definitions.OnWarning describes:
//
//   - A tree needs a component that its agent lacks.
//   - An entity has no position, or the pointer to it is still nil when a frame begins.
//   - An entity has the components of two Position options, or two options are for one component.
//
// # Rollback
//
// The AI's Restore runs no task's hook, not even for agents that the game has just removed. The game's OnCreate and OnRemove do
// run, before the AI's state is put back.
//
//   - The entity of an agent that was created since the snapshot is removed. Its children stay where they are, with no parent.
//   - An older entity that has become an agent loses noumiso's components.
//   - An agent that was removed gets a new entity, with its old handle and all its component types. The game's components
//     have their default values, and it has no parent or children.
//   - An agent that has gained or lost components of noumiso's gets back the ones that it had.
//
// For a snapshot from a file, or a game that makes all its entities anew, use [Plugin.Load]. donburi visits the new
// entities in another order, so for a loaded game to go exactly as the first did, sort by handle wherever order
// matters to the game's own systems.
//
// # Concurrency
//
// Like donburi, a Plugin is not safe for concurrent use. Worlds may run on separate goroutines, unless they publish events or share
// a donburi query, such as a component type's First or Each. Make the worlds themselves on one goroutine. A parallel-safe
// node can reach the world through Actor.Later.
package donburiai
