// Package querying is the Queries system. It also answers the questions that game code asks with no agent.
package querying

import (
	"math"

	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// System works on the queries that trees have asked for, within the budget.
type System struct {
	table.Plain

	// The columns that it reads and writes. A query's steps read the rest through their Asker.
	*table.Frame
	*table.Roster
	*table.Parts
	*table.Bodies
	*table.Minds
	*table.Walkers
	Questions *table.Queue[*query.Plan]

	Lane  *budget.Lane
	store query.Store
	asker func(*table.Worker) query.Asker

	jobs    [budget.Seats]query.Job
	serial  [budget.Seats]bool
	reports [budget.Seats]*query.Report // of the watched agent's query
	asked   int                         // the frame in which that was asked

	// For the game's own questions.
	inquirer   func() *table.Worker // a muted one
	inquiry    *inquiry             // of Ask, made when it is first called
	later      []*pending           // oldest first
	spare      []*pending
	lastTicket uint64
	gamesStore query.Store
	items      []queries.Item
}

// New returns the system. asker completes an [Asker].
func New(
	frame *table.Frame, roster *table.Roster, parts *table.Parts, bodies *table.Bodies, minds *table.Minds, walkers *table.Walkers,
	questions *table.Queue[*query.Plan], asker func(*table.Worker) query.Asker, inquirer func() *table.Worker,
) *System {
	s := &System{
		Frame: frame, Roster: roster, Parts: parts, Bodies: bodies, Minds: minds, Walkers: walkers, Questions: questions, asker: asker, inquirer: inquirer,
	}
	s.Lane = s.Scheduler.NewLane((*seats)(s))
	for i := range s.jobs {
		s.jobs[i].Reserve()
	}
	return s
}

// Run spends the lane's share of the budget.
func (s *System) Run() {
	s.Lane.Fit(len(s.IDs))
	s.store.Reserve(64 + len(s.IDs)/512)
	s.survey() // also for the contexts that trees capture later in the frame
	s.reviewClaims()
	s.workOnLater()
	s.Lane.Serve(s.Pool)
}

// Finish answers every query now, and reports whether there were any.
func (s *System) Finish() bool {
	s.survey() // also for the contexts that trees capture next
	for _, p := range s.later {
		for p.outcome == unanswered {
			s.inquire(&p.inquiry, math.MaxInt32)
		}
	}
	return s.Lane.Finish(s.Pool)
}

func (s *System) survey() {
	if s.Vocabulary.Queries.SeeksAgents() {
		s.Survey()
	}
}

// Apply queues the queries that agents have submitted, and reports whether there were any.
func (s *System) Apply() bool {
	questions := table.Drain(s.Questions)
	for _, q := range questions {
		if b := s.bufferOf(q.Who); b == nil || !b.Queue(q.Value, &s.store) {
			continue
		}
		s.Lane.Ask(q.Who, int(s.Agent(q.Who.Slot()).Priority))
		if s.Tool != nil {
			s.Tool.Asked(q.Who, q.Value)
		}
		if q.Who == s.Watched {
			s.asked = s.Number
		}
	}
	return len(questions) > 0
}

func (s *System) bufferOf(who table.Entity) *query.Buffer {
	if !s.Alive(who) {
		return nil
	}
	return s.Buffer(who.Slot())
}

// seats is the budget's view of the system.
type seats System

// Ready has a query wait for the layers of those whose ways it asks about.
func (q *seats) Ready(who table.Entity) bool {
	b := (*System)(q).bufferOf(who)
	if b == nil || b.Queued() == nil || q.Layers.Small() {
		return true
	}
	for walker := range b.Queued().Walkers {
		if !q.Alive(walker) {
			walker = who
		}
		if q.Flags[walker.Slot()]&table.Piloted == 0 && !q.Layers.Need(q.Mover(walker), route.Searchable) {
			return false
		}
	}
	return true
}

func (q *seats) Seat(seat int, who table.Entity) (ok, serial bool) {
	var report *query.Report
	if b := (*System)(q).bufferOf(who); b != nil {
		plan := b.Queued() // its memory is not lent again until another query is queued
		ok, serial = b.Begin(&q.jobs[seat], &q.store)
		if ok && who == q.Watched {
			report = q.Vocabulary.Queries.Report(&q.jobs[seat], plan)
		}
	}
	q.serial[seat], q.reports[seat] = serial, report
	return ok, serial
}

func (q *seats) Wanted(_ int, who table.Entity) bool {
	b := (*System)(q).bufferOf(who)
	return b != nil && b.Running()
}

func (q *seats) Run(worker, seat int, who table.Entity, grant int) (spent int, done bool) {
	w, job := q.Workers[worker], &q.jobs[seat]
	w.Parallel = !q.serial[seat]
	w.Become(who)
	defer func() {
		if cause := recover(); cause != nil {
			p := w.Explain(job.Abandon(), cause)
			w.Retire()
			if q.Vocabulary.OnPanic == nil && !q.Guarded {
				panic(p)
			}
			w.Panics, spent, done = append(w.Panics, p), grant, true
		}
	}()
	spent = q.Vocabulary.Queries.Work(job, q.asker(w), grant)
	w.Retire()
	return spent, job.Done()
}

func (q *seats) Outdone(seat int, who table.Entity) bool {
	if q.ClaimedAnswers.Len() == 0 {
		return false
	}
	w := q.Serial()
	w.Become(who)
	defer w.Retire()
	return q.jobs[seat].Reconsider(q.asker(w))
}

func (q *seats) Deliver(seat int, who table.Entity) {
	if claim, ok := q.jobs[seat].Claim(); ok {
		q.ClaimedAnswers.Put(claim)
	}
	q.Buffer(who.Slot()).Finish(&q.jobs[seat], &q.store)
	q.Signal(who.Slot())
	countAnswer(&q.Counters, &q.jobs[seat])
	if r := q.reports[seat]; r != nil && q.Tool != nil {
		r.Frames = q.Number - q.asked
		q.Tool.Answered(who, r)
	}
}

func countAnswer(c *table.Counters, j *query.Job) {
	c.Queries++
	c.QueryRays += j.Rays()
}
