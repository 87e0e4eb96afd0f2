package systems

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/systems/internal/flight"
)

// Flying defines a way of flying with altitude, for [components.Agent.Movement]. Saved games know it by its name.
func (d *Definitions) Flying(name string, f components.Flight) components.Movement {
	m, err := flight.Define(d.v, name, f)
	d.note(err)
	return m
}

// Altitude returns how far a flier's underside is above the floor beneath it. It is 0 for any other agent.
func (ai *AI) Altitude(e Entity) float64 { return flight.Of(ai.t).Altitude(e) }

// SetAltitude puts a flier at an altitude at once. It stays there until its next order, and then flies from there.
// It returns false, and does nothing, if the agent is no flier or the altitude is not finite.
func (ai *AI) SetAltitude(e Entity, to float64) bool { return flight.Of(ai.t).SetAltitude(e, to) }

// FlyAt has a flier cruise at an altitude from now on, and climb or sink to that. Zero lands it. It returns as SetAltitude does.
func (ai *AI) FlyAt(e Entity, altitude float64) bool { return flight.Of(ai.t).FlyAt(e, altitude) }

// Altitude is [AI.Altitude] for the agent.
func (a *Actor) Altitude() float64 { return a.w.ProfileOf(a.w.Slot).Altitude }
