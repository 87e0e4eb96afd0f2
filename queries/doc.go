// Package queries answers questions about an agent's surroundings, such as "where is the nearest cover?". docs/queries.md
// is the guide.
//
// A query is part of a behaviour tree. The children of a [Best] node are its steps.
//
//	queries.Best(Cover,
//		queries.Grid(10, 1),
//		queries.HiddenFrom(Threat),
//		queries.Near(queries.Self, 15),
//	)
//
// By task:
//
//   - To pick: [Best], [BestN], [Random], [RandomTop], [All].
//   - To make items: [Grid], [Circle], [Ring], [Cone], [Line], [Box], [Cylinder], [Sphere], [WithinWalk], [WithinCost],
//     [CoverSpots], [StandingPlaces], [AlongPath], [Entities], [Objects], [SensedTargets], [Items], [Previous].
//   - To move or thin them: [Snap], [ToWall], [Offset], [AwayFrom], [Distinct].
//   - To test them: [VisibleFrom], [HiddenFrom], [Reachable], [SoonerThan], [Tagged], [Where], [WhereTarget].
//   - To measure them: [Near], [Far], [Distance], [PathLength], [Direction], [Height], [Clearance], [Crowding],
//     [Influence], [SenseAge], [SenseConfidence], [Value], [TargetValue].
//   - To say from where: [From], [FromTeam], [FromSensed], [FromPrevious].
//   - To add the game's own steps: [Generator], [Modifier], [Evaluator], [Members], [Rays].
//
// # Answers
//
// A vec or entity key gets the first item of the answer, and a points key gets all of them. The agent's QueryBuffer has
// the whole answer, with heights and agents. An agent runs one query at a time: a new query replaces the last, whose node
// then fails. Aborting the branch cancels the query. Each step is charged to the frame's budget and resumes where it
// stopped. AI.Queues reports the backlog and the waits.
//
// # Generators and modifiers
//
// A query may have several generators. They leave out the points where the asker cannot stand, by its movement class and
// radius, unless they have [InWalls]. In a gap of exactly the asker's width, the points less than half a tile from the
// middle are kept. Flat shapes are at the asker's eye height unless they have [Raised].
//
// An asker whose width is an even number of tiles stands on the corners of tiles. Where a step other than [CoverSpots]
// speaks of a tile's centre, it uses the corner for such an asker.
//
// A modifier keeps its place in the order. It applies to the items made before it, and the evaluators written before it
// see those items unmoved.
//
// # Scores
//
// Each score is from 0 to 1 before its [Curve] and [Weight] apply, and an item's scores are added. An item that has no
// measurement, such as one that cannot be reached, passes no filter and scores 0. In a tree file any number may be a key
// or an expression, which is read when the query starts.
//
// # Contexts
//
// A place is [Self], a [Point], or a key that holds a vec, an entity or points. A step with no place uses its [Context].
// A generator runs once for each member of the context, and an evaluator follows its [Combination]. Contexts are captured
// when the query starts. The map, expressions and other agents are read when their step runs.
//
// # Trees inside a query
//
// Steps are ordinary nodes, so a Selector, a subtree or a slot among them chooses steps by the blackboard. They must all
// succeed in the tick in which the query starts. A step that has succeeded stays in the query even if its branch then
// fails, but [Steps] and the context decorators add all of their children or none. A tree that fills a query's slot
// starts with [Steps]. In a Sequence, a query can use the previous answer through its key, [Previous] or [FromPrevious].
//
//   - Query: target
//     do:
//   - Selector:           # changes one part of the query
//   - If: hp < 30
//     do: [{Objects: {radius: 20, tag: medkit}}]
//   - SensedTargets: Hostile
//   - SubTree: Nearest    # steps that several queries share
//   - Slot: taste         # steps that the game gives each agent
//     do: [AlwaysSuccess]
//
// # The optimiser
//
// Cheap filters run first, and then cheap scorers. Costly evaluators (rays, path searches, [Crowding], and the game's own
// from [Costly] up) then run on one item at a time, best first, until enough items have passed. A costly scorer is not
// asked about an item that could not win even with its full weight. [Random] skips scoring, and tries the items in
// shuffled order. [All], [RandomTop], [PreferLow] and [PreferHigh] need every item that passes, so they run every filter
// and cannot end early.
//
// In an unchanging world the answer depends neither on the order of the evaluators nor on the budget: scores are added in
// fixed point, ties go to the earlier item, and a query makes one random draw. The port "exhaustive" runs every step in
// the written order, which changes only the cost. "go run ./bench query" compares the two.
//
// # The game's own steps
//
// A query with a step that is not [bt.ParallelSafe] runs on the frame's goroutine. A step that is parallel-safe must
// change nothing. Steps from Definitions.Filter and Definitions.Scorer count as costly. On donburi, donburiai.Filter and
// donburiai.Scorer take the asker's entry, so they need an agent; EntryFilter and EntryScorer take the item's entry too.
//
// # Failures
//
// A constant that is out of range, such as a spacing of 0 or a lattice of too many points, is refused at load. So is a
// query in a file that must have too many steps, that generates nothing, or that generates only points for an entity key.
// Any other failure is a [Fault], which QueryBuffer.Err or AI.Ask returns.
package queries
