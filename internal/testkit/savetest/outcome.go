package savetest

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso"
)

// Outcome returns sorted lines of what has come of the game, for its Final frame. They depend on neither exact timing,
// exact paths nor random draws.
func (g *Game) Outcome() []string {
	lines := append(g.journalLines(), fmt.Sprint("agents: ", g.AI.Agents().Len()))
	if g.outcome != nil {
		lines = append(lines, g.outcome(g)...)
	}
	slices.Sort(lines)
	return lines
}

// near tells whether an agent is within so many tiles of a point.
func (g *Game) near(name string, at noumiso.Vec, tiles float64) string {
	return fmt.Sprintf("%s is near %s: %v", name, g.text(at), g.position(name).Dist(at) <= tiles*g.AI.Grid().TileSize())
}

// values tells what some of an agent's keys read as.
func (g *Game) values(who string, names ...string) string {
	line := who + " has"
	for _, slot := range g.keys {
		if slices.Contains(names, slot.Name()) {
			line += " " + slot.Name() + "=" + g.text(g.value(slot, g.get(who).Blackboard))
		}
	}
	return line
}
