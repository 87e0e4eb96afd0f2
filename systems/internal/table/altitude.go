package table

import "github.com/noumiso/noumiso/internal/hidden"

// ProvideForAltitude adds the column that Lift writes. No worker may call it.
func (b *Bodies) ProvideForAltitude() {
	if b.Profile == nil {
		Fit(&b.Profile, len(b.Position))
		b.showScene()
	}
}

// Lift says how far a flier is above the floor.
func (b *Bodies) Lift(slot int, altitude float64) {
	if b.Profile == nil || b.Profile[slot].Altitude == altitude {
		return
	}
	was := b.aloft(slot)
	b.Profile[slot].Altitude = altitude
	if b.aloft(slot) != was && hidden.Of(b.Agent(slot)).Resolved() {
		b.measure(slot)
	}
}

// aloft reports whether an agent is so high that walkers pass beneath it. For them it then has no body.
func (b *Bodies) aloft(slot int) bool {
	return b.Profile != nil && b.Profile[slot].Altitude >= b.t.Tile
}
