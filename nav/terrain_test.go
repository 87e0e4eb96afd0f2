package nav_test

import (
	"container/heap"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

// terrain is a random grid with some of every feature, and slow, plain answers about it.
type terrain struct {
	*nav.Grid
	r                    rng.Stream
	width, height        int
	costly, linked, busy bool
	links                []nav.LinkID
}

func newTerrain(tb testing.TB, seed uint64, longest, walls int) *terrain {
	tb.Helper()
	w := &terrain{r: rng.New(seed, 9), costly: seed&1 != 0, linked: seed&2 != 0, busy: seed&4 != 0}
	w.width, w.height = longest-w.r.IntN(longest/2), longest-w.r.IntN(longest/2)
	var err error
	if w.Grid, err = nav.NewGrid(w.width, w.height, nav.Layout{TileSize: 16, FourWay: seed%5 == 4}); err != nil {
		tb.Fatal(err)
	}
	for range 1 + w.r.IntN(walls) {
		w.edit()
	}
	return w
}

// blankTwin returns a grid into which w can be restored.
func (w *terrain) blankTwin() *nav.Grid {
	g, _ := nav.NewGrid(w.width, w.height, nav.Layout{TileSize: 16, FourWay: w.Layout().FourWay})
	return g
}

func (w *terrain) anyTile() nav.Tile { return grids.AnyTile(w.Grid, &w.r) }

func (w *terrain) anyMover() nav.Mover {
	return nav.Mover{Class: nav.Class(w.r.IntN(4)), Radius: 16 * []float64{0, 0.4, 0.5, 0.6, 1, 1.5, 2.2, 2}[w.r.IntN(8)]}
}

func (w *terrain) paint(wide, tall int, set func(nav.Tile)) {
	corner := w.anyTile()
	for i := range wide * tall {
		set(nav.Tile{X: corner.X - wide/2 + i%wide, Y: corner.Y - tall/2 + i/wide})
	}
}

func (w *terrain) edit() {
	r := &w.r
	set := []nav.Classes{0, 0, 0, nav.AllClasses, nav.Only(nav.Swimming, nav.Flying), nav.Only(nav.Walking)}[r.IntN(6)]
	long, across := r.IntN(w.width), r.IntN(2)
	switch kind := r.IntN(8); {
	case kind == 0 && w.costly:
		class, cost := nav.Class(r.IntN(2)), r.Between(0, 6)
		w.paint(1+r.IntN(20), 1+r.IntN(20), func(t nav.Tile) { w.SetCost(t, class, cost) })
	case kind == 1 && w.linked:
		link := nav.Link{From: w.anyTile(), To: w.anyTile(), Cost: r.Between(0, 30), OneWay: across == 0, Classes: set}
		if id, err := w.AddLink(link); err == nil {
			w.links = append(w.links, id)
		}
	case kind == 2 && len(w.links) > 0:
		if id := w.links[r.IntN(len(w.links))]; r.IntN(6) == 0 {
			w.RemoveLink(id)
		} else {
			w.SetLinkShut(id, r.IntN(3) == 0)
		}
	case kind == 3 && w.busy:
		w.paint(1+r.IntN(6), 1+r.IntN(6), w.Hold)
	case kind == 4:
		w.paint(1+long*across, 1+long*(1-across), func(t nav.Tile) { w.SetPassable(t, set) })
	default:
		w.paint(1+r.IntN(3), 1+r.IntN(3), func(t nav.Tile) { w.SetPassable(t, set) })
	}
}

// clearance measures to each wall within some tiles, in the game's units, from a point that is offset from t's centre.
func (w *terrain) clearance(t nav.Tile, offset float64, class nav.Class, within int) float64 {
	least := float64(within)
	for dy := -within; dy <= within; dy++ {
		for dx := -within; dx <= within; dx++ {
			gap := geom.Vec{X: max(math.Abs(float64(dx)-offset)-0.5, 0), Y: max(math.Abs(float64(dy)-offset)-0.5, 0)}.Len()
			if gap < least && !w.Passable(nav.Tile{X: t.X + dx, Y: t.Y + dy}).Has(class) {
				least = gap
			}
		}
	}
	return 16 * least
}

// offsetOf returns how far one of anyMover's stands from the centre of its tile.
func offsetOf(m nav.Mover) float64 {
	if width := int(math.Ceil(m.Radius / 8)); width > 0 && width%2 == 0 {
		return 0.5
	}
	return 0
}

// standing returns whether m may stand on each tile, as the grid is now.
func (w *terrain) standing(m nav.Mover) func(nav.Tile) bool {
	open := make([]bool, w.width*w.height)
	for i := range open {
		gap := w.clearance(nav.Tile{X: i % w.width, Y: i / w.width}, offsetOf(m), m.Class, 2+int(m.Radius/16))
		open[i] = gap > 0 && gap >= m.Radius
	}
	return func(t nav.Tile) bool { return w.Contains(t) && open[t.Y*w.width+t.X] }
}

// rules prices the moves of one request. A move that is not allowed costs infinity.
type rules struct {
	*terrain
	nav.Request
	stands func(nav.Tile) bool
	offset float64
}

func (w *terrain) rulesFor(r nav.Request) rules {
	return rules{w, r, w.standing(r.Mover), offsetOf(r.Mover)}
}

// under returns the tiles that the mover's centre touches when it stands on t.
func (u *rules) under(t nav.Tile) []nav.Tile {
	if u.offset == 0 {
		return []nav.Tile{t}
	}
	return []nav.Tile{t, {X: t.X + 1, Y: t.Y}, {X: t.X, Y: t.Y + 1}, {X: t.X + 1, Y: t.Y + 1}}
}

func (u *rules) cost(t nav.Tile) (mean float64) {
	if u.IgnoreCosts {
		return 1
	}
	under := u.under(t)
	for _, c := range under {
		mean += u.Cost(c, u.Mover.Class) / float64(len(under))
	}
	return math.Ceil(16*mean) / 16
}

// avoids reports whether the mover would stand on a held tile, and on none that it stands on at the start or the goal.
func (u *rules) avoids(t nav.Tile) bool {
	atAnEnd := func(c nav.Tile) bool { return slices.Contains(u.under(u.From), c) || slices.Contains(u.under(u.To), c) }
	return u.Detour > 0 && slices.ContainsFunc(u.under(t), u.Held) && !slices.ContainsFunc(u.under(t), atAnEnd)
}

func (u *rules) toll(tiles ...nav.Tile) float64 {
	switch {
	case !slices.ContainsFunc(tiles, u.avoids):
		return 0
	case u.Detour > nav.MaxLinkCost:
		return math.Inf(1)
	}
	return u.Detour
}

func (u *rules) step(a, b nav.Tile) float64 {
	sideA, sideB := nav.Tile{X: a.X, Y: b.Y}, nav.Tile{X: b.X, Y: a.Y}
	diagonal := a.X != b.X && a.Y != b.Y
	if !u.stands(b) || !u.stands(sideA) || !u.stands(sideB) || diagonal && u.Layout().FourWay {
		return math.Inf(1)
	}
	cost := (u.cost(a) + u.cost(b)) / 2
	if diagonal {
		return cost*math.Sqrt2 + u.toll(b, sideA, sideB)
	}
	return cost + u.toll(b)
}

// ends returns where the mover stands to take a link that ends on t: the first of each group of adjoining places from
// which its centre touches t.
func (u *rules) ends(t nav.Tile) (ends []nav.Tile) {
	var places []nav.Tile
	for i := range 4 {
		if c := (nav.Tile{X: t.X - i%2, Y: t.Y - i/2}); u.stands(c) && slices.Contains(u.under(c), t) {
			places = append(places, c)
		}
	}
	if len(places) == 2 && places[0].X != places[1].X && places[0].Y != places[1].Y {
		return places
	}
	return places[:min(len(places), 1)]
}

// hops returns the tiles to which a link leads from a, and what it costs to get to each.
func (u *rules) hops(a nav.Tile, id nav.LinkID) (hops []visit) {
	link, ok := u.Link(id)
	if !ok || link.Shut || link.Classes != 0 && !link.Classes.Has(u.Mover.Class) {
		return nil
	}
	for i, way := range [2][2]nav.Tile{{link.From, link.To}, {link.To, link.From}} {
		if (i == 0 || !link.OneWay) && slices.Contains(u.under(a), way[0]) && slices.Contains(u.ends(way[0]), a) {
			for _, t := range u.ends(way[1]) {
				hops = append(hops, visit{t, link.Cost + u.toll(t)})
			}
		}
	}
	return hops
}

// costs returns what it costs to get to each tile that can be reached.
func (u *rules) costs() map[nav.Tile]float64 {
	settled := map[nav.Tile]float64{}
	best := slices.Repeat([]float64{math.Inf(1)}, u.width*u.height)
	var open visits
	offer := func(t nav.Tile, cost float64) {
		if u.stands(t) && cost < best[t.Y*u.width+t.X] {
			best[t.Y*u.width+t.X] = cost
			heap.Push(&open, visit{t, cost})
		}
	}
	for offer(u.From, 0); len(open) > 0; {
		v := heap.Pop(&open).(visit)
		if _, done := settled[v.tile]; done {
			continue
		}
		settled[v.tile] = v.dist
		for i := range 9 {
			t := nav.Tile{X: v.tile.X + i%3 - 1, Y: v.tile.Y + i/3 - 1}
			offer(t, v.dist+u.step(v.tile, t))
		}
		for _, id := range u.links {
			for _, hop := range u.hops(v.tile, id) {
				offer(hop.tile, v.dist+hop.dist)
			}
		}
	}
	return settled
}

// price takes a path move by move.
func (u *rules) price(path []nav.Leg) (total float64) {
	at := u.From
	if path[0] != (nav.Leg{To: at}) {
		return math.Inf(1)
	}
	for _, leg := range path[1:] {
		if leg.Link != 0 {
			hops := u.hops(at, leg.Link)
			i := slices.IndexFunc(hops, func(hop visit) bool { return hop.tile == leg.To })
			if i < 0 {
				return math.Inf(1)
			}
			at, total = leg.To, total+hops[i].dist
		}
		for at != leg.To {
			next := nav.Tile{X: at.X + min(max(leg.To.X-at.X, -1), 1), Y: at.Y + min(max(leg.To.Y-at.Y, -1), 1)}
			at, total = next, total+u.step(at, next)
		}
	}
	return total
}

// sample prices the walking in a path of any angles by looking at many points. It is infinite if the mover's disc
// overlaps a wall at one.
func (u *rules) sample(path []nav.Leg) (total float64) {
	for i, leg := range path[1:] {
		a, b := u.Center(path[i].To), u.Center(leg.To)
		points := 200 * (1 + int(a.Dist(b)/16))
		for k := 0; k < points && leg.Link == 0; k++ {
			p := a.Add(b.Sub(a).Scale((float64(k) + 0.5) / float64(points)))
			total += u.cost(u.TileAt(p)) * a.Dist(b) / 16 / float64(points)
			if k%40 == 0 && u.overlaps(p.Add(geom.Vec{X: 16 * u.offset, Y: 16 * u.offset})) {
				return math.Inf(1)
			}
		}
	}
	return total
}

func (u *rules) overlaps(p geom.Vec) bool {
	under, within := u.TileAt(p), 1+int(u.Mover.Radius/16)
	for y := under.Y - within; y <= under.Y+within; y++ {
		for x := under.X - within; x <= under.X+within; x++ {
			t := nav.Tile{X: x, Y: y}
			d := u.Center(t).Sub(p)
			gap := geom.Vec{X: max(math.Abs(d.X)-8, 0), Y: max(math.Abs(d.Y)-8, 0)}.Len()
			if (t == under || gap < u.Mover.Radius-0.02) && !u.Passable(t).Has(u.Mover.Class) {
				return true
			}
		}
	}
	return false
}
