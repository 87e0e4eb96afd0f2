package systems

import (
	"github.com/noumiso/noumiso/internal/budget"
)

// Counters are totals since the AI was made. Snapshots save them.
type Counters struct {
	// Looks is how often agents have looked, and Sightings how often someone has come into their view.
	Looks, Sightings int
	// LookUnits is the work that looks have taken. LooksPutOff counts each frame that one has waited for the budget.
	LookUnits, LooksPutOff int
	// Stimuli were emitted. Deliveries counts each agent that sensed one. StimuliDropped were invalid, or in a flood.
	Stimuli, Deliveries, StimuliDropped int
	// Noises are those of the stimuli that were for hearing. NoisesHeard counts each listener.
	Noises, NoisesHeard int
	// Ticks is how often a tree was awake, and Aborts how often an observer interrupted a branch.
	Ticks, Aborts int
	// QueriesAsked were started, and Queries were answered. The rest wait or were aborted.
	QueriesAsked, Queries int
	// QueryRays were cast by the queries that were answered.
	QueryRays int
	// Orders were given to routes. Those that needed a search and were given a path count in Paths.
	Orders, Paths int
	// Arrivals, Stuck and NoPath are how orders have ended, unless they were stopped.
	Arrivals, Stuck, NoPath int
	// Plans were begun, and Replans are those that replaced an unfinished one.
	Plans, Replans int
	// Leaps is how often a route has teleported its agent, or taken it across a link.
	Leaps int
	// Flows is how often a route was given a flow field for a path, and Reroutes how often an edit spoilt its way.
	Flows, Reroutes int
	// Marches is how often a squad was given one path for all its members, and Boardings how often one boarded a vehicle.
	Marches, Boardings int
	// BuildUnits is the work that has gone into mapping a large grid for new classes and sizes.
	BuildUnits int
}

// Counters returns the totals so far.
func (ai *AI) Counters() Counters { return Counters(ai.t.Counters) }

// Queue is how one kind of budgeted job is keeping up. If the backlog grows, raise [Config.Budget].
type Queue struct {
	// Backlog is the number of jobs that are waiting or under way.
	Backlog int
	// Spent is the work units that such jobs have had in the last frame.
	Spent int
	waits [budget.LongWait + 1]int
}

func queueOf(lanes ...*budget.Lane) (q Queue) {
	for _, l := range lanes {
		if l == nil {
			continue
		}
		q.Backlog, q.Spent = q.Backlog+l.Backlog(), q.Spent+l.Spent()
		for i, n := range l.Waits {
			q.waits[i] += n
		}
	}
	return q
}

// Queues has a [Queue] for each kind of budgeted job.
type Queues struct {
	// Searches are for paths, Fields are flow fields, Traffic leads crowds round their jams, and Jobs are what was given to [AI.Employ].
	Queries, Searches, Fields, Traffic, Plans, Jobs Queue
}

// Queues returns how the budgeted jobs are keeping up.
func (ai *AI) Queues() Queues {
	searches := ai.routes.SearchLanes()
	fields, traffic := ai.routes.Lanes()
	return Queues{queueOf(ai.queries.Lane), queueOf(searches[:]...), queueOf(fields), queueOf(traffic), queueOf(ai.plans.Lane), queueOf(ai.jobs.Lane)}
}

// Since leaves out the jobs that had finished when an earlier reading was taken.
func (q Queue) Since(earlier Queue) Queue {
	for i, n := range earlier.waits {
		q.waits[i] -= n
	}
	return q
}

// Within returns the share of the finished jobs that took so many frames or fewer, which must be under 63.
// With no jobs it is 1.
func (q Queue) Within(frames int) float64 {
	total, late := 0, 0
	for waited, n := range q.waits {
		total += n
		if waited > frames {
			late += n
		}
	}
	return 1 - float64(late)/float64(max(total, 1))
}

// Latency returns the number of frames within which a share of the jobs, such as 0.99, have finished.
// 63 stands for that or more.
func (q Queue) Latency(share float64) int {
	total := 0
	for _, n := range q.waits {
		total += n
	}
	done := 0
	for frames, n := range q.waits {
		done += n
		if float64(done) >= share*float64(total) {
			return frames
		}
	}
	return budget.LongWait
}
