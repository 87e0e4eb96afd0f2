package nav

import (
	"fmt"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/internal/hidden"
)

// farthestMove is the most tiles that a grid moves at once, which keeps tile numbers within 32 bits.
const farthestMove = 1 << 30

// ShiftTo returns what [Grid.Move] would add to the numbers of each tile, or the error that it would give.
func (m *gridMachinery) ShiftTo(origin geom.Vec, width, height int) (Tile, error) {
	g := (*Grid)(m)
	layout := g.layout
	layout.Origin = origin
	if err := checkShape(width, height, layout); err != nil {
		return Tile{}, err
	}
	shift := g.layout.Origin.Sub(origin).Scale(g.perUnit)
	whole := geom.Vec{X: math.Round(shift.X), Y: math.Round(shift.Y)}
	if !(shift.Dist(whole) < 1e-6 && whole.Len() < farthestMove) {
		return Tile{}, fmt.Errorf("the grid cannot move from %v to %v: move it by whole tiles of %v, and by less than 2³⁰ of them",
			g.layout.Origin, origin, g.layout.TileSize)
	}
	return Tile{int(whole.X), int(whole.Y)}, nil
}

// Move has the grid cover another part of the world. If an AI runs on the grid, call the AI's MoveGrid instead.
//
// Tiles that it still covers stay as they are, under new numbers, as do their fences and links with both ends among them.
// The others begin as floor, and then fill, unless it is nil, is called for each in reading order. It all counts as an
// edit of every tile. After an error nothing has changed.
//
// An AI panics if its grid is moved by this method or by another AI. Its MoveGrid also does the following, outside the
// budget, in time that grows with the grid's area, the agents and the flow fields in use.
//
//   - Agents keep their positions, handles, components, orders, trees, memories, squads and claims.
//   - They walk on along their paths and flow fields, which are repaired as after any edit. An agent under a new wall walks
//     out.
//   - Searches under way begin again. One that has done so twice, or once in a query, ignores the budget and finishes.
//   - Links with an end off the grid are removed, which interrupts their crossings: see [Crossing]. The others keep their
//     IDs.
//   - Agents and goals that are left behind are on the outside if that is open. Otherwise their orders fail with [Stranded]
//     or [GoalShut].
//   - Influence maps that were given to KeepInfluence keep their values in place. Call FollowGrid on any other. A flow
//     cache of your own follows at its next Update, and a zones.Map by itself.
//
// Restoring, loading and replaying move the grid to where it was, so read [Grid.Bounds] afterwards. A snapshot from after a
// move holds the whole map. It loads into any AI whose grid has the same tile size, directions and outside, and patches to
// the level do not reach it. The grid of a donburi mirror cannot be moved.
func (g *Grid) Move(origin geom.Vec, width, height int, fill func(Tile)) error {
	by, err := hidden.Of(g).ShiftTo(origin, width, height)
	if err != nil {
		return err
	}
	old := &Grid{
		width: g.width, height: g.height, walkable: g.walkable, transparent: g.transparent, passable: g.passable, apart: g.apart,
		costs: g.costs, floors: g.floors, obstacles: g.obstacles, held: g.held, footings: g.footings, links: g.links, fences: g.fences, fenced: g.fenced,
	}
	old.passable[Walking] = &old.walkable
	layout := g.layout
	layout.Origin = origin
	g.lay(width, height, layout)
	kept := old.whole().overlap(g.whole().moved(Tile{-by.X, -by.Y}))
	if !kept.empty() {
		g.copyGround(old, kept, by)
		copyBoard(&g.transparent, &old.transparent, kept, by)
		copyPlane(&g.floors, g, &old.floors, kept, by)
		copyPlane(&g.obstacles, g, &old.obstacles, kept, by)
		copyPlane(&g.held, g, &old.held, kept, by)
		copyPlane(&g.footings, g, &old.footings, kept, by)
		g.copyHolds()
	}
	g.copyLinks(old.links, by)
	g.edits.noteAll()
	kept = kept.moved(by)
	for y := 0; fill != nil && y < height; y++ {
		for x := range width {
			if x < kept.Min.X || x > kept.Max.X || y < kept.Min.Y || y > kept.Max.Y {
				fill(Tile{x, y})
			}
		}
	}
	return nil
}

func (a Area) moved(by Tile) Area {
	return Area{Tile{a.Min.X + by.X, a.Min.Y + by.Y}, Tile{a.Max.X + by.X, a.Max.Y + by.Y}}
}

// noteAll counts every tile as edited.
func (e *edits) noteAll() {
	for block := range e.blocks {
		e.note(e.corner(block))
		for i := range e.cells[block] {
			e.cells[block][i] = e.version
		}
	}
}

// copyGround takes on the walls, fences and costs of an area of another grid, whose tile numbers are less by some.
// Only the fences are noted as edits.
func (g *Grid) copyGround(from *Grid, area Area, by Tile) {
	g.copyFences(from, area, by)
	for c := Class(MaxClasses - 1); c < MaxClasses; c-- { // Walking is last, since a class is set apart from its old tiles
		if from.apart.Has(c) {
			g.setApart(c)
		}
		if c == Walking || from.apart.Has(c) {
			copyBoard(g.passable[c], from.passable[c], area, by)
		}
		copyPlane(&g.costs[c], g, &from.costs[c], area, by)
	}
}

func copyBoard(to, from *bitboard.Pair, area Area, by Tile) {
	area = area.moved(by)
	for y := area.Min.Y; y <= area.Max.Y; y++ {
		row := to[bitboard.Rows].Row(y)
		for i := area.Min.X / 64; i <= area.Max.X/64; i++ {
			within := bitboard.Low(area.Max.X+1-64*i) &^ bitboard.Low(max(area.Min.X-64*i, 0))
			to.Flip(i, y, (row[i]^from[bitboard.Rows].Run(64*i-by.X, y-by.Y))&within)
		}
	}
}

func copyPlane[T uint16 | uint32](to *plane[T], g *Grid, from *plane[T], area Area, by Tile) {
	for y := area.Min.Y; y <= area.Max.Y && from.used+to.used > 0; y++ {
		for x := area.Min.X; x <= area.Max.X; x++ {
			setPlane(to, g, Tile{x + by.X, y + by.Y}, planeAt(from, Tile{x, y}))
		}
	}
}

// copyLinks replaces the links with those of some others that fall on the grid, which may be its own. It notes no edit.
func (g *Grid) copyLinks(from links, by Tile) {
	g.links.list, g.links.last = g.links.list[:0], from.last
	for _, l := range from.list {
		ends := Area{l.From, l.To}.moved(by)
		l.From, l.To = ends.Min, ends.Max
		if g.Contains(l.From) && g.Contains(l.To) {
			g.links.list = append(g.links.list, l)
		}
	}
}
