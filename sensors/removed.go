package sensors

import (
	"math"

	"github.com/noumiso/noumiso/internal/hidden"
)

// LoseRemoved has a viewer lose sight of the agents that have left the scene, without a look. If its focus was one of
// them, it turns to the nearest of those that remain in view.
func (s *scannerMachinery) LoseRemoved(viewer Entity, m *Memory) {
	var nearest Entity
	least := math.Inf(1)
	for i := 0; i < int(m.inView); {
		records := hidden.Of(m).InView()
		r := &records[i]
		if !s.scene.has(r.Who) {
			r.focused = false
			(*Scanner)(s).lose(m, r)
			*r, records[m.inView] = records[m.inView], *r
			continue
		}
		if gap := r.Position.Sub(s.scene.places[viewer.Slot()]).LenSq(); gap < least {
			nearest, least = r.Who, gap
		}
		i++
	}
	m.offerFocus(nearest)
}
