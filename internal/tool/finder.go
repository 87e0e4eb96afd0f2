package tool

import (
	"math"

	"github.com/noumiso/noumiso/nav"
)

// Algorithm names a kind of search, as a command line does.
type Algorithm string

// The algorithms.
const (
	Auto      Algorithm = "auto"
	AStar     Algorithm = "astar"
	JumpPoint Algorithm = "jps"
)

// Exact reports whether its paths are the best that straight and 45° runs allow.
func (a Algorithm) Exact() bool { return a == Auto || a == AStar || a == JumpPoint }

// WeighsCosts reports whether it heeds the costs of tiles.
func (a Algorithm) WeighsCosts() bool { return a == Auto || a == AStar }

// search is what the searches of every algorithm have in common.
type search interface {
	Reserve()
	Run(budget int) int
	Status() nav.Status
	Length() float64
	AppendPath([]nav.Tile) []nav.Tile
}

// Finder runs one algorithm's searches to their end, for one mover.
type Finder struct {
	search
	start   func(nav.Request)
	request nav.Request
	path    []nav.Tile
}

// NewFinder builds all that the searches need, so that none of them pays for it.
func NewFinder(a Algorithm, g *nav.Grid, m nav.Mover) *Finder {
	f := &Finder{request: nav.Request{Mover: m}}
	switch a {
	case AStar:
		f.request.Method = nav.AStar
	case JumpPoint:
		f.request.Method = nav.JumpPoint
	}
	switch a {
	default:
		s := new(nav.Search)
		f.search, f.start = s, func(r nav.Request) { s.Begin(g, r) }
	}
	f.Reserve()
	// What a search needs is built when one first gets under way.
	if t, ok := g.Layer(m).Nearest(g.Bounds().Min, nav.MaxSide); ok {
		f.Find(t, t)
	}
	return f
}

// Find returns the waypoints of a path, which are good until the next call, or none.
func (f *Finder) Find(from, to nav.Tile) []nav.Tile {
	f.request.From, f.request.To = from, to
	f.start(f.request)
	f.Run(math.MaxInt)
	f.path = f.AppendPath(f.path[:0])
	return f.path
}
