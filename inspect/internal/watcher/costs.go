package watcher

import (
	"slices"
	"time"

	"github.com/noumiso/noumiso/systems"
)

// window is how many frames costs are taken over.
const window = 60

// Costs is what the last 60 frames have cost.
type Costs struct {
	Systems                       []SystemCost
	Queues                        []QueueCost
	Budget, LookBudget, LookUnits int
}

// SystemCost is the time that a system takes in a frame.
type SystemCost struct {
	Name        string
	Mean, Worst time.Duration
}

// QueueCost is how one kind of budgeted job is keeping up.
type QueueCost struct {
	Name           string
	Units, Backlog int
	Median, P99    int
}

type sample struct {
	times  map[systems.System]time.Duration
	queues [6]systems.Queue
	looks  int
}

type meter struct {
	began   time.Time
	frame   int
	times   map[systems.System]time.Duration // of the frame under way
	samples []sample
}

func (m *meter) spent(s systems.System) {
	if m.times == nil {
		m.times = map[systems.System]time.Duration{}
	}
	m.times[s] = time.Since(m.began)
}

func (m *meter) endFrame(ai *systems.AI) {
	all := ai.Queues()
	queues := [...]systems.Queue{all.Queries, all.Jobs, all.Plans, all.Searches, all.Fields, all.Traffic}
	if ai.Frame() < m.frame { // it has been rolled back
		m.samples = nil
	}
	m.samples = append(slices.Delete(m.samples, 0, len(m.samples)/window), sample{m.times, queues, ai.Counters().LookUnits})
	m.frame, m.times = ai.Frame(), nil
}

// Costs returns what the last 60 frames have cost.
func (w *Watcher) Costs() (c Costs) {
	c.Budget, c.LookBudget = w.access.Budgets()
	n := len(w.samples)
	if n == 0 {
		return c
	}
	first, last := &w.samples[0], &w.samples[n-1]
	c.LookUnits = (last.looks - first.looks) / max(n-1, 1)
	for s := range systems.Schedule() {
		cost := SystemCost{Name: s.String()}
		for i := range w.samples {
			took := w.samples[i].times[s]
			cost.Mean, cost.Worst = cost.Mean+took/time.Duration(n), max(cost.Worst, took)
		}
		c.Systems = append(c.Systems, cost)
	}
	for k, name := range [len(last.queues)]string{"queries", "jobs", "plans", "searches", "fields", "traffic"} {
		q, units := last.queues[k].Since(first.queues[k]), 0
		for i := range w.samples {
			units += w.samples[i].queues[k].Spent
		}
		c.Queues = append(c.Queues, QueueCost{name, units / n, q.Backlog, q.Latency(0.5), q.Latency(0.99)})
	}
	return c
}
