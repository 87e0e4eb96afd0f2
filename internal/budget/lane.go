package budget

import (
	"math"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/pool"
)

const (
	// Seats is how many jobs of a lane can be under way. Each seat needs its own scratch memory.
	Seats = 32
	// LongWait is the last bucket of [Lane.Waits].
	LongWait = 63

	// quantum is the most that one grant gives. What a job leaves unspent is granted again in the next round.
	quantum = 2048
)

// Jobs does one kind of work. An agent has at most one job of a kind. Only Run is called on workers.
type Jobs interface {
	// Seat prepares the agent's request, or returns false if it has been withdrawn.
	// A serial job runs on the calling goroutine.
	Seat(seat int, who entity.ID) (ok, serial bool)
	// Wanted reports whether the agent still waits for the job in a seat.
	Wanted(seat int, who entity.ID) bool
	// Run spends about grant units, and at least one unless it is done.
	Run(worker, seat int, who entity.ID, grant int) (spent int, done bool)
	// Deliver hands over a finished job.
	Deliver(seat int, who entity.ID)
}

// Contending is for Jobs whose results can rule each other out, or that go on from a step on the calling goroutine.
type Contending interface {
	// Outdone is asked before a finished job is delivered, and reports whether it has more to do after all.
	Outdone(seat int, who entity.ID) bool
}

// Lane queues and runs one kind of job.
type Lane struct {
	// Waits counts delivered jobs by the frames between asking and delivery.
	Waits [LongWait + 1]int

	scheduler   *Scheduler
	jobs        Jobs
	contending  Contending // or nil
	tiered      Tiered     // or nil
	depending   Depending  // or nil
	passed      []request  // in this Serve, since they are not ready
	finishing   bool
	rare        bool
	focus       int // how many jobs run at once
	held, spent int
	queue       queue
	queued      []uint32 // by slot: the mark of an agent that is queued, or 0
	seated      []job    // most urgent first
	taken       uint32   // a bit for each seat
	runParallel func(worker, lo, hi int)
}

type job struct {
	request
	seat         int
	serial, done bool
	units        int // granted, and after the round, spent
}

// NewLane adds a kind of job.
func (s *Scheduler) NewLane(jobs Jobs) *Lane {
	l := &Lane{scheduler: s, jobs: jobs, focus: Seats, seated: make([]job, 0, Seats)}
	l.contending, _ = jobs.(Contending)
	l.tiered, _ = jobs.(Tiered)
	l.depending, _ = jobs.(Depending)
	l.runParallel = func(worker, lo, hi int) { l.run(worker, l.seated[lo:hi], false) }
	s.lanes = append(s.lanes, l)
	return l
}

// NewRareLane is NewLane for jobs that most games never ask for. While it is idle, it changes no other lane's share.
func (s *Scheduler) NewRareLane(jobs Jobs) *Lane {
	l := s.NewLane(jobs)
	l.rare = true
	return l
}

// Fit makes room for the agents of a table with that many slots. In a large one, that is for a part of them to ask at
// once; and the memory of a rush, such as the first frame's, is given back once that has been served.
func (l *Lane) Fit(slots int) {
	l.cover(slots)
	room := min(slots, 2048+slots/32)
	if cap(l.queue) < room || cap(l.queue) > 4*room && len(l.queue) < room/2 {
		l.queue = append(make(queue, 0, room+room/8), l.queue...)
	}
}

func (l *Lane) cover(slots int) {
	if more := slots - len(l.queued); more > 0 {
		l.queued = append(l.queued, make([]uint32, more)...)
	}
}

// mark tells the agents that a slot has had apart, and is never 0.
func mark(who entity.ID) uint32 { return uint32(who.Serial())<<1 | 1 }

// Ask queues an agent. One that is queued already keeps its place, so the queue is bounded by the agents.
func (l *Lane) Ask(who entity.ID, priority int) {
	now := l.scheduler.frame
	l.enqueue(request{who, now - int64(priority)*headStart, now})
}

func (l *Lane) enqueue(r request) {
	l.cover(r.who.Slot() + 1)
	if l.queued[r.who.Slot()] != mark(r.who) {
		l.queued[r.who.Slot()] = mark(r.who)
		l.queue.push(r)
	}
}

// Backlog returns the number of jobs that are queued or under way.
func (l *Lane) Backlog() int { return len(l.queue) + len(l.seated) }

// Spent returns the units that the lane has used in this frame.
func (l *Lane) Spent() int { return l.spent }

// Taken reports whether a seat holds a job.
func (l *Lane) Taken(seat int) bool { return l.taken>>seat&1 != 0 }

func (l *Lane) weight() int {
	if l.rare && l.Backlog() == 0 && l.spent == 0 {
		return 0
	}
	since := l.scheduler.frame
	if len(l.queue) > 0 {
		since = l.queue[0].since
	}
	for _, j := range l.seated {
		since = min(since, j.since)
	}
	if l.focus < Seats { // its jobs are always old
		since = max(since, l.scheduler.frame-int64(l.focus))
	}
	return 1 + int(min(l.scheduler.frame-since, LongWait))
}

// Serve spends the lane's share, and whatever no other lane has a hold on, in rounds.
func (l *Lane) Serve(workers *pool.Pool) {
	s := l.scheduler
	units := l.held + max(s.left, 0)
	s.left, l.held = min(s.left, 0), 0
	l.Prune()
	for units > 0 && l.fill() {
		granted := 0
		for left := units; left > 0 && granted < min(len(l.seated), l.focus); granted++ {
			l.seated[granted].units = min(left, quantum)
			left -= quantum
		}
		workers.For(granted, 1, l.runParallel)
		l.run(0, l.seated[:granted], true)
		meddled := false // the game's code in a serial job may have withdrawn any other
		for i, j := range l.seated[:granted] {
			meddled = meddled || j.serial
			units -= j.units
			l.spent += j.units
			switch {
			case !j.done || !l.jobs.Wanted(j.seat, j.who):
			case l.contending != nil && l.contending.Outdone(j.seat, j.who):
				l.seated[i].done = false
			case l.tiered != nil && l.refer(j):
			default:
				l.jobs.Deliver(j.seat, j.who)
				l.Waits[min(s.frame-j.since, LongWait)]++
			}
		}
		l.release(func(j job) bool { return j.done || meddled && !l.jobs.Wanted(j.seat, j.who) })
	}
	s.left += units
	l.putBack()
}

// Spare returns half of what Serve would have to spend, for work that takes no seat. Charge takes what that has spent.
func (l *Lane) Spare() (units int) { return max((l.held+max(l.scheduler.left, 0))/2, 1) }

// Charge takes units from the lane's share, and then from what no lane has a hold on.
func (l *Lane) Charge(units int) {
	own := min(units, l.held)
	l.held, l.spent = l.held-own, l.spent+units
	l.scheduler.left -= units - own
}

// Finish does every job to its end, outside the budget, and reports whether there were any.
func (l *Lane) Finish(workers *pool.Pool) bool {
	if l.Backlog() == 0 {
		return false
	}
	left, held := l.scheduler.left, l.held
	for l.finishing = true; l.Backlog() > 0; {
		l.scheduler.left, l.held = 0, math.MaxInt32
		l.Serve(workers)
	}
	l.scheduler.left, l.held, l.finishing = left, held, false
	return true
}

func (l *Lane) run(worker int, jobs []job, serial bool) {
	for i := range jobs {
		switch j := &jobs[i]; {
		case j.serial != serial:
		case serial && !l.jobs.Wanted(j.seat, j.who): // the game's code in an earlier job may have removed it
			j.units, j.done = 0, true
		default:
			j.units, j.done = l.jobs.Run(worker, j.seat, j.who, j.units)
		}
	}
}

// fill seats waiting jobs, and reports whether any seat is taken.
func (l *Lane) fill() bool {
	for l.passOver() && l.admits(l.queue[0]) {
		r := l.queue.pop()
		if l.queued[r.who.Slot()] == mark(r.who) {
			l.queued[r.who.Slot()] = 0
		}
		seat := bits.TrailingZeros32(^l.taken)
		if ok, serial := l.jobs.Seat(seat, r.who); ok {
			l.taken |= 1 << seat
			i := len(l.seated)
			for i > 0 && r.before(l.seated[i-1].request) {
				i--
			}
			l.seated = slices.Insert(l.seated, i, job{request: r, seat: seat, serial: serial})
		}
	}
	return len(l.seated) > 0
}

func (l *Lane) release(over func(job) bool) {
	l.seated, l.taken = slices.DeleteFunc(l.seated, over), 0
	for _, j := range l.seated {
		l.taken |= 1 << j.seat
	}
}

// Reseat has each job that is under way begin again in its seat, and drops those for which begin returns false.
func (l *Lane) Reseat(begin func(seat int, who entity.ID) bool) {
	l.release(func(j job) bool { return !begin(j.seat, j.who) })
}
