package combat

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// shot is one use of the ClearShot node.
type shot struct {
	at          bt.Place
	lead, width bt.Number
	past        sensors.Relation
}

func readShot(p *bt.Ports) *shot {
	s := &shot{at: p.Place("at", bt.Required, "A point or an agent. The node fails if it is unset or has been removed."), lead: readLead(p)}
	s.width = p.AtLeast(0, "width", "0", "How wide a lane the projectile needs between bodies.")
	relations := [...]sensors.Relation{sensors.Anyone &^ sensors.Hostile, sensors.Anyone, 0}
	s.past = relations[p.Choice("past", []string{"friends", "anyone", "nobody"}, "Whose bodies the shot must miss. Every agent that is not hostile counts as a friend.")]
	return s
}

func (s *shot) isClear(w *table.Worker) bool {
	t, found := find(w, s.at)
	if !found {
		return false
	}
	at, meets := t.intercept(w, s.lead.Get(w.Blackboard()))
	return meets && w.InLine(w.Self, w.Here(), t.who, at) && (s.past == 0 || !s.hitsAnother(w, t.who, at))
}

// hitsAnother searches the line piece by piece, so that a long shot does not gather a whole crowd.
func (s *shot) hitsAnother(w *table.Worker, target table.Entity, at geom.Vec) bool {
	const pieceTiles, mostPieces = 6, 64
	from, margin := w.Core(), 0.0
	at = w.Middle(target, at)
	if width := s.width.Get(w.Blackboard()); width > 0 {
		margin = float64(width / 2)
	}
	length, along := at.Dist(from), at.Sub(from).Unit()
	pieces := min(math.Ceil(length/float64(pieceTiles*w.Tile)), mostPieces)
	for i := 0.5; i < pieces; i++ {
		center, reach := from.Add(along.Scale(length*i/pieces)), length/(2*pieces)+w.Widest+margin
		w.Near = hidden.Of(w.Scanner).AppendNear(w.Near[:0], center, reach, w.Team[w.Slot], s.past)
		for _, e := range w.Near {
			to, radius := w.Middle(e, w.Position[e.Slot()]).Sub(from), w.SurveyedRadius(e.Slot())
			ahead := to.Dot(along)
			if e != w.Self && e != target && radius > 0 && ahead > 0 && to.Dist(along.Scale(min(ahead, length))) < radius+margin {
				return true
			}
		}
	}
	return false
}
