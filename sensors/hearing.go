package sensors

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
)

// Hearing describes an agent's ears. The zero value is deaf.
type Hearing struct {
	// Range is how far it hears a noise that carries that far.
	Range float64
	// Threshold is the least loudness that it hears. Zero means any.
	Threshold float64
	// Muffling is the distance that each opaque tile or fence on the way adds. With zero it hears through walls.
	Muffling float64
	// Of is whose noises it hears, besides those without a source. Zero means Anyone.
	Of Relation
}

// Noise is a sound at one moment: a short form of a [Stimulus] whose sense is Heard. It is made at the altitude of its
// Source if that is within two tiles, and otherwise on the floor.
type Noise struct {
	Position geom.Vec
	// Radius is how far it carries.
	Radius float64
	// Source is who made it, if anyone did.
	Source Entity
	// Loudness is how loud it is where it is made. That falls evenly to 0 at the Radius. Zero means 1.
	Loudness float64
}

// Stimulus returns the noise as a stimulus.
func (n Noise) Stimulus() Stimulus {
	return Stimulus{Sense: Heard, Source: n.Source, Position: n.Position, Radius: n.Radius, Strength: n.Loudness}
}

// Loudness returns how loud a noise is to a listener at ear, and whether the listener hears it.
func (s *Scanner) Loudness(listener Entity, ear geom.Vec, hearing *Hearing, noise *Stimulus) (loudness float64, heard bool) {
	scene, distance, reach := s.scene, ear.Dist(noise.Position), min(noise.Radius, hearing.Range)
	if scene.bodies.Profile != nil && scene.has(listener) {
		if riseSq := scene.riseSq(listener, noise.Position, scene.altitudeOf(noise)); riseSq > 0 {
			distance = math.Sqrt(float64(distance*distance) + riseSq)
		}
	}
	if !(hearing.Range > 0 && distance <= reach) {
		return 0, false
	}
	if hearing.Of != 0 && scene.has(noise.Source) &&
		scene.Relations.Of(scene.bodies.Team[listener.Slot()], scene.bodies.Team[noise.Source.Slot()])&hearing.Of == 0 {
		return 0, false
	}
	if hearing.Muffling > 0 && !scene.grid.Visible(ear, noise.Position) {
		if walls := opaqueTiles(scene.grid, ear, noise.Position); walls > 0 {
			distance += float64(float64(walls) * hearing.Muffling)
		}
		if distance > min(reach, math.MaxFloat64) {
			return 0, false
		}
	}
	loudness = noise.Strength
	if loudness == 0 {
		loudness = 1
	}
	if distance > 0 {
		loudness = float64(loudness * (1 - distance/noise.Radius))
	}
	return loudness, !(loudness < hearing.Threshold)
}

// altitudeOf returns how far above the floor a noise is made: as high as its source if that is near, and else on the floor,
// as a stone is that a flier has thrown.
func (s *Scene) altitudeOf(noise *Stimulus) float64 {
	const nearTiles = 2 // the source may have moved since
	if s.has(noise.Source) && s.bodies.Position[noise.Source.Slot()].Dist(noise.Position) <= nearTiles*s.grid.TileSize() {
		return s.profile(noise.Source).Altitude
	}
	return 0
}

// opaqueTiles counts those that a segment enters on the grid, but for the one where it ends: a stone that hits
// a wall is not muffled by it. Each opaque fence that it crosses counts too.
func opaqueTiles(grid *nav.Grid, from, to geom.Vec) (count int) {
	ear, tile, end := from, grid.TileAt(from), grid.TileAt(to)
	from, to = grid.ToTiles(from), grid.ToTiles(to)
	if grid.Layout().OpenOutside && !grid.Contains(tile) {
		from, to, _ = hidden.Of(grid).Crop(from, to)
		tile = nav.Tile{X: int(from.X), Y: int(from.Y)}
		if tile != end && grid.Opaque(tile) {
			count++
		}
		inside := grid.FromTiles(from.Add(to.Sub(from).Unit().Scale(1. / 1024)))
		if grid.HasFences() && !grid.Opaque(tile) && !grid.Visible(ear, inside) {
			count++ // a fence on the grid's rim
		}
	}
	stepX, nextX, perX := crossings(from.X, to.X)
	stepY, nextY, perY := crossings(from.Y, to.Y)
	for grid.Contains(tile) && min(nextX, nextY) <= 1 {
		last := tile
		if nextX < nextY {
			tile.X, nextX = tile.X+stepX, nextX+perX
		} else {
			tile.Y, nextY = tile.Y+stepY, nextY+perY
		}
		if grid.HasFences() && grid.Fence(last, tile).Opaque {
			count++
		}
		if tile == end {
			break
		}
		if grid.Contains(tile) && grid.Opaque(tile) {
			count++
		}
	}
	return count
}

// crossings returns which way one coordinate of a segment runs, the share of the segment before it first changes
// tile, and the share between changes.
func crossings(from, to float64) (step int, first, per float64) {
	switch inside := from - math.Floor(from); {
	case to > from:
		return 1, (1 - inside) / (to - from), 1 / (to - from)
	case to < from:
		return -1, inside / (from - to), 1 / (from - to)
	}
	return 0, math.Inf(1), 0
}
