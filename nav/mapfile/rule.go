package mapfile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/nav"
)

// Terrain says who may enter a tile, and whether it blocks sight. The zero value changes neither.
type Terrain uint8

// The terrains.
const (
	Floor    Terrain = iota + 1 // open to every class and to sight, as a tile is that no rule picks
	Wall                        // closed to every class and to sight
	Water                       // open to Swimming, Flying and sight
	Pit                         // open to Flying and sight
	Glass                       // open only to sight
	Bush                        // closed to sight, and leaves movement as it is
	Ladder                      // open as Floor is, and climbed in a side view
	Platform                    // open as Floor is, and stood on from above in a side view
)

// String returns the terrain's name in lower case.
func (t Terrain) String() string {
	names := [...]string{"unnamed terrain", "floor", "wall", "water", "pit", "glass", "bush", "ladder", "platform"}
	if int(t) >= len(names) {
		return names[0]
	}
	return names[t]
}

// Rule picks tiles, and gives them a meaning. It picks those that pass all of Layer, Values and Property, and changes
// only what it sets. A rule without Values that has a Layer or a Property also picks the tiles under such objects.
type Rule struct {
	// Layer is a layer's name, with or without its groups, or a group's, in any letter case. Empty means every layer.
	Layer string
	// Values are cells, as in [Layer]. With none, it picks all cells but 0.
	// In an LDtk Tiles or auto layer, which Layer must name, they are tile ids.
	// In a text map they are characters, such as '.' or 'm', and 0 to 9 stand for the digits.
	Values []int
	// Property is a property that is true, as in "solid", or that has a value, as in "ground=mud". It may be a tile's,
	// an object's, or that of their tileset or layer. The class of a tile or an object and the name of an IntGrid value
	// are the property "class". A tile with collision shapes has "hitbox".
	Property string
	// Optional lets the map lack the Layer or the Property, which is otherwise an error.
	Optional bool

	Terrain Terrain
	// Classes, unless it is empty, are those that may enter, whatever the Terrain says.
	Classes nav.Classes
	// Cost, unless it is 0, is what it costs to cross the tile: 1 to [nav.MaxTileCost].
	Cost float64
	// CostProperty names a property that holds the cost. A tile without it has Cost.
	CostProperty string
	// CostFor are the classes that pay the cost. Empty means Walking and Swimming.
	CostFor nav.Classes
}

func (r *Rule) check(layers int) error {
	switch {
	case r.Terrain > Platform:
		return fmt.Errorf("there is no Terrain %d", r.Terrain)
	case r.Cost != 0 && !validCost(r.Cost):
		return fmt.Errorf("the cost is %v; it must be 1 to %d", r.Cost, nav.MaxTileCost)
	case r.Terrain == 0 && r.Classes == 0 && r.Cost == 0 && r.CostProperty == "":
		return errors.New("it changes nothing; set its Terrain, Classes, Cost or CostProperty")
	case slices.ContainsFunc(r.Values, func(v int) bool { return int64(v) != int64(uint32(v)) }):
		return errors.New("a value is outside 0 to 4294967295")
	case slices.Contains(r.Values, 0) && r.Layer == "" && layers > 1:
		return errors.New("it picks empty cells, so it must name a layer")
	}
	return nil
}

func (r Rule) setsClasses() bool { return r.Classes != 0 || r.Terrain != 0 && r.Terrain < Bush }

// clearsAll reports whether it only says that a map is open ground.
func (r *Rule) clearsAll() bool {
	return r.Terrain == Floor && r.Classes == 0 && r.Layer == "" && r.Property == "" && len(r.Values) == 0
}

func ruleReason(index int) string { return "rule " + strconv.Itoa(index+1) }

func validCost(cost float64) bool { return cost >= 1 && cost <= nav.MaxTileCost }

// picksTiles keeps a rule for IntGrid values away from the tiles that LDtk only draws.
func (r *Rule) picksTiles(of *layer) bool {
	switch {
	case of == nil || !of.kind.placed():
		return true
	case len(r.Values) == 0 && (r.Property != "" || r.CostProperty != "" && r.Cost == 0 && r.Terrain == 0 && r.Classes == 0):
		return true
	}
	return r.Layer != "" && of.kind != gridArt
}

func (r *Rule) picksLayer(path string) bool {
	path, name := "/"+strings.ToLower(path)+"/", "/"+keyword(r.Layer)+"/"
	return r.Layer == "" || strings.Contains(path, name)
}

// propertyName returns the part of Property before any "=".
func (r *Rule) propertyName() string {
	name, _, _ := strings.Cut(r.Property, "=")
	return strings.TrimSpace(name)
}

func (r *Rule) picks(t thing) bool {
	if r.Property == "" {
		return true
	}
	got, found := t.property(r.propertyName())
	if _, want, valued := strings.Cut(r.Property, "="); valued {
		return found && strings.EqualFold(strings.TrimSpace(got), strings.TrimSpace(want))
	}
	return found && isTrue(got)
}

// effect returns what the rule does to a thing in a layer that it picks.
func (r *Rule) effect(t thing) (e effect, _ error) {
	if !r.picks(t) {
		return e, nil
	}
	e = r.Terrain.effect()
	if r.Classes != 0 {
		e.setsClasses, e.classes = true, r.Classes
	}
	if e.bars() {
		e.oneWay = readTraits(t).oneWay
	}
	e.cost, e.costFor = r.Cost, r.CostFor
	if text, _ := t.property(r.CostProperty); r.CostProperty != "" && text != "" {
		cost, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil || !validCost(cost) {
			return e, fmt.Errorf("its property %q is %q, but a cost is a number from 1 to %d", r.CostProperty, shorten(text, 40), nav.MaxTileCost)
		}
		e.cost = cost
	}
	return e, nil
}

// thing is a kind of tile, or an object, as a rule sees it.
type thing struct {
	class          string // of an object; a tile has it among its own
	own, inherited properties
	part           properties // of one of its collision shapes
	object         bool
	marker         bool // an object that is only a point or a text
	value          bool // of an IntGrid
}

func (t thing) property(name string) (string, bool) {
	if t.class != "" && strings.EqualFold(name, classProperty) {
		return t.class, true
	}
	for _, p := range [...]properties{t.part, t.own} {
		if value, found := lookUp(p, name); found {
			return value, true
		}
	}
	return lookUp(t.inherited, name)
}
