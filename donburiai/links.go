package donburiai

import (
	"github.com/yohamta/donburi"

	"github.com/noumiso/noumiso/nav"
)

// Crossing returns an entry's use of a link, or false if it is neither on one nor in its queue.
func (p *Plugin) Crossing(entry *donburi.Entry) (nav.Crossing, bool) {
	return p.ai.Crossing(p.Entity(entry))
}

// FinishCrossing is AI.FinishCrossing for an entry.
func (p *Plugin) FinishCrossing(entry *donburi.Entry) bool {
	return p.ai.FinishCrossing(p.Entity(entry))
}

// FailCrossing is AI.FailCrossing for an entry.
func (p *Plugin) FailCrossing(entry *donburi.Entry) bool { return p.ai.FailCrossing(p.Entity(entry)) }
