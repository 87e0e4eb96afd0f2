package mapfile

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// traits are what a thing's properties say by the usual names.
type traits struct {
	meaning
	named  bool // a property that is true gives the meaning
	rank   int  // of that property
	denied [Platform + 1]bool
	// unwalkable and sides are reasons, or empty if no property says so.
	unwalkable, sides       string
	noEntry, noExit, oneWay sides
	err                     error
}

// traitName reduces "IsSolid", "is_solid" and Grid Engine's "ge_collide" to their last words.
func traitName(name string) string {
	name = strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
	for _, prefix := range []string{"is", "has", "ge"} {
		name = strings.TrimPrefix(name, prefix)
	}
	return name
}

// readTraits puts a shape's properties before its tile's, and those before its layer's.
func readTraits(t thing) (says traits) {
	for _, p := range [...]properties{t.part, t.own, t.inherited} {
		if len(p) == 0 {
			continue
		}
		nearer := says
		for _, key := range slices.Sorted(maps.Keys(p)) {
			says.read(key, p[key], &nearer)
		}
	}
	// An empty "enter_from" shuts a tile, but beside an "exit_from" it has only been left blank.
	if says.noEntry == allSides && says.noExit != 0 && says.noExit != allSides {
		says.noEntry = 0
	}
	return says
}

// rank settles a thing that is said to be two terrains. A one-way platform or a ladder is often called solid as well.
func rank(terrain Terrain, name string) int {
	if name == "platform" || name == "platforms" {
		return 1
	}
	return [...]int{Water: 2, Pit: 3, Floor: 4, Wall: 5, Platform: 6, Ladder: 7}[terrain]
}

func (says *traits) read(key, value string, nearer *traits) {
	name, reason := traitName(key), func() string { return fmt.Sprintf("the property %q", key) }
	if says.readSides(name, value, nearer) {
		says.sides = reason()
		return
	}
	switch terrain, known := usualName(name); {
	case (name == "walkable" || name == "passable") && isTrue(value):
		says.denied[Wall] = says.denied[Wall] || nearer.unwalkable == ""
	case name == "walkable" || name == "passable":
		if !nearer.denied[Wall] {
			says.unwalkable = reason()
		}
	case !known:
	case !isTrue(value):
		says.denied[terrain] = true
	case !nearer.named && !nearer.denied[terrain] && (!says.named || rank(terrain, name) > says.rank):
		says.named, says.meaning, says.rank = true, meaning{terrain, reason()}, rank(terrain, name)
	}
}

// readSides reports whether a property closes some sides of a tile.
func (says *traits) readSides(name, value string, nearer *traits) bool {
	if nearer.sides != "" {
		return false
	}
	switch name {
	case "oneway":
		listed, ok := parseSides(value)
		if word := strings.ToLower(strings.TrimSpace(value)); !ok && isTrue(value) && !slices.Contains([]string{"true", "1", "yes", "on"}, word) {
			says.err = fmt.Errorf(`the property one_way is %q, which is neither true, false nor a side such as "down"`, shorten(value, 40))
		}
		says.oneWay |= listed
		return listed != 0
	case "enterfrom":
		listed, ok := parseSides(value)
		if ok {
			says.noEntry |= allSides &^ listed
		}
		return ok
	case "exitfrom":
		listed, _ := parseSides(value)
		if listed != 0 {
			says.noExit |= allSides &^ listed
		}
		return listed != 0
	}
	if side := oneWayNamed(name); side != 0 && isTrue(value) {
		says.oneWay |= side
		return true
	}
	for _, prefix := range []string{"collides", "collide", "collision", "blocked", "solid"} {
		if rest, found := strings.CutPrefix(name, prefix); found && sideNamed(rest) != 0 && isTrue(value) {
			says.noEntry, says.noExit = says.noEntry|sideNamed(rest), says.noExit|sideNamed(rest)
			return true
		}
	}
	return false
}

// oneWayNamed returns the direction of a name such as "onewaydown", or 0.
func oneWayNamed(name string) sides {
	if rest, found := strings.CutPrefix(name, "oneway"); found {
		return sideNamed(rest)
	}
	return 0
}
