package senses

import (
	"errors"

	"github.com/noumiso/noumiso/components"
)

var (
	errBlind        = errors.New("an agent's Sensors have a key for what it sees, but it is blind: set Sight.Range")
	errDeaf         = errors.New("an agent's Sensors have a HeardAt key, but it is deaf: set Hearing.Range")
	errShortSighted = errors.New("an agent can hardly see past its own body: Sight.Range is in the game's units, so multiply it by the tile size")
)

// warnOfUnusable reports settings with which an agent will never sense what they ask for.
func (s *System) warnOfUnusable(slot int, settings *components.Sensors) {
	radius, _ := s.Bulk(slot)
	switch sight := settings.Sight.Range; {
	case sight > 0:
		if sight < min(s.Tile, 3*radius) {
			s.Warn(errShortSighted)
		}
	case !settings.Seen.IsZero() || !settings.SeenAt.IsZero() || !settings.Awareness.IsZero() || !settings.GlimpsedAt.IsZero():
		s.Warn(errBlind)
	}
	if !(settings.Hearing.Range > 0) && !settings.HeardAt.IsZero() {
		s.Warn(errDeaf)
	}
}
