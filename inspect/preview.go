package inspect

import (
	"errors"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/editing"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

type previewRequest struct {
	Name, Text string
	At         editing.Path
	// Moves are the handles that have been dragged, by name.
	Moves map[string]geom.Vec
}

type previewState struct {
	Asker, Error string
	Tile         figure
	Steps        []queries.StepReport
	Handles      []previewHandle
	Points       []previewPoint
}

type previewHandle struct {
	Name     string
	At       place
	Supposed bool
}

type previewPoint struct {
	At     place
	Score  figure
	Passed int
	Chosen bool
}

// preview runs a query that is being edited. The game does not see it.
func (in *Inspector) preview(r previewRequest) (reply, error) {
	p, err := in.watcher.Preview(r.Name, r.Text, r.At, r.Moves)
	if first := new(bt.Error); errors.As(err, &first) {
		return answer(previewState{Error: first.Message})
	} else if err != nil {
		return answer(previewState{Error: err.Error()})
	}
	s := previewState{Asker: p.Asker.String(), Tile: figure(in.ai.Grid().TileSize()), Steps: p.Steps}
	if p.Err != nil {
		s.Error = p.Err.Error()
	}
	for _, h := range p.Handles {
		s.Handles = append(s.Handles, previewHandle{h.Name, placeOf(h.At), h.Supposed})
	}
	for _, point := range p.Points {
		s.Points = append(s.Points, previewPoint{placeOf(point.At), figure(point.Score), point.Passed, point.Chosen})
	}
	return answer(s)
}
