package nav

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/hidden"
)

// Clone returns a grid with the same layout, tiles, fences, links and holds, which shares no memory with g.
// It takes time in proportion to the grid's area.
func (g *Grid) Clone() *Grid {
	clone := new(Grid)
	clone.lay(g.width, g.height, g.layout)
	_ = hidden.Of(clone).Import(hidden.Of(g).Export()) // it refuses only what no grid can hold
	return clone
}

// Export returns the grid as lasting state.
func (part *gridMachinery) Export() *saved.Map {
	g := (*Grid)(part)
	m := &saved.Map{
		Width: g.width, Height: g.height, TileSize: g.layout.TileSize, Origin: g.layout.Origin, FourWay: g.layout.FourWay,
		OpenOutside: g.layout.OpenOutside, LastLink: uint32(g.links.last),
	}
	m.Put(g.exportBoards(saved.Blocked, g.passable[:]...))
	m.Put(g.exportBoards(saved.Opaque, &g.transparent))
	for class := range g.costs {
		m.Put(exportPlane(&g.costs[class], g, saved.Cost(class)))
	}
	m.Put(exportPlane(&g.floors, g, saved.Floor))
	m.Put(exportPlane(&g.obstacles, g, saved.Obstacle))
	m.Put(exportPlane(&g.held, g, saved.Held))
	m.Put(exportPlane(&g.footings, g, saved.Footing))
	for side := 0; side < len(saved.Fences) && g.fenced; side++ {
		m.Put(exportPlane(&g.fences.sides[side], g, saved.Fences[side]))
	}
	for _, l := range g.links.list {
		m.Links = append(m.Links, saved.Link{
			ID: uint32(l.id), From: [2]int{l.From.X, l.From.Y}, To: [2]int{l.To.X, l.To.Y},
			Cost: l.Cost, Classes: uint8(l.Classes), OneWay: l.OneWay, Shut: l.Shut,
			Walked: l.Walked, Duration: l.Duration, Action: l.Action, Timeout: l.Timeout, Capacity: l.Capacity,
			Openers: uint8(l.Openers), OpenCost: l.OpenCost,
		})
	}
	return m
}

// exportBoards gives each tile a bit for each board on which it is clear.
func (g *Grid) exportBoards(name string, boards ...*bitboard.Pair) saved.Layer {
	l := saved.Layer{Name: name}
	for y := range g.height {
		for x := 0; x < g.width; {
			value, same := uint32(0), min(g.width-x, 64)
			for i, b := range boards {
				run := b[bitboard.Rows].Run(x, y)
				if run&1 == 0 {
					value, run = value|1<<i, ^run
				}
				same = min(same, bits.TrailingZeros64(^run))
			}
			l.Append(same, value)
			x += same
		}
	}
	return l
}

func exportPlane[T uint16 | uint32](p *plane[T], g *Grid, name string) saved.Layer {
	l := saved.Layer{Name: name}
	for i := 0; p.used > 0 && i < g.width*g.height; i++ {
		l.Append(1, uint32(planeAt(p, Tile{i % g.width, i / g.width})))
	}
	return l
}

// Import gives a new grid of the right shape the tiles and links of a map that has been checked.
func (part *gridMachinery) Import(m *saved.Map) error {
	g := (*Grid)(part)
	setters := g.layerSetters()
	for _, l := range m.Layers {
		set := setters[l.Name]
		if set == nil {
			return fmt.Errorf("its map has the unknown layer %q", l.Name)
		}
		for at, runs := 0, l.Runs; len(runs) > 0; at, runs = at+int(runs[0]), runs[2:] {
			for i := at; runs[1] != 0 && i < at+int(runs[0]); i++ {
				set(Tile{i % g.width, i / g.width}, runs[1])
			}
		}
	}
	for _, l := range m.Links {
		g.links.last = LinkID(l.ID - 1)
		link := Link{
			From: Tile{l.From[0], l.From[1]}, To: Tile{l.To[0], l.To[1]},
			Cost: l.Cost, Classes: Classes(l.Classes), OneWay: l.OneWay, Shut: l.Shut,
			Walked: l.Walked, Duration: l.Duration, Action: l.Action, Timeout: l.Timeout, Capacity: l.Capacity,
			Openers: Classes(l.Openers), OpenCost: l.OpenCost,
		}
		if _, err := g.AddLink(link); err != nil {
			return err
		}
	}
	g.links.last = LinkID(m.LastLink)
	g.copyHolds()
	return nil
}

func (g *Grid) layerSetters() map[string]func(Tile, uint32) {
	height := func(bits uint32) float64 { return float64(math.Float32frombits(bits)) }
	setters := map[string]func(Tile, uint32){
		saved.Blocked:  func(t Tile, v uint32) { g.SetPassable(t, ^Classes(v)) },
		saved.Opaque:   func(t Tile, _ uint32) { g.SetOpaque(t, true) },
		saved.Floor:    func(t Tile, v uint32) { setPlane(&g.floors, g, t, packHeight(height(v))) },
		saved.Obstacle: func(t Tile, v uint32) { setPlane(&g.obstacles, g, t, packHeight(max(height(v), 0))) },
		saved.Footing:  func(t Tile, v uint32) { g.SetFooting(t, Footing(v)) },
		saved.Held:     func(t Tile, v uint32) { setPlane(&g.held, g, t, uint16(v)) },
	}
	for class := range g.costs {
		setters[saved.Cost(class)] = func(t Tile, v uint32) { setPlane(&g.costs[class], g, t, uint16(min(v, mostExtra))) }
	}
	for side, name := range saved.Fences {
		setters[name] = func(t Tile, v uint32) { g.SetFence(t, t.step(heading(side)), unpackFence(v)) }
	}
	return setters
}
