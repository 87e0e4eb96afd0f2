package cli

import (
	"math"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/quadtree"
	"github.com/noumiso/noumiso/nav/zones"
)

// Algorithm names a kind of search, as a command line does.
type Algorithm string

// The algorithms.
const (
	Auto      Algorithm = "auto"
	AStar     Algorithm = "astar"
	JumpPoint Algorithm = "jps"
	Zones     Algorithm = "zones"
	Quadtree  Algorithm = "quadtree"
)

// Exact reports whether its paths are the best that straight and 45° runs allow.
func (a Algorithm) Exact() bool { return a == Auto || a == AStar || a == JumpPoint }

// WeighsCosts reports whether it heeds the costs of tiles.
func (a Algorithm) WeighsCosts() bool { return a == Auto || a == AStar }

// search is what the searches of every algorithm have in common.
type search interface {
	Reserve()
	Work(budget int) int
	Status() nav.Status
	Length() float64
	AppendPath([]nav.Tile) []nav.Tile
}

// Finder runs one algorithm's searches to their end, for one mover.
type Finder struct {
	search
	begin    func(nav.Request)
	prepare  func(nav.Mover) // nil for an exact search
	layer    *nav.Layer
	subgoals *nav.Subgoals // or nil
	request  nav.Request
	path     []nav.Tile
}

// NewFinder builds all that the searches need, so that none of them pays for it.
func NewFinder(a Algorithm, g *nav.Grid, m nav.Mover) *Finder {
	methods := map[Algorithm]nav.Method{AStar: nav.AStar, JumpPoint: nav.JumpPoint}
	f := &Finder{layer: g.Layer(m), request: nav.Request{Mover: m, Method: methods[a]}}
	switch a {
	case Zones:
		s, over := new(zones.Search), zones.New(g)
		f.search, f.begin, f.prepare = s, func(r nav.Request) { s.Begin(over, r) }, over.Prepare
	case Quadtree:
		s, over := new(quadtree.Search), quadtree.New(g)
		f.search, f.begin, f.prepare = s, func(r nav.Request) { s.Begin(over, r) }, over.Prepare
	default:
		s := new(nav.Search)
		f.search, f.begin = s, func(r nav.Request) { s.Begin(g, r) }
	}
	f.Reserve()
	f.Prepare()
	return f
}

// Preprocess builds what makes each of many searches quicker, and has Prepare keep it up.
func (f *Finder) Preprocess() {
	if s, ok := f.search.(*nav.Search); ok && f.request.Method == nav.Auto {
		f.subgoals = nav.NewSubgoals(f.layer)
		s.Use(f.subgoals)
		f.Prepare()
	}
}

// Prepare repairs all that the searches need, after an edit of the grid.
func (f *Finder) Prepare() {
	if f.prepare != nil {
		f.prepare(f.request.Mover)
	}
	if f.subgoals != nil {
		f.subgoals.Work(math.MaxInt)
	}
	// The grid's own tables are brought up to date when a search gets under way.
	if t, ok := f.layer.Nearest(f.layer.Grid().Bounds().Min, nav.MaxSide); ok {
		f.Find(t, t)
	}
}

// Find returns the waypoints of a path, which are good until the next call, or none.
func (f *Finder) Find(from, to nav.Tile) []nav.Tile {
	f.request.From, f.request.To = from, to
	f.begin(f.request)
	f.Work(math.MaxInt)
	f.path = f.AppendPath(f.path[:0])
	return f.path
}
