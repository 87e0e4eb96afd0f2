package watch

import (
	"fmt"
	"slices"
	"strings"
)

// Layers is a set of things to draw, combined with |.
type Layers uint32

// The layers, from the bottom up.
const (
	// Grid is the walls, the fences and the links.
	Grid Layers = 1 << iota
	// Zones is the grid's division into zones.
	Zones
	// Influence is the maps that were given to KeepInfluence.
	Influence
	// Flow is the flow field that the watched agent follows.
	Flow
	// Sight is the area that it can see.
	Sight
	// Routes is the rest of its path, and its claim.
	Routes
	// Formations is its squad's places.
	Formations
	// Memories is what it remembers.
	Memories
	// Queries is the points of its last query, from blue to yellow by score.
	Queries
	// Noises is every stimulus, as it spreads.
	Noises
	// Agents is every body, coloured by team.
	Agents
	// Everyone adds the sight, routes, formations and memories of the first 200 other agents in view.
	Everyone
	// Congestion is the ground that crowds are led round, in red: the tiles near bodies that stand or are held up.
	// It is drawn just above Influence.
	Congestion
)

var layerNames = [...]string{
	"grid", "zones", "influence", "flow", "sight", "routes", "formations", "memories", "queries", "noises", "agents", "everyone", "congestion",
}

// AllLayers is every layer that there is today.
const AllLayers Layers = 1<<len(layerNames) - 1

// ParseLayers reads names with commas between, as String writes them.
func ParseLayers(text string) (l Layers, err error) {
	for name := range strings.SplitSeq(text, ",") {
		name = strings.ToLower(strings.TrimSpace(name))
		if name == "" {
			continue
		}
		i := slices.Index(layerNames[:], name)
		if i < 0 {
			return 0, fmt.Errorf("there is no layer %q; the layers are %v", name, AllLayers)
		}
		l |= 1 << i
	}
	return l, nil
}

// String returns the names of the layers, with commas between.
func (l Layers) String() string {
	var names []string
	for i, name := range layerNames {
		if l>>i&1 != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}
