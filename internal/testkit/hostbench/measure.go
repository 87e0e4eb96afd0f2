package hostbench

import (
	"runtime"
	"slices"
	"time"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/systems"
)

// Figure is a median in nanoseconds for each entity.
type Figure struct {
	Name  string
	Value float64
}

// Baseline is some work of a host's own, to compare with. Run returns how long it took for each entity, in nanoseconds.
type Baseline struct {
	Name string
	Run  func() float64
}

// Measure times each system on two workers, in its place in a whole frame, so that it meets the caches as it would in a game.
// A churned world has been through [Game.Warm].
func Measure(agents int, churned bool, newHost func(*noumiso.AI) Host, baselines ...Baseline) ([]Figure, error) {
	const warm, timed, churns = 90, 41, 5
	g, err := NewGame(town.Options{Agents: agents, Config: noumiso.Config{Seed: 1, Workers: 2}}, newHost)
	if err != nil {
		return nil, err
	}
	defer g.AI.Close()
	if churned {
		g.Warm(warm)
	} else {
		g.AI.Steps(warm)
	}
	runtime.GC()
	s := &samples{byName: map[string][]float64{}}
	for range timed {
		g.Play()
		s.frame(g.AI)
	}
	for range churns {
		remove, spawn := g.Churn(Time)
		s.note("spawn", spawn)
		s.note("remove", remove)
		for _, b := range baselines {
			s.note(b.Name, b.Run())
		}
	}
	var figures []Figure
	for _, name := range s.names {
		figures = append(figures, Figure{name, slices.Sorted(slices.Values(s.byName[name]))[len(s.byName[name])/2]})
	}
	return figures, nil
}

type samples struct {
	names  []string
	byName map[string][]float64
}

func (s *samples) note(name string, v float64) {
	if s.byName[name] == nil {
		s.names = append(s.names, name)
	}
	s.byName[name] = append(s.byName[name], v)
}

func (s *samples) frame(ai *noumiso.AI) {
	var sync, whole float64
	for system := range systems.Schedule() {
		each := Time(func() { ai.Run(system) }) / float64(ai.Agents().Len())
		whole += each
		if system == systems.SyncIn || system == systems.SyncOut {
			sync += each
		} else {
			s.note(system.String(), each)
		}
	}
	s.note("sync", sync)
	s.note("frame", whole)
}

// Churn replaces a tenth of the agents, and returns what each half takes for an agent, with what it adds to the next two syncs.
func (g *Game) Churn(timeOf func(func()) float64) (remove, spawn float64) {
	picked := g.pick(len(g.agents) / 10)
	sync := func() {
		for range 2 { // the second audits the new agents once more
			g.AI.Run(systems.SyncIn)
			g.AI.Run(systems.SyncOut)
		}
	}
	sync()
	remove = timeOf(func() { g.remove(picked); sync() }) - timeOf(sync)
	spawn = timeOf(func() { g.spawn(picked); sync() }) - timeOf(sync)
	g.fetch(picked)
	g.AI.Step()
	return remove / float64(len(picked)), spawn / float64(len(picked))
}

// RollBack plays a frame and saves, plays five more and restores. It returns what saving and restoring take.
func (g *Game) RollBack(s *noumiso.Snapshot, play func(), timeOf func(func()) float64) (save, restore float64, err error) {
	play()
	g.AI.Step()
	save = timeOf(func() { g.AI.Save(s) })
	agents := slices.Clone(g.agents)
	for range 5 {
		play()
		g.AI.Step()
	}
	restore = timeOf(func() { err = g.AI.Restore(s) })
	g.agents = agents
	g.fetch(agents)
	return save, restore, err
}

// Time returns how many nanoseconds a call takes.
func Time(f func()) float64 {
	began := time.Now()
	f()
	return float64(time.Since(began))
}
