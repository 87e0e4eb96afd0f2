package route_test

import (
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/crowd"
)

const frameTime = 1.0 / 60

type walker struct {
	route.Route
	index    int
	request  nav.Request // of the search under way
	due      int         // the frame on which that is answered
	searches int
	seconds  float64 // for which the route has been active
}

// walk joins routes, searches and a crowd as a game's frame does. Its methods take tile space.
type walk struct {
	grid    *nav.Grid
	crowd   *crowd.Crowd
	bodies  []crowd.Agent
	walkers []*walker
	frame   int
	version uint64 // of the grid, in the last frame
	delay   int    // frames that a search takes
	safety  nav.Safety

	search  nav.Search
	traffic route.Traffic
	store   route.Store
	path    []nav.Leg
}

func newWalk(g *nav.Grid) *walk { return &walk{grid: g, crowd: crowd.New(g, nil), delay: 1} }

func middle(t nav.Tile) geom.Vec { return geom.Vec{X: float64(t.X) + 0.5, Y: float64(t.Y) + 0.5} }

func narrowed(v geom.Vec) crowd.Vec { return crowd.Vec{X: float32(v.X), Y: float32(v.Y)} }

// add starts a walker of radius 0.4 and speed 4.
func (w *walk) add(from, goal geom.Vec) *walker {
	a := &walker{Route: route.Route{Leg: new(route.Leg)}, index: len(w.walkers)}
	a.Start(nav.Order{Goal: w.grid.FromTiles(goal)})
	w.walkers, w.bodies = append(w.walkers, a), append(w.bodies, crowd.Agent{Position: narrowed(from), Radius: 0.4, Speed: 4})
	return a
}

// block adds a body that never makes way.
func (w *walk) block(at geom.Vec) {
	a := w.add(at, at)
	a.Stop()
	w.bodies[a.index].Passive = true
}

func (w *walk) at(a *walker) geom.Vec {
	p := w.bodies[a.index].Position
	return geom.Vec{X: float64(p.X), Y: float64(p.Y)}
}

// step runs a frame, and returns how many routes are still active.
func (w *walk) step() (active int) {
	w.frame++
	for i, a := range w.walkers {
		body, tile := &w.bodies[i], w.grid.TileSize()
		self := route.Walker{Position: w.grid.FromTiles(w.at(a)), Radius: float64(body.Radius) * tile, Speed: float64(body.Speed) * tile, Traffic: &w.traffic}
		self.Serial, self.Now = uint64(i), float64(w.frame)*frameTime
		self.Queueing, self.Class, self.Safety = body.Queueing, body.Class, &w.safety
		if a.Searching() && w.frame >= a.due {
			w.search.Begin(w.grid, a.request)
			w.search.Work(1 << 30)
			w.path = w.search.AppendLegs(w.path[:0])
			a.Follow(w.grid, &self, w.search.Status(), w.grid.SmoothLegs(w.path, a.request), route.Tolls{}, &w.store)
		}
		a.Notice(w.grid, &self, w.version)
		move, walked := a.Walk(w.at(a), float64(body.Speed), frameTime)
		ask := false
		if !walked {
			move, ask = a.Steer(w.grid, &self, frameTime)
		}
		if self.Needs&route.NeedsVerdict != 0 {
			a.GiveUp(w.grid, nav.Hindered, 0, self.Position)
		}
		if ask {
			a.request, _ = a.BeginSearch(w.grid, &self)
			a.searches, a.due = a.searches+1, w.frame+w.delay
		}
		if hop, ok := a.LinkAhead(w.grid, &self); ok && a.AtLink(w.grid, hop, self.Position) {
			a.Enter()
		}
		if a.Leaping() {
			body.Position = narrowed(w.grid.ToTiles(a.Leap(w.grid)))
		}
		if a.Progress().Active() {
			active, a.seconds = active+1, a.seconds+frameTime
		}
		body.Want = narrowed(move.Scale(float64(body.Speed)))
	}
	w.version = w.grid.Version()
	w.crowd.Step(w.bodies, frameTime)
	return active
}

// run steps until no route is active, or time is up.
func (w *walk) run(seconds float64) {
	for seconds > 0 && w.step() > 0 {
		seconds -= frameTime
	}
}

// best returns the seconds that a shortest path of tiles takes at top speed.
func (w *walk) best(a *walker) float64 {
	w.search.Begin(w.grid, nav.Request{From: w.grid.TileAt(w.grid.FromTiles(w.at(a))), To: w.grid.TileAt(a.Order().Goal)})
	w.search.Work(1 << 30)
	return w.search.Length() / float64(w.bodies[a.index].Speed)
}

// expect runs until all have ended, and checks how and when one did and the most searches that it made.
func (w *walk) expect(t *testing.T, a *walker, want nav.Progress, seconds float64, searches int) {
	t.Helper()
	w.run(seconds + 30)
	if a.Progress() != want || a.seconds > seconds || a.searches > searches {
		t.Errorf("%v at %.2f on the way to %.2f after %.2f s and %d searches; want %v within %.2f s and %d", a.Progress(),
			w.at(a), w.grid.ToTiles(a.Order().Goal), a.seconds, a.searches, want, seconds, searches)
	}
}
