package corridor_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/nav/quadtree"
	"github.com/noumiso/noumiso/nav/zones"
)

type search interface {
	Reserve()
	Status() nav.Status
	Request() nav.Request
	Work(budget int) int
	AppendLegs(dst []nav.Leg) []nav.Leg
	AppendPath(dst []nav.Tile) []nav.Tile
	Length() float64
}

// finder is a search of either kind, with a map of its own.
type finder struct {
	search
	grid    *nav.Grid
	begin   func(nav.Request)
	code    func(*wire.Coder)
	prepare func(nav.Mover)
}

type kind struct {
	name string
	on   func(*nav.Grid) finder
}

var kinds = []kind{
	{"zones", func(g *nav.Grid) finder {
		s, m := new(zones.Search), zones.New(g)
		return finder{s, g, func(r nav.Request) { s.Begin(m, r) }, func(c *wire.Coder) { s.Code(c, m) }, m.Prepare}
	}},
	{"quadtree", func(g *nav.Grid) finder {
		s, t := new(quadtree.Search), quadtree.New(g)
		return finder{s, g, func(r nav.Request) { s.Begin(t, r) }, func(c *wire.Coder) { s.Code(c, t) }, t.Prepare}
	}},
}

func eachKind(t *testing.T, test func(*testing.T, kind)) {
	for _, k := range kinds {
		t.Run(k.name, func(t *testing.T) { test(t, k) })
	}
}

// seeds returns how many cases to try.
func seeds(n uint64) uint64 {
	if !effort.Full() {
		return n/8 + 1
	}
	return n
}

func (f finder) find(r nav.Request) (spent int) {
	f.begin(r)
	return f.Work(math.MaxInt)
}

func saved(code func(*wire.Coder)) []byte {
	c := wire.Writer(nil)
	code(&c)
	return c.Bytes()
}

func restore(code func(*wire.Coder), data []byte) error {
	c := wire.Reader(data)
	code(&c)
	return c.Err()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func blank(width, height int) *nav.Grid { return must(nav.NewGrid(width, height, nav.Layout{})) }

func copyOf(g *nav.Grid) *nav.Grid {
	twin := blank(g.Size())
	return must(twin, restore(twin.Code, saved(g.Code)))
}

func tile(x, y int) nav.Tile { return nav.Tile{X: x, Y: y} }

func apart(a, b nav.Tile) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) }

func anyTile(g *nav.Grid, r *rng.Stream) nav.Tile {
	width, height := g.Size()
	return tile(r.IntN(width), r.IntN(height))
}

func fill(g *nav.Grid, corner nav.Tile, width, height int, open nav.Classes) {
	for i := range width * height {
		g.SetPassable(tile(corner.X+i%width, corner.Y+i/width), open)
	}
}

// scribble makes a random edit of any sort.
func scribble(g *nav.Grid, r *rng.Stream, side int, links bool) {
	switch at, n := anyTile(g, r), r.IntN(40); {
	case n == 0 && links:
		if to := anyTile(g, r); to != at {
			must(g.AddLink(nav.Link{From: at, To: to, Cost: float64(r.IntN(30)), OneWay: r.IntN(2) == 0, Classes: nav.Classes(r.IntN(4))}))
		}
	case n == 1:
		g.SetLinkShut(nav.LinkID(r.IntN(8)), r.IntN(2) == 0)
	case n == 2:
		if link, ok := g.Link(nav.LinkID(r.IntN(8))); ok {
			g.SetWalkable(link.To, !g.Walkable(link.To))
		}
	case n == 3:
		fill(g, at, 1, 100, 0)
	default:
		fill(g, at, 1+r.IntN(side), 1+r.IntN(side), [...]nav.Classes{0, 0, nav.Only(nav.Swimming), nav.AllClasses}[n%4])
	}
}

// anyGrid returns a map of any size, from open to cluttered.
func anyGrid(r *rng.Stream, most int) *nav.Grid {
	width, height, side, links := 1+r.IntN(most), 1+r.IntN(most), 1+r.IntN(14), r.IntN(2) == 0
	g := blank(width, height)
	for range r.IntN(1 + width*height/(8+side*side)) {
		scribble(g, r, side, links)
	}
	return g
}

func anyRequest(g *nav.Grid, r *rng.Stream) nav.Request {
	q := nav.Request{From: anyTile(g, r), To: anyTile(g, r), Partial: r.IntN(3) == 0}
	q.Mover = nav.Mover{Class: nav.Class(r.IntN(2)), Radius: [...]float64{0, 0.5, 0.5, 0.7, 1.5, 2.2}[r.IntN(6)]}
	if open, ok := g.Layer(q.Mover).Nearest(g.Center(q.From), 5); ok {
		q.From = open
	}
	if r.IntN(4) == 0 {
		q.MaxCost = r.Between(1, 200)
	}
	return q
}

// checkPath checks that the mover can take the path, and that it is as long as is claimed.
func (f finder) checkPath() error {
	g, r, legs, length := f.grid, f.Request(), f.AppendLegs(nil), 0.0
	if len(legs) == 0 || legs[0].To != r.From || (legs[len(legs)-1].To == r.To) != (f.Status() == nav.Found) {
		return fmt.Errorf("%v is %v", legs, f.Status())
	}
	for i, leg := range legs[1:] {
		from := legs[i].To
		hops := g.Layer(r.Mover).HopsFrom(from)
		switch hop := slices.IndexFunc(hops, func(h nav.Hop) bool { return h.Link == leg.Link && h.To == leg.To }); {
		case hop >= 0:
			length += hops[hop].Cost
		case leg.Link == 0 && g.ClearFor(r.Mover, g.Layer(r.Mover).Center(from), g.Layer(r.Mover).Center(leg.To)):
			length += apart(from, leg.To)
		default:
			return fmt.Errorf("there is no way from %v to %v", from, leg)
		}
	}
	if math.Abs(length-f.Length()) > 1e-6 || r.MaxCost > 0 && length > r.MaxCost+1e-6 {
		return fmt.Errorf("the path is %v long, and claims %v", length, f.Length())
	}
	return nil
}

// check compares the answer with that of the exact search.
func (f finder) check(exact *nav.Search) error {
	r, status := f.Request(), f.Status()
	unbounded := r
	unbounded.MaxCost = 0
	exact.Begin(f.grid, unbounded)
	exact.Work(math.MaxInt)
	if status == nav.Found || status == nav.Partial {
		if err := f.checkPath(); err != nil {
			return err
		}
	} else if len(f.AppendLegs(nil)) > 0 || f.Length() != 0 {
		return fmt.Errorf("%v, but with a path", status)
	}
	generous := 1.5*exact.Cost() + 20
	gaveUp := r.MaxCost > 0 && r.MaxCost < generous && (status == nav.TooFar && !r.Partial || status == nav.Partial && r.Partial)
	switch {
	case gaveUp && (exact.Status() == nav.Found || exact.Status() == nav.Partial):
	case status != exact.Status():
		return fmt.Errorf("%v, want %v", status, exact.Status())
	case status == nav.Found && f.Length() > generous:
		return fmt.Errorf("the path is %v long, and the best %v", f.Length(), exact.Cost())
	case status == nav.Partial && apart(last(f), r.To) > apart(last(exact), r.To)+1e-9:
		return fmt.Errorf("the path ends on %v, but could reach %v", last(f), last(exact))
	}
	return nil
}

func last(s search) nav.Tile {
	path := s.AppendPath(nil)
	return path[len(path)-1]
}

type query struct {
	nav.Request
	optimal float64
}

// published returns a Moving AI map and at most n of its queries, evenly spread.
func published(tb testing.TB, name string, n int) (*nav.Grid, []query) {
	tb.Helper()
	const folder = "../../../../shared/data/movingai"
	scenario, err := os.ReadFile(folder + "/" + name + ".map.scen")
	if err != nil {
		tb.Skipf("the Moving AI benchmarks are not beside the repository: %v", err)
	}
	lines := strings.Split(strings.TrimSpace(string(scenario)), "\n")[1:]
	queries := make([]query, min(n, len(lines)))
	for i := range queries {
		q, fields := &queries[i], strings.Fields(lines[i*len(lines)/len(queries)])
		must(fmt.Sscan(strings.Join(fields[4:], " "), &q.From.X, &q.From.Y, &q.To.X, &q.To.Y, &q.optimal))
	}
	return must(mapfile.Load(os.DirFS(folder), name+".map", nav.Layout{})), queries
}
