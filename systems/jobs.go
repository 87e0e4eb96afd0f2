package systems

import (
	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/entity"
)

// Job is long work that belongs to no agent, such as a commander's.
type Job interface {
	// Work spends about so many units, of about 10 ns each, and returns how many it spent. If that is fewer, it is
	// done for this frame; otherwise it is called again while the budget lasts. It runs on the goroutine that runs
	// the frame.
	Work(units int) (spent int)
}

// Employ has the Jobs system run a job in every frame from now on, within the budget that queries and searches
// share. If the job has state, also [AI.Keep] it. Call it between frames.
func (ai *AI) Employ(job Job) {
	ai.enter("Employ")
	defer ai.exit()
	j := &ai.jobs
	if j.lane == nil {
		j.lane = ai.scheduler.NewLane(j)
	}
	j.all, j.seated = append(j.all, job), append(j.seated, false)
}

// jobs is the Jobs system. A job asks afresh in each frame, so that one which never ends gains no seniority.
type jobs struct {
	all    []Job
	seated []bool // in this frame
	lane   *budget.Lane
}

func (ai *AI) runJobs() {
	j := &ai.jobs
	for i := range j.all {
		priority := 0
		if i == ai.frame%len(j.all) { // they take turns to be first
			priority = 1
		}
		j.lane.Ask(entity.New(uint64(i+1), i), priority)
	}
	if j.lane != nil {
		j.lane.Serve(ai.pool)
		clear(j.seated)
	}
}

func (j *jobs) Seat(_ int, who entity.ID) (ok, serial bool) {
	if ok = who.Slot() < len(j.all); ok {
		j.seated[who.Slot()] = true
	}
	return ok, true
}

func (j *jobs) Wanted(_ int, who entity.ID) bool {
	return who.Slot() < len(j.all) && j.seated[who.Slot()]
}

func (j *jobs) Run(_, _ int, who entity.ID, grant int) (spent int, done bool) {
	spent = max(0, j.all[who.Slot()].Work(grant))
	return spent, spent < grant
}

func (*jobs) Deliver(int, entity.ID) {}
