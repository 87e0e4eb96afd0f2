package saved

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
)

// Map is a nav.Grid.
type Map struct {
	Width, Height int
	TileSize      float64
	Origin        geom.Vec
	FourWay       bool
	OpenOutside   bool
	// Layers are in the order of their names. One that is 0 everywhere is left out.
	Layers []Layer
	// Links are in the order of their IDs, of which LastLink is the last that was given out.
	Links    []Link
	LastLink uint32
}

// The names of the layers.
const (
	// Blocked has a bit for each class that may not enter a tile.
	Blocked = "blocked"
	// Opaque is 1 for a tile that blocks sight.
	Opaque = "opaque"
	// Floor and Obstacle are the bits of heights, as float32s.
	Floor    = "floor"
	Obstacle = "obstacle"
	// Held counts the game's own holds.
	Held = "held"
	// Footing is the sum of 1 for a ladder, 2 for a one-way platform and 4 for a ramp.
	Footing = "footing"
)

// Fences names the layers of the fences on a tile's four sides. Those of -X and -Y hold only the map's rim. The lowest byte
// has the classes that may not leave the tile, the next those that may not enter it, and bit 16 is set if it blocks sight.
var Fences = [4]string{"fence +x", "fence +y", "fence -x", "fence -y"}

// Cost names the layer of what a class pays for a tile beyond 1, in sixteenths.
func Cost(class int) string { return fmt.Sprint("cost ", class) }

// Layer has a number for each tile.
type Layer struct {
	Name string
	// Runs are pairs of a count of tiles and their number, in reading order.
	Runs []uint32
}

// Append adds some tiles of one number.
func (l *Layer) Append(count int, value uint32) {
	if n := len(l.Runs); n > 0 && l.Runs[n-1] == value {
		l.Runs[n-2] += uint32(count)
	} else if count > 0 {
		l.Runs = append(l.Runs, uint32(count), value)
	}
}

// Put adds a whole layer, unless it is 0 everywhere.
func (m *Map) Put(l Layer) {
	if len(l.Runs) > 2 || len(l.Runs) == 2 && l.Runs[1] != 0 {
		i, _ := slices.BinarySearchFunc(m.Layers, l.Name, func(other Layer, name string) int { return cmp.Compare(other.Name, name) })
		m.Layers = slices.Insert(m.Layers, i, l)
	}
}

// Link is a nav.Link.
type Link struct {
	ID           uint32
	From, To     [2]int
	Cost         float64
	Classes      uint8
	OneWay, Shut bool

	Walked            bool
	Duration, Timeout float64
	Action            string
	Capacity          int
	Openers           uint8
	OpenCost          float64
}

const maxSide, maxLinks, maxLayers = 8192, 4096, 64

// Check returns an error unless the size is possible, each layer covers it, and the links are in order.
func (m *Map) Check() error {
	if min(m.Width, m.Height) < 1 || max(m.Width, m.Height) > maxSide || len(m.Links) > maxLinks || len(m.Layers) > maxLayers {
		return fmt.Errorf("its map has %d×%d tiles, %d links and %d layers", m.Width, m.Height, len(m.Links), len(m.Layers))
	}
	for _, l := range m.Layers {
		tiles := 0
		for i := 0; i < len(l.Runs); i += 2 {
			tiles += int(l.Runs[i])
		}
		if len(l.Runs)%2 != 0 || tiles != m.Width*m.Height {
			return fmt.Errorf("the layer %q does not cover its map", l.Name)
		}
	}
	var last uint32
	for _, l := range m.Links {
		if l.ID <= last || l.ID > m.LastLink {
			return errors.New("the links of its map are out of order")
		}
		last = l.ID
	}
	return nil
}

// OffsetIn returns the tile of another map on which this one's first lies. It is an error if their tiles do not line up.
func (m *Map) OffsetIn(other *Map) (x, y int, err error) {
	shift := m.Origin.Sub(other.Origin).Scale(1 / other.TileSize)
	whole := geom.Vec{X: math.Round(shift.X), Y: math.Round(shift.Y)}
	if m.TileSize != other.TileSize || !(shift.Dist(whole) < 1e-6 && whole.Len() < 2*maxSide) {
		return 0, 0, fmt.Errorf("the snapshot's grid has the tile size %v and the origin %v, but this one has %v and %v: "+
			"keep the tile size, and move the origin by whole tiles only", m.TileSize, m.Origin, other.TileSize, other.Origin)
	}
	return int(whole.X), int(whole.Y), nil
}
