package table

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/sensors"
)

// smallCrowd is the most slots for which a warp has the index built again.
const smallCrowd = 2048

// Warp puts an agent somewhere else, at rest.
//
// In a large crowd someone warps in nearly every frame, so the index is not built again. The agent stands for the rest of
// that frame instead. One that is being dragged along by short warps never stands for two in a row.
func (b *Bodies) Warp(slot int, to geom.Vec) {
	const dragged = 4 // tiles
	f := &b.t.Flags[slot]
	if to.Dist(b.Position[slot]) > dragged*b.t.Tile {
		*f &^= WasWarped
	}
	b.Position[slot], b.Moved = to, true
	b.Stirred.Store(true)
	b.SetVelocity(slot, geom.Vec{})
	b.Motion[slot].Forget()
	*f |= Warped
	if len(b.Position) <= smallCrowd || *f&WasWarped != 0 {
		b.stale.Store(true)
	}
}

// Outdate has the next Survey build the index again. Workers may call it.
func (b *Bodies) Outdate() {
	if !b.stale.Load() {
		b.stale.Store(true)
	}
	if !b.Stirred.Load() {
		b.Stirred.Store(true)
	}
}

// Shifted is Outdate for the steps of steppers, whose tiles are known.
func (b *Bodies) Shifted() {
	b.Moved = true
	if !b.stale.Load() {
		b.stale.Store(true)
	}
}

// Survey brings the index up to date: once in a frame, unless the game places agents in its course. A system calls it
// before its workers search.
func (b *Bodies) Survey() {
	t := b.t
	middles := b.findMiddles()
	b.showScene()
	if b.stale.Load() || !t.Open {
		hidden.Of(&b.Scene).Measure()
		b.Index.Build(spatial.On(t.Grid, middles, b.Size, b.Team), t.Pool)
		b.stale.Store(false)
	}
}

// SurveyForTrees readies what the game's trees read of their neighbours. The radii are copied, since a node may change
// its agent's while another worker reads it.
func (b *Bodies) SurveyForTrees() {
	v := b.t.Vocabulary
	if v.Flocks || v.Shoots {
		b.Survey()
	}
	if !v.Shoots {
		return
	}
	Fit(&b.radii, len(b.Motion))
	var widest float32
	for slot := range b.radii {
		b.radii[slot] = b.Motion[slot].Radius
		if b.radii[slot] > widest {
			widest = b.radii[slot]
		}
	}
	b.Widest = float64(float64(widest) * b.t.Tile)
}

// SurveyedRadius returns an agent's radius as of SurveyForTrees, in the game's units.
func (b *Bodies) SurveyedRadius(slot int) float64 {
	if slot >= len(b.radii) {
		return 0
	}
	return float64(float64(b.radii[slot]) * b.t.Tile)
}

// showScene points the scene at the columns, which move when they grow.
func (b *Bodies) showScene() {
	t := b.t
	bodies := sensors.Bodies{Who: t.IDs, Position: b.Position, Velocity: b.Velocity, Team: b.Team, Profile: b.Profile, Middle: b.middles}
	b.Scene.Update(t.Map, bodies, t.Seconds)
}

// Misplaced reports whether the index has an agent that has warped somewhere else than where it is.
func (b *Bodies) Misplaced(slot int) bool {
	return b.t.Flags[slot]&(Warped|WasWarped) == Warped && len(b.Position) > smallCrowd
}
