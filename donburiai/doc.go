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
//   - Hear of what happens: [Publish].
//   - Navigate on a kelindar/tile grid: [NewMirror] and [Follow].
//
// Like donburi, a Plugin is not safe for concurrent use.
package donburiai
