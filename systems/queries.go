package systems

import (
	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/internal/wire"
)

// queryJobs is the Queries system, and the budget's view of it.
type queryJobs struct {
	ai      *AI
	lane    *budget.Lane
	store   query.Store
	jobs    [budget.Seats]query.Job
	serial  [budget.Seats]bool
	reports [budget.Seats]*query.Report // of the watched agent's query
	asked   int                         // the frame in which that was asked
	inquiry *inquiry                    // made when game code first asks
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
	q.store.Reserve(64 + slots/64)
	if q.ai.vocabulary.queries.SeeksAgents() {
		q.ai.senses.survey() // also for the contexts that trees capture later in the frame
	}
	q.lane.Serve(q.ai.pool)
}

func (q *queryJobs) buffer(who Entity) *query.Buffer {
	if t := &q.ai.table; t.Alive(who) {
		return t.rows[who.Slot()].buffer
	}
	return nil
}

func (q *queryJobs) Seat(seat int, who Entity) (ok, serial bool) {
	var report *query.Report
	if b := q.buffer(who); b != nil {
		plan := b.Queued() // its memory is not lent again until another query is queued
		if ok, serial = b.Begin(&q.jobs[seat], &q.store); ok && who == q.ai.watched {
			report = q.ai.vocabulary.queries.Report(&q.jobs[seat], plan)
		}
	}
	q.serial[seat], q.reports[seat] = serial, report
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
	defer func() {
		if cause := recover(); cause != nil {
			p := a.describe(job.Abandon(), cause)
			if a.retire(); q.ai.vocabulary.onPanic == nil {
				panic(p)
			}
			a.panics, spent, done = append(a.panics, p), grant, true
		}
	}()
	spent = q.ai.vocabulary.queries.Work(job, asker{a}, grant)
	a.retire()
	return spent, job.Done()
}

func (q *queryJobs) Deliver(seat int, who Entity) {
	q.buffer(who).Finish(&q.jobs[seat], &q.store)
	q.ai.signal(who.Slot())
	q.ai.counters.answered(&q.jobs[seat])
	if r := q.reports[seat]; r != nil && q.ai.tool != nil {
		r.Frames = q.ai.frame - q.asked
		q.ai.tool.Answered(who, r)
	}
}

func (c *Counters) answered(j *query.Job) {
	c.Queries++
	c.QueryRays += j.Rays()
}

func (q *queryJobs) code(c *wire.Coder) {
	if c.Reading() {
		clear(q.reports[:])
	}
	for seat := range q.jobs {
		if q.lane.Taken(seat) {
			c.Bool(&q.serial[seat])
			q.jobs[seat].Code(c, q.ai.config.Grid)
		}
	}
}

func (ai *AI) relinkBuffer(slot int) {
	r := &ai.table.rows[slot]
	if r.QueryBuffer == nil && r.buffer == nil || r.QueryBuffer != nil && wiring.QueryBufferLinked(r.QueryBuffer, r.buffer) {
		return
	}
	if r.buffer == nil {
		r.buffer = new(query.Buffer)
	}
	r.buffer.Reset(&ai.queries.store)
	ai.signal(slot)
	if r.QueryBuffer == nil {
		r.buffer = nil
		return
	}
	wiring.LinkQueryBuffer(r.QueryBuffer, r.buffer)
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
func (q *queryJobs) ask(who Entity, r *row, plan *query.Plan) {
	if !r.buffer.Queue(plan, &q.store) {
		return
	}
	if q.lane.Ask(who, int(r.Agent.Priority)); q.ai.tool != nil {
		q.ai.tool.Asked(who, plan)
	}
	if who == q.ai.watched {
		q.asked = q.ai.frame
	}
}

// queryScratch is one worker's memory for the queries that its trees ask.
type queryScratch struct {
	draft     query.Draft
	arena     query.Plan
	submitted []query.Plan
}

func (s *queryScratch) init() {
	s.draft.Reserve()
	s.arena.Reserve(usual)
	s.submitted = make([]query.Plan, 0, usual/4)
}

// keep copies a plan until the system ends.
func (s *queryScratch) keep(p *query.Plan) *query.Plan {
	s.submitted = append(s.submitted, s.arena.Keep(p))
	return &s.submitted[len(s.submitted)-1]
}

// flushed follows the queueing of all that has been submitted.
func (s *queryScratch) flushed() {
	s.draft.Clear()
	s.arena.Clear()
	s.submitted = s.submitted[:0]
}

func defineQueries(v *vocabulary) {
	v.queries = query.Define(v.library, func(a *Actor) query.Asker { return asker{a} })
}
