package spots

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/terrain"
	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/nav"
)

const (
	elbowRoom    = 1.3  // how many times its radius a unit is given when it is packed
	squeeze      = 0.9  // and the least with which it keeps its place, since those in a crowd press on each other
	floorPerUnit = 16   // how many tiles are flooded for each unit, to find the kept places that a wall hides from the goal
	sizesPerTile = 16.0 // radii that round up alike count as one size
)

// size is some units that are packed on one lattice.
type size struct {
	mover nav.Mover // the widest of them
	grade float64
	flood int
}

// Fit leaves each unit that is Kept on its spot, if that is free floor and no long way round from the goal. It packs the
// others into the free room that is the shortest walk from the goal: the largest first, and then the nearest. If most
// places do not fit, it keeps none. A unit for which there is no room at all gets the goal.
func (p *Planner) Fit(g *nav.Grid, units []Unit, goal geom.Vec, others Bystanders) {
	p.sortSizes(g, units, goal)
	p.room.reset(g, others)
	if kept := p.keep(g, units, goal); kept > 0 && 2*kept < len(units) {
		p.room.reset(g, others)
		for i := range units {
			units[i].Kept = false
		}
	}
	p.order = p.order[:0]
	for i, u := range units {
		if !u.Kept {
			p.order = append(p.order, int64(u.Size)<<48|int64(min(u.At.Dist(goal)/g.TileSize()*8, math.MaxUint16))<<32|int64(i))
		}
	}
	slices.Sort(p.order)
	for rest := p.order; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n]>>48 == rest[0]>>48 {
			n++
		}
		p.pack(g, units, rest[:n], goal)
		rest = rest[n:]
	}
}

// sortSizes numbers the sizes from the largest, and begins a flood for each of their layers.
func (p *Planner) sortSizes(g *nav.Grid, units []Unit, goal geom.Vec) {
	p.sizes, p.floods = p.sizes[:0], p.floods[:0]
	toll := doorToll(g, units)
	sizeOf := func(m nav.Mover) (int, size, bool) {
		layer := g.Layer(m)
		s := size{m, math.Ceil(m.Radius / g.TileSize() * sizesPerTile), slices.IndexFunc(p.floods, func(f flood) bool { return f.layer == layer })}
		if s.flood < 0 {
			s.flood, p.floods = len(p.floods), reuse.Resized(p.floods, len(p.floods)+1)
			p.floods[s.flood].begin(layer, goal, toll)
		}
		i, known := slices.BinarySearchFunc(p.sizes, s, func(a, b size) int { return cmp.Or(cmp.Compare(b.grade, a.grade), a.flood-b.flood) })
		return i, s, known
	}
	for i, u := range units {
		if i > 0 && u.Mover == units[i-1].Mover {
			continue
		}
		if at, s, known := sizeOf(u.Mover); known {
			p.sizes[at].mover.Radius = max(p.sizes[at].mover.Radius, u.Mover.Radius)
		} else {
			p.sizes = slices.Insert(p.sizes, at, s)
		}
	}
	for i := range units {
		if u := &units[i]; i > 0 && u.Mover == units[i-1].Mover {
			u.Size = units[i-1].Size
		} else {
			u.Size, _, _ = sizeOf(u.Mover)
		}
	}
}

// keep takes the room of the kept spots that fit, and returns how many do.
func (p *Planner) keep(g *nav.Grid, units []Unit, goal geom.Vec) (kept int) {
	for i := range units {
		u := &units[i]
		if !u.Kept {
			continue
		}
		f, snug := &p.floods[p.sizes[u.Size].flood], nav.Mover{Class: u.Mover.Class, Radius: float64(squeeze * u.Mover.Radius)}
		t := f.layer.TileAt(u.Spot)
		most := floorPerUnit*len(units) + 1024
		u.Kept = f.layer.Open(t) && g.ClearFor(snug, u.Spot, u.Spot) && p.room.free(Disc{u.Spot, float64(snug.Radius * squeeze)}) &&
			(f.near(t, most) || len(f.floor) >= most && terrain.Ground{Grid: g, Mover: snug}.Returning().Clear(goal, u.Spot))
		if u.Kept {
			p.room.take(Disc{u.Spot, u.Mover.Radius})
			kept++
		}
	}
	return kept
}

// pack gives some units of one size the free points of a hexagonal lattice, tile by tile from the goal.
func (p *Planner) pack(g *nav.Grid, units []Unit, waiting []int64, goal geom.Vec) {
	s, half := p.sizes[units[uint32(waiting[0])].Size], float64(g.TileSize()/2)
	f, radius := &p.floods[s.flood], max(s.mover.Radius, float64(half/4))
	across := float64(2 * elbowRoom * radius)
	down := float64(across * math.Sqrt(0.75))
	offer := func(at geom.Vec) {
		if len(waiting) > 0 && p.room.free(Disc{at, float64(1.2 * radius)}) {
			units[uint32(waiting[0])].Spot, waiting = at, waiting[1:]
			p.room.take(Disc{at, radius})
		}
	}
	for i := 0; len(waiting) > 0 && (i < len(f.floor) || f.grow()); i++ {
		middle := f.layer.Center(f.floor[i])
		from := middle.Sub(goal)
		for row := math.Ceil((from.Y - half) / down); float64(row*down) < from.Y+half; row++ {
			for file := math.Ceil((from.X-half)/across-float64(row/2)) + float64(row/2); float64(file*across) < from.X+half; file++ {
				at := goal.Add(geom.Vec{X: float64(file * across), Y: float64(row * down)})
				if !g.ClearFor(s.mover, at, at) {
					at = middle // or a corridor might hold nobody
				}
				offer(at)
			}
		}
	}
	for _, key := range waiting {
		units[uint32(key)].Spot = goal
	}
}
