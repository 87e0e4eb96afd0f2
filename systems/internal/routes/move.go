package routes

import (
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/flow"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Renumber follows a move of the grid. Paths, fields and signals are kept, and searches and streams begin again.
func (s *System) Renumber(by nav.Tile) {
	s.traffic.lane.Reseat(func(int, table.Entity) bool { return false })
	s.Layers.Renumber()
	s.Traffic.Streams.Reset()
	s.Traffic.Signals.Renumber(by)
	s.fields.cache.Update()
	for i := range s.fields.demands { // so that chasers go on sharing their field, rather than wait for a new one
		d := &s.fields.demands[i]
		d.goal = nav.Tile{X: d.goal.X + by.X, Y: d.goal.Y + by.Y}
		if d.field == 0 || !s.Grid.Contains(d.goal) {
			*d = demand{}
		}
	}
	for slot := range s.IDs {
		if r := s.Route(slot); r != nil {
			r.Renumber(s.Grid, by, s.fields.cache.Field(flow.ID(r.Field())) != nil)
		}
	}
	s.Each(s.notice)
	s.version = s.Grid.Version()
	s.trunks.Clear()
	s.updateSubgoals()
	for t := range s.searches {
		s.searches[t].renumber()
	}
}
