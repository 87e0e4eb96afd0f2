package savetest

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
)

// teams are all that the games use.
var teams = []uint8{0, 1, 2, 3, 255}

// Describe returns sorted lines of the lasting state that the public API shows. It leaves out work in progress: paths,
// fields, queues, searches, and the orders and places that a squad or a ring hands out. Agents without a name are
// given as digests, 64 to a line.
func (g *Game) Describe() []string {
	lines := append(g.journalLines(), g.describeMap()...)
	lines = append(lines, g.describeBoards()...)
	lines = append(lines,
		fmt.Sprintf("clock: frame %d, %v s", g.AI.Frame(), g.AI.Now()),
		"counters: "+g.text(g.AI.Counters()))
	for _, a := range teams {
		for _, b := range teams {
			if r := g.AI.Relations().Of(a, b); a == b && r != sensors.Friendly || a != b && r != sensors.Hostile {
				lines = append(lines, fmt.Sprintf("relation of %d to %d: %s", a, b, g.text(r)))
			}
		}
	}
	for _, describe := range g.kept {
		lines = append(lines, describe())
	}
	for _, e := range g.cast {
		if !g.AI.Agents().Alive(e.who) {
			lines = append(lines, e.text+" is gone")
		}
	}
	var extras []noumiso.Entity
	for e := range g.AI.Agents().All() {
		if g.cast.name(e) == "" {
			extras = append(extras, e)
		} else {
			lines = append(lines, g.describeAgent(e)...)
		}
	}
	for group := range slices.Chunk(extras, 64) {
		var all []string
		for _, e := range group {
			all = append(all, g.describeAgent(e)...)
		}
		lines = append(lines, fmt.Sprintf("extras from %s: %s", g.name(group[0]), digest(all)))
	}
	slices.Sort(lines)
	return lines
}

func (g *Game) describeBoards() (lines []string) {
	if text := g.keysText(g.AI.WorldBoard()); text != "" {
		lines = append(lines, "board of the world: "+text)
	}
	for _, team := range teams {
		if text := g.keysText(g.AI.TeamBoard(team)); text != "" {
			lines = append(lines, fmt.Sprintf("board of team %d: %s", team, text))
		}
	}
	return lines
}

func (g *Game) describeMap() (lines []string) {
	grid, aspects := g.AI.Grid(), map[string][]string{}
	width, height := grid.Size()
	for t := range area(0, 0, width-1, height-1) {
		add := func(aspect string, unusual bool, a, b float64) {
			if unusual {
				aspects[aspect] = append(aspects[aspect], fmt.Sprint(t.X, t.Y, a, b))
			}
		}
		floor, obstacle := grid.Heights(t)
		add("heights", floor != 0 || obstacle != 0, floor, obstacle)
		add("opaque tiles", grid.Opaque(t), 0, 0)
		for class := range nav.Class(8) {
			add("walls", !grid.Passable(t).Has(class), float64(class), 0)
			add("costs", grid.Cost(t, class) != 1, float64(class), grid.Cost(t, class))
		}
	}
	for aspect, tiles := range aspects {
		lines = append(lines, fmt.Sprintf("map %s: %s", aspect, digest(tiles)))
	}
	for id, link := range grid.Links() {
		lines = append(lines, fmt.Sprintf("map link %s: %s", g.text(id), g.text(link)))
	}
	for _, t := range g.held {
		lines = append(lines, fmt.Sprintf("map holds %s: %v", g.text(t), grid.Held(t)))
	}
	return append(lines, fmt.Sprintf("map: %dx%d in %s, four-way %v", width, height, g.text(grid.Bounds()), grid.Layout().FourWay))
}
