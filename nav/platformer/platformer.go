// Package platformer finds ways for a body that is seen from the side, with no AI: for tools, and for checking that a
// level can be finished. Agents need only a Movement from their definitions' SideView.
package platformer

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/sideview"
	"github.com/noumiso/noumiso/nav"
)

// Map is where one body can go on a grid. It follows the grid's edits, and is not safe for concurrent use.
type Map struct {
	grid   *nav.Grid
	offset geom.Vec
	graph  *sideview.Graph
	search sideview.Search
}

// Leg is one move of a way.
type Leg struct {
	// Move is "walk", "climb", "jump", "fall" or "drop", which is through a platform or off the foot of a ladder.
	Move string
	// From and To are the tiles that the body stands or hangs in. For a large body that is its bottom left one.
	From, To nav.Tile
	// Trace is the body's positions along the leg, in the game's units.
	Trace []geom.Vec
}

// New works out the whole map, for a game of 60 frames a second. The error names each setting that is wrong.
func New(grid *nav.Grid, body nav.SideView) (*Map, error) {
	model, err := sideview.NewModel(body, grid.TileSize(), 1.0/60)
	if err != nil {
		return nil, err
	}
	m := &Map{grid: grid, offset: body.Offset, graph: sideview.NewGraph(model, grid)}
	m.graph.Finish()
	return m, nil
}

// Path returns the quickest way between the places at which the body would come to rest from two positions.
// The status is Found, BadStart, BadGoal or Unreachable.
func (m *Map) Path(from, to geom.Vec) ([]Leg, nav.Status) {
	g := m.graph
	g.Notice()
	g.Finish()
	start, ok := g.Below(m.grid.ToTiles(from.Add(m.offset)))
	if !ok {
		return nil, nav.BadStart
	}
	m.search.Begin(g, sideview.Request{From: start, Goals: []geom.Vec{m.grid.ToTiles(to.Add(m.offset))}})
	if m.search.Work(g, math.MaxInt); m.search.Status != nav.Found {
		return nil, m.search.Status
	}
	path, _ := m.search.AppendPath(nil, g)
	legs := make([]Leg, len(path))
	for i := range path {
		l := &path[i]
		legs[i] = Leg{l.Move.String(), l.From(), l.To(), g.AppendTrace(nil, l)}
		if l.Move == sideview.Fall && l.From().Y == l.To().Y { // it steps off a ladder to the side
			legs[i].Move = sideview.Walk.String()
		}
		for j, p := range legs[i].Trace {
			legs[i].Trace[j] = m.grid.FromTiles(p).Sub(m.offset)
		}
	}
	return legs, nav.Found
}

// Rest returns where the body would stand or hang after falling from a position, or false if that is in a wall or over a pit.
func (m *Map) Rest(position geom.Vec) (geom.Vec, bool) {
	m.graph.Notice()
	n, ok := m.graph.Below(m.grid.ToTiles(position.Add(m.offset)))
	if !ok {
		return position, false
	}
	return m.grid.FromTiles(m.graph.Centre(n)).Sub(m.offset), true
}
