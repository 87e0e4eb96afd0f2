package mapfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/nav"
)

// Source is one reason for the terrain that a layer gave. Costs and the "#" and "~" of a text map have none.
type Source struct {
	Layer string
	// Reason is a phrase such as `rule 2`, `the layer's name`, `the property "solid"` or `collision shapes`.
	Reason  string
	Terrain Terrain // 0 for a rule that sets only classes
	// Tiles and Fences count what it painted, including any that was painted over.
	Tiles, Fences int
}

// String gives a line such as `26 wall from layer "Ground", by the property "solid"`.
func (s Source) String() string {
	var made []string
	if s.Tiles > 0 || s.Fences == 0 {
		made = append(made, fmt.Sprint(s.Tiles, " ", s.Terrain))
	}
	if s.Fences > 0 {
		made = append(made, fmt.Sprint(s.Fences, " fence"))
	}
	return fmt.Sprintf("%s from layer %q, by %s", strings.Join(made, " and "), s.Layer, s.Reason)
}

const oneWayAlong = "the fence of object %q in layer %q runs in the direction of its one_way, so it blocks both ways; name the direction that crosses it"

// credit gives an effect the source that counts what it paints.
func (p *plan) credit(layer string, e effect) effect {
	key := Source{Layer: layer, Reason: e.reason, Terrain: e.terrain}
	if e.reason == "" || !e.setsClasses && e.terrain == 0 {
		e.source = &p.unreported
		return e
	}
	if p.sourceOf[key] == nil {
		source := key
		p.sourceOf[key], p.sources = &source, append(p.sources, &source)
	}
	e.source = p.sourceOf[key]
	return e
}

func (p *plan) report(m *Map, rules []Rule) {
	for _, s := range p.sources {
		if s.Tiles+s.Fences > 0 {
			m.Sources = append(m.Sources, *s)
		}
	}
	m.Warnings = slices.Clone(p.warnings)
	warn := func(format string, args ...any) { m.Warnings = append(m.Warnings, fmt.Sprintf(format, args...)) }
	for i, r := range rules {
		picked := slices.ContainsFunc(m.Sources, func(s Source) bool { return s.Reason == ruleReason(i) })
		if r.setsClasses() && r.Terrain != Floor && !r.Optional && !picked {
			warn("rule %d, for %v, picks no tile; check its layer, values and property", i+1, r.Terrain)
		}
	}
	if p.usual {
		p.checkNames(m.Sources, warn)
	}
	if open, all := openTiles(m.Grid); open*50 < all {
		warn("%d of its %d tiles are open; check that no layer or property marks the floor as a wall", open, all)
	}
}

// checkNames warns where the usual names seem to have missed the walls.
func (p *plan) checkNames(sources []Source, warn func(string, ...any)) {
	gave, walled := map[string]bool{}, false
	for _, s := range sources {
		if s.Terrain == Wall || s.Terrain == Glass {
			gave[s.Layer], walled = true, true
		}
	}
	warned := false
	check := func(name string, of *layer) {
		bare := bareName(name)
		switch _, known := usualPath(name); {
		case gave[name]:
			return
		case p.layerMeaning(name, of) == meaning{Wall, layersName}:
			warn("the layer %q is named for walls, but gives none: it is empty, lies off the map, or its properties say otherwise", name)
		case of != nil && of.kind != intGrid && (bare == "fence" || bare == "fences") && slices.ContainsFunc(of.Cells, func(cell uint32) bool { return cell != 0 }):
			warn("the layer %q gives no fences; give its tiles collision shapes, or pick it with a rule for glass", name)
		case !known && (strings.Contains(bare, "colli") || strings.Contains(bare, "colis")):
			warn(`the layer %q gives no walls; if it should, name it "Collisions" or pick it with a rule`, name)
		default:
			return
		}
		gave[name], warned = true, true
	}
	for _, l := range p.layers {
		if l.kind != gridArt && l.kind != autoTiles {
			check(l.Name, l)
		}
	}
	for _, name := range p.groups {
		check(name, nil)
	}
	if !walled && !warned {
		warn("it has no walls; if it should, pick them with a rule among the layers: %s", quoted(p.layerNames()))
	}
}

// openTiles counts those that any class may enter, but stops once they are plainly enough.
func openTiles(g *nav.Grid) (open, all int) {
	width, height := g.Size()
	all = width * height
	for y := 0; y < height && open*50 < all; y++ {
		for x := range width {
			if g.Passable(nav.Tile{X: x, Y: y}) != 0 {
				open++
			}
		}
	}
	return open, all
}
