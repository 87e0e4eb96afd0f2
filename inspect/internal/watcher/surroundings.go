package watcher

import (
	"slices"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/zones"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/sensors/influence"
)

// Noise is a stimulus that is still being drawn.
type Noise struct {
	sensors.Stimulus
	made float64
}

// Age runs from 0 to 1 while the noise is shown.
func (n Noise) Age(now float64) float64 { return (now - n.made) / 0.8 }

func (t tool) Emitted(s sensors.Stimulus) {
	const most = 2048
	if s.Radius > 0 && len(t.noises) < most {
		t.noises = append(t.noises, Noise{s, t.ai.Now()})
	}
}

// expireNoises drops those that have faded, or that a rollback has put in the future.
func (w *Watcher) expireNoises() {
	now := w.ai.Now()
	w.noises = slices.DeleteFunc(w.noises, func(n Noise) bool { return n.Age(now) >= 1 || n.Age(now) < 0 })
}

// Noises returns the recent stimuli.
func (w *Watcher) Noises() []Noise { return w.noises }

// InfluenceMaps returns those that the AI keeps.
func (w *Watcher) InfluenceMaps() []*influence.Map { return w.access.Maps() }

// Zones returns a mover's zones. They come from a map of the watcher's own, so that looking changes nothing in the AI.
func (w *Watcher) Zones(m nav.Mover) []nav.Area {
	if w.zones == nil {
		w.zones = zones.New(w.ai.Grid())
	}
	return w.zones.AppendZones(nil, m)
}

// SenseName returns the name of one sense, as tree files write it.
func (w *Watcher) SenseName(s sensors.Sense) string { return w.access.SenseName(s) }

// Jobs returns those that the AI employs.
func (w *Watcher) Jobs() []any { return w.access.Jobs() }
