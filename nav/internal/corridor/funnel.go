package corridor

import "github.com/noumiso/noumiso/nav"

// Cell is one box of a corridor.
type Cell struct {
	Box
	// Link leads here from the cell before, between two tiles. If it is 0, the cells adjoin.
	Link     nav.LinkID
	From, To Point
}

// The funnel works on a finer lattice, and moves each corner one step outwards from its tile's centre. Then no box is
// flat and no portal is a single point, which spares it the special cases. The step is less than the least by which a
// line between two centres can miss a third, so the path holds when its corners are moved back.
const fineBits = 16

type vertex struct{ x, y int64 }

func fine(p Point, dx, dy int64) vertex {
	return vertex{int64(p.X)<<fineBits + dx, int64(p.Y)<<fineBits + dy}
}

func (v vertex) point() Point {
	const half = 1 << (fineBits - 1)
	return Point{int16((v.x + half) >> fineBits), int16((v.y + half) >> fineBits)}
}

func turn(a, b, c vertex) int64 { return (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x) }

// Funnel finds the shortest path through a row of boxes in linear time, by the algorithm of Lee and Preparata.
type Funnel struct {
	// Path holds the waypoints that are settled.
	Path []nav.Leg

	// Each side is the shortest way to one end of the last portal. Both start at the apex, which is at their heads.
	sides [2][]vertex
	heads [2]int
}

// Begin starts a path.
func (f *Funnel) Begin(from Point) {
	f.Path = f.Path[:0]
	f.land(from, 0)
}

func (f *Funnel) land(p Point, link nav.LinkID) {
	f.Path, f.heads = append(f.Path, nav.Leg{To: p.Tile(), Link: link}), [2]int{}
	for i := range f.sides {
		f.sides[i] = append(f.sides[i][:0], fine(p, 0, 0))
	}
}

// Cross leads the path from one box into the next cell.
func (f *Funnel) Cross(a Box, b Cell) {
	if b.Link != 0 {
		f.End(b.From)
		f.land(b.To, b.Link)
		return
	}
	near, far := a.Facing(b.Box), b.Facing(a)
	dx, dy := int64(far.Min.X-near.Min.X), int64(far.Min.Y-near.Min.Y)
	if dy > dx { // heading +Y or -X, the lesser end is on the other hand
		near, far = Box{near.Max, near.Min}, Box{far.Max, far.Min}
	}
	f.add(0, fine(near.Min, dx+dy, dy-dx))
	f.add(1, fine(near.Max, dx-dy, dy+dx))
	f.add(0, fine(far.Min, dy-dx, -dy-dx))
	f.add(1, fine(far.Max, -dx-dy, dx-dy))
}

// End finishes the path at a tile of the last box.
func (f *Funnel) End(to Point) {
	f.add(0, fine(to, 0, 0))
	for _, v := range f.sides[0][f.heads[0]+1:] {
		f.settle(v.point())
	}
}

func (f *Funnel) add(side int, v vertex) {
	own, head, inwards := f.sides[side], f.heads[side], int64(1-2*side)
	last := len(own) - 1
	for last > head && turn(own[last-1], own[last], v)*inwards >= 0 {
		last--
	}
	if last == head {
		other, apex := f.sides[1-side], f.heads[1-side]
		for apex+1 < len(other) && turn(other[apex], other[apex+1], v)*inwards > 0 {
			apex++
			f.settle(other[apex].point())
		}
		own[head], f.heads[1-side] = other[apex], apex
	}
	f.sides[side] = append(own[:last+1], v)
}

// settle adds a waypoint, in place of the last if the path would not turn there.
func (f *Funnel) settle(p Point) {
	last := len(f.Path) - 1
	switch end := &f.Path[last]; {
	case At(end.To) == p:
	case last > 0 && end.Link == 0 && turn(fine(At(f.Path[last-1].To), 0, 0), fine(At(end.To), 0, 0), fine(p, 0, 0)) == 0:
		end.To = p.Tile()
	default:
		f.Path = append(f.Path, nav.Leg{To: p.Tile()})
	}
}
