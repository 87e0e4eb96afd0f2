package systems

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

// queryJobs is the Queries system, and the budget's view of it.
type queryJobs struct {
	ai     *AI
	lane   *budget.Lane
	store  queries.Store
	jobs   [budget.Seats]queries.Job
	serial [budget.Seats]bool
}

func (q *queryJobs) init(ai *AI) {
	q.ai, q.lane = ai, ai.scheduler.NewLane(q)
	for i := range q.jobs {
		q.jobs[i].Reserve()
	}
}

func (q *queryJobs) run() {
	slots := len(q.ai.table.ids)
	q.lane.Fit(slots)
	q.store.Reserve(1, 64+slots/64)
	q.lane.Serve(q.ai.pool)
}

func (q *queryJobs) buffer(who Entity) *queries.Buffer {
	if t := &q.ai.table; t.Alive(who) {
		return t.rows[who.Slot()].buffer
	}
	return nil
}

func (q *queryJobs) Seat(seat int, who Entity) (ok, serial bool) {
	if b := q.buffer(who); b != nil {
		ok, serial = b.Begin(&q.jobs[seat], &q.store)
	}
	q.serial[seat] = serial
	return ok, serial
}

func (q *queryJobs) Wanted(_ int, who Entity) bool {
	b := q.buffer(who)
	return b != nil && b.Running()
}

func (q *queryJobs) Run(worker, seat int, who Entity, grant int) (spent int, done bool) {
	a, job := q.ai.actors[worker], &q.jobs[seat]
	a.parallel = !q.serial[seat]
	a.become(who, &q.ai.table.rows[who.Slot()])
	spent = job.Run(q.ai.config.Grid, (*evaluators)(a), grant)
	a.retire()
	return spent, job.Done()
}

func (q *queryJobs) Deliver(seat int, who Entity) {
	q.buffer(who).Finish(&q.jobs[seat])
	q.ai.signal(who.Slot())
	q.ai.counters.Queries++
}

func (q *queryJobs) code(c *wire.Coder) {
	for seat := range q.jobs {
		if q.lane.Taken(seat) {
			c.Bool(&q.serial[seat])
			q.jobs[seat].Code(c)
		}
	}
}

// evaluators runs the game's filters and scorers for an actor's agent.
type evaluators Actor

func (e *evaluators) Evaluate(which int, point geom.Vec) float64 {
	if !e.ai.table.Alive(e.entity) {
		return 0 // an earlier call has removed it
	}
	return e.ai.vocabulary.queries.Evaluate((*Actor)(e), which, point)
}

// askers is the query nodes' view of agents.
type askers struct{}

func (askers) Blackboard(a *Actor) *blackboard.Board         { return a.Blackboard() }
func (askers) Resolve(a *Actor, p bt.Place) (geom.Vec, bool) { return a.Resolve(p) }
func (askers) Buffer(a *Actor) *queries.Buffer               { return a.row().buffer }
func (askers) Draft(a *Actor) *queries.Plan                  { return &a.draft }
func (askers) Await(a *Actor)                                { a.runner.SleepUntilSignal() }

func (askers) Submit(a *Actor) {
	first := len(a.plans)
	a.plans = append(a.plans, a.draft...)
	a.counters.QueriesAsked++
	a.put(a.entity, effect{kind: effectQuery, query: queryRequest{a.plans[first:]}})
}

func (ai *AI) relinkBuffer(slot int) {
	r := &ai.table.rows[slot]
	if r.QueryBuffer == nil && r.buffer == nil || r.QueryBuffer != nil && r.QueryBuffer.Linked(r.buffer) {
		return
	}
	if r.buffer == nil {
		r.buffer = new(queries.Buffer)
	}
	r.buffer.Reset(&ai.queries.store)
	ai.signal(slot)
	if r.QueryBuffer == nil {
		r.buffer = nil
		return
	}
	r.QueryBuffer.Link(r.buffer)
}

// releaseAgent frees what an agent's query has borrowed.
func (q *queryJobs) releaseAgent(r *row) {
	if r.buffer != nil {
		r.buffer.Reset(&q.store)
	}
}

// codeAgent is for an agent that has a query buffer.
func (q *queryJobs) codeAgent(c *wire.Coder, r *row) { r.buffer.Code(c, &q.store) }

// ask queues a query that an agent has submitted.
func (q *queryJobs) ask(who Entity, r *row, request queryRequest) {
	if r.buffer.Queue(request.plan, &q.store) {
		q.lane.Ask(who, int(r.Agent.Priority))
	}
}

// queryRequest is what an effect carries from a tree to the queue.
type queryRequest struct{ plan queries.Plan }

// queryScratch is one worker's memory for the queries that its trees ask.
type queryScratch struct{ draft, plans queries.Plan }

func (s *queryScratch) init() {
	s.draft, s.plans = make(queries.Plan, 0, queries.MaxSteps), make(queries.Plan, 0, usual)
}

// flushed follows the queueing of all that has been submitted.
func (s *queryScratch) flushed() { s.plans = s.plans[:0] }

func defineQueries(v *Vocabulary) { v.queries = queries.Define(v.library, askers{}) }
