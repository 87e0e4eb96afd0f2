package inspect

import (
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/systems"
)

type commanderState struct {
	Name, Summary string
	Sections      []sectionState
}

type sectionState struct {
	Title   string
	Entries []entryState
}

type entryState struct {
	What, Why string
	At        *place
	// Agents are the numbers of those of its units that are living agents.
	Agents []uint64
}

// reporters returns the AI's jobs that can explain themselves.
func (in *Inspector) reporters() (all []strategy.Reporter) {
	for _, job := range in.watcher.Jobs() {
		if r, ok := job.(strategy.Reporter); ok {
			all = append(all, r)
		}
	}
	return all
}

func (in *Inspector) commanders(done) (reply, error) {
	all := []commanderState{}
	for _, reporter := range in.reporters() {
		var r strategy.Report
		if err := in.watcher.Try("a commander's Report", func() { r = reporter.Report() }); err != nil {
			return nil, err
		}
		s := commanderState{Name: r.Name, Summary: r.Summary}
		for _, section := range r.Sections {
			s.Sections = append(s.Sections, sectionState{section.Title, in.entries(section.Entries)})
		}
		all = append(all, s)
	}
	return answer(all)
}

func (in *Inspector) entries(entries []strategy.Entry) (all []entryState) {
	for _, e := range entries {
		s := entryState{What: e.What, Why: e.Why}
		if e.At != nil {
			at := placeOf(*e.At)
			s.At = &at
		}
		for _, id := range e.Units {
			if agent := systems.Entity(id); in.ai.Agents().Alive(agent) {
				s.Agents = append(s.Agents, agent.Serial())
			}
		}
		all = append(all, s)
	}
	return all
}
