// Package queries answers questions about an agent's surroundings, such as "where is the nearest cover?".
//
// A query is part of a behaviour tree. The children of a [Best] node are its steps, and since they are ordinary
// nodes, a Selector, a subtree or a slot among them chooses steps by the blackboard.
//
//	queries.Best(Cover,
//		queries.Grid(10, 1),
//		queries.HiddenFrom(Threat),
//		queries.Near(queries.Self, 15),
//	)
//
// By task:
//   - To pick: [Best], [BestN], [Random], [RandomTop], [All].
//   - To make items: [Grid], [Circle], [Ring], [Cone], [Line], [Box], [Cylinder], [Sphere], [WithinWalk], [CoverSpots],
//     [AlongPath], [Entities], [Objects], [SensedTargets], [Items], [Previous].
//   - To move or thin them: [Snap], [ToWall], [Offset], [AwayFrom], [Distinct].
//   - To test them: [VisibleFrom], [HiddenFrom], [Reachable], [SoonerThan], [Tagged], [Where], [WhereTarget].
//   - To measure them: [Near], [Far], [Distance], [PathLength], [Direction], [Height], [Clearance], [Crowding],
//     [SenseAge], [SenseConfidence], [Value], [TargetValue].
//   - To say from where: [From], [FromTeam], [FromSensed], [FromPrevious].
//   - To add the game's own: [Generator], [Modifier], [Evaluator], [Members], [Rays].
//
// The order of the evaluators does not change the answer, nor does the budget. Ties go to the earlier item.
// Package noumiso runs each query a slice at a time, within the frame's budget.
//
// An asker whose width is an even number of tiles stands on their corners. Where a step speaks of a tile's centre,
// other than [CoverSpots], it uses the corner for such an asker.
package queries
