// Package noumiso is game AI for ECS games: agents sense, query their surroundings, decide and move.
//
// Distances are in the game's units, angles in radians and times in seconds. Many types here are aliases, whose fields
// and methods are documented in the package that they come from, as at [systems.AI].
//
// # Setting up
//
//   - Declare keys, nodes and trees once for the game: [NewDefinitions], [Key], [Points], [Event].
//   - Make a map: package nav, or nav/mapfile for Tiled and LDtk files.
//   - Make an AI for each level, and step it once a frame: [New], [Config], [AI].
//   - Give it a host: a donburi world, through the donburiai module, or the embedded [World].
//   - Spawn agents: [Kind], [Agent], [World.Spawn].
//
// # Deciding
//
//   - Build a behaviour tree or a state machine: package planner/bt, [systems.Definitions.Tree].
//   - Load one from a file: [systems.Definitions.LoadTree], [systems.Definitions.Reload].
//   - Write a node: [systems.Definitions.Task], [DefineTask], [Actor].
//   - Plan with a hierarchical task network: package planner/htn, [systems.Definitions.LoadDomain].
//   - Add a computer player to a strategy game: package commander.
//
// # Perceiving
//
//   - See and hear: [Sensors], [Sight], [Hearing], [MakeNoise], [Stimulus].
//   - Remember and look for an enemy: [Recall], [Remembers], [Pursue], [Search].
//   - Choose a place or a target: package queries, [Question].
//   - Use a door, a seat or a workbench: [ObjectType], [UseObject].
//   - Track threat or territory: package sensors/influence.
//
// # Moving
//
//   - Go somewhere, or patrol: [MoveTo], [MoveToNearest], [MoveAlong].
//   - Order a player's selection to a place: [systems.AI.Send].
//   - Move in formation, or surround a target: [SquadGo], [SquadFerry], [Surround], [SquadSurround].
//   - Flock or wander without a path: [Steer].
//   - Act at a ladder, a lift or a door: [OnLink].
//   - Run and jump in a platformer: [SideView], [PatrolLedge].
//   - Play in turns on tiles: [Stepping], [Spend].
//   - Fly: [Flight], [FlyAt].
//
// # Fighting
//
//   - Aim and shoot: [Aim], [KeepAiming], [Lead], [ClearShot], [Press].
//   - Keep a distance: [KeepDistance], [Strafe], [Flee].
//   - Have units fight on their own: [Weapon].
//
// # Saving and debugging
//
//   - Roll back, or save a game: [Snapshot], [Coder].
//   - Reproduce a bug or find a desync: [Recording].
//   - See why an agent did something: packages inspect and inspect/watch.
//   - Handle a mistake in the game's code: [Panic], [systems.Definitions.OnWarning].
//
// # Terms in Unreal and Behavior Designer
//
//	Unreal                          Behavior Designer          noumiso
//	AIController                    BehaviorTree component     An entity with a TreeCursor
//	Behavior Tree asset             External behavior tree     A tree file, or a tree built in Go
//	Blackboard key                  Shared variable            Key
//	Instance Synced key             Global variable            SharedBy blackboard.Team or World
//	Task                            Action                     Definitions.Task, DefineTask
//	InProgress, FinishLatentTask    TaskStatus.Running         Running, Actor.Sleep
//	AbortTask                       OnEnd after an abort       A task's Abort hook
//	Blackboard decorator            Conditional                If, Definitions.Condition
//	Observer aborts                 Conditional aborts         abort, set on the condition
//	Notify observer: value change                              notify, OnValueChange
//	Service                                                    Definitions.Service
//	Selector, Sequence, Parallel    The same                   The same, and SimpleParallel
//	                                Utility, Random Selector   UtilitySelector, RandomSelector
//	Loop, Cooldown, Time Limit      Repeater, Cooldown         Repeat, Cooldown, TimeLimit
//	Run Behavior                    Behavior Tree Reference    SubTree
//	Run Behavior Dynamic                                       Slot, TreeCursor.Fill
//	                                Send Event                 An event key, WaitForEvent
//	StateTree                                                  StateMachine
//	AI Perception component         Can See, Can Hear Object   Sensors
//	Report Noise, Damage Event                                 MakeNoise, Emit
//	Team attitude, Affiliation                                 Relations, Sight.Of
//	Max Age                                                    Retention.Span
//	EQS query                                                  Query, whose steps are tree nodes
//	EQS generator, test, context                               Generator, evaluator, context
//	Run mode: best, best 25%, all                              Best, RandomTop, All
//	Smart Object, slot, claim                                  SmartObject, place, UseObject
//	Move To                         Seek                       MoveTo
//	NavMesh, nav area, nav link                                Grid, tile cost, Link
//	RVO avoidance, Detour Crowd                                Avoidance, which is always on
//	Mass LOD                                                   Config.Detail
//	Gameplay Debugger               The editor in play mode    Package inspect
package noumiso
