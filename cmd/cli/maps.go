package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

// MapFlags say, on a command line, what a map's tiles mean.
type MapFlags struct {
	Level     string  `placeholder:"NAME" help:"The LDtk level; the first unless set."`
	Walls     []Tiles `sep:"none" placeholder:"TILES" help:"Walls. TILES is LAYER, LAYER=1,2 or @PROPERTY[=VALUE]. These flags may be repeated."`
	Water     []Tiles `sep:"none" placeholder:"TILES" help:"Water, which only swimmers and fliers cross."`
	Floor     []Tiles `sep:"none" placeholder:"TILES" help:"Floor, even where --walls or --water says otherwise."`
	Ladders   []Tiles `sep:"none" placeholder:"TILES" help:"Ladders, in a side view."`
	Platforms []Tiles `sep:"none" placeholder:"TILES" help:"One-way platforms, in a side view."`
	Opaque    []Tiles `sep:"none" placeholder:"TILES" help:"Tiles that block sight alone."`
	Cost      []Cost  `sep:"none" placeholder:"TILES:COST" help:"Tiles that cost more than 1. COST is a number, or a property that holds one."`
	Markers   string  `placeholder:"CHARACTERS" help:"Characters of an ASCII grid that are objects."`
}

// Tiles is the part of a rule that picks tiles, written LAYER=VALUES@PROPERTY with any part left out.
type Tiles struct{ rule mapfile.Rule }

// UnmarshalText is called by kong.
func (t *Tiles) UnmarshalText(text []byte) error {
	rest, property, _ := strings.Cut(string(text), "@")
	layer, values, valued := strings.Cut(rest, "=")
	t.rule = mapfile.Rule{Layer: layer, Property: property}
	if !valued {
		return nil
	}
	for word := range strings.SplitSeq(values, ",") {
		word = strings.TrimSpace(word)
		if value, err := strconv.ParseUint(word, 10, 31); err == nil {
			t.rule.Values = append(t.rule.Values, int(value))
		} else if characters := []rune(word); len(characters) == 1 {
			t.rule.Values = append(t.rule.Values, int(characters[0]))
		} else {
			return fmt.Errorf("the value %q is neither a whole number nor one character; for a value with a name, write %s@class=NAME", word, layer)
		}
	}
	return nil
}

// Cost is a rule that sets a cost, written TILES:COST.
type Cost struct{ tiles Tiles }

// UnmarshalText is called by kong.
func (c *Cost) UnmarshalText(text []byte) error {
	at := strings.LastIndexByte(string(text), ':')
	if at < 0 || at == len(text)-1 {
		return fmt.Errorf("%q has no cost; write it as in Mud:3", text)
	}
	err, word := c.tiles.UnmarshalText(text[:at]), string(text[at+1:])
	cost, notNumber := strconv.ParseFloat(word, 64)
	switch {
	case notNumber != nil:
		c.tiles.rule.CostProperty = word
	case cost >= 1 && cost <= nav.MaxTileCost:
		c.tiles.rule.Cost = cost
	default:
		return fmt.Errorf("the cost is %s; it must be 1 to %d", word, nav.MaxTileCost)
	}
	return err
}

func (f MapFlags) rules() (rules []mapfile.Rule) {
	add := func(all []Tiles, terrain mapfile.Terrain) {
		for _, t := range all {
			t.rule.Terrain = terrain
			rules = append(rules, t.rule)
		}
	}
	add(f.Water, mapfile.Water)
	add(f.Walls, mapfile.Wall)
	add(f.Floor, mapfile.Floor)
	add(f.Ladders, mapfile.Ladder)
	add(f.Platforms, mapfile.Platform)
	add(f.Opaque, mapfile.Bush)
	for _, c := range f.Cost {
		rules = append(rules, c.tiles.rule)
	}
	return rules
}

// Given reports whether any of the flags is set.
func (f MapFlags) Given() bool { return f.Level != "" || f.Markers != "" || len(f.rules()) > 0 }

// MapFile is a map whose errors name it as the user did.
type MapFile struct {
	*mapfile.File
	typed, name string
}

// ReadMap reads a map. Without a root, its tilesets and levels may be anywhere on its drive.
func ReadMap(file, root string) (MapFile, error) {
	if whole, err := filepath.Abs(file); err == nil && root == "" {
		root = filepath.VolumeName(whole) + string(filepath.Separator)
	}
	in, err := Open(file, root)
	if err != nil {
		return MapFile{}, err
	}
	m := MapFile{typed: file, name: in.Name}
	m.File, err = mapfile.Read(in, in.Name)
	return m, m.rename(err)
}

// renamed is an error with other words.
type renamed struct {
	error
	text string
}

func (r renamed) Error() string { return r.text }
func (r renamed) Unwrap() error { return r.error }

func (m MapFile) rename(err error) error {
	var failure *fs.PathError
	switch {
	case err == nil:
		return nil
	case errors.As(err, &failure):
		return fmt.Errorf("%s: %w", m.typed, failure.Err)
	}
	return renamed{err, m.typed + strings.TrimPrefix(widen(err.Error()), m.name)}
}

// Map makes a level, in tiles, and writes its warnings to log. If nothing marks its walls, it says so and takes it as open ground.
func (m MapFile) Map(f MapFlags, log io.Writer) (*mapfile.Map, error) {
	o := mapfile.Options{Layout: nav.Layout{TileSize: 1}, Level: f.Level, Rules: f.rules(), Markers: f.Markers}
	made, err := m.File.Map(o)
	if errors.Is(err, mapfile.ErrNoWalls) {
		fmt.Fprintf(log, "%v\n%s: note: taking it all as floor; to choose, give --walls LAYER, --walls LAYER=1,2 or --walls @PROPERTY\n",
			m.rename(err), m.typed)
		o.Rules = slices.Insert(o.Rules, 0, mapfile.Rule{Terrain: mapfile.Floor})
		made, err = m.File.Map(o)
	}
	if err == nil {
		for _, warning := range made.Warnings {
			fmt.Fprintf(log, "%s: warning: %s\n", m.Label(f.Level), warning)
		}
	}
	return made, m.rename(err)
}

// Label starts a message about a level, which is the first if it is not named.
func (m MapFile) Label(level string) string {
	level = cmp.Or(level, m.Levels()[0])
	if level != "" {
		return fmt.Sprintf("%s: level %q", m.typed, level)
	}
	return m.typed
}

// Load is [ReadMap] followed by [MapFile.Map].
func (f MapFlags) Load(file string, log io.Writer) (*mapfile.Map, error) {
	m, err := ReadMap(file, "")
	if err != nil {
		return nil, err
	}
	return m.Map(f, log)
}
