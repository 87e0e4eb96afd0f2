package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav/mapfile"
)

// mapArguments are those of both commands that take a map.
type mapArguments struct {
	File         string `arg:"" name:"map" help:"A Tiled, LDtk, Moving AI or ASCII map."`
	PNG          string `placeholder:"OUT" help:"Draw it."`
	JSON         bool   `name:"json" help:"Print JSON."`
	cli.MapFlags `embed:"" group:"What the tiles mean"`
}

func (a *mapArguments) Validate() error {
	if cli.SamePath(a.File, a.PNG) {
		return errors.New("--png must not name the map")
	}
	return nil
}

func (a *mapArguments) read() (cli.MapFile, error) {
	if err := cli.CheckOutput(a.PNG); err != nil {
		return cli.MapFile{}, err
	}
	return cli.ReadMap(a.File, "")
}

func (a *mapArguments) title(f cli.MapFile) string {
	return strings.TrimSpace(filepath.Base(a.File) + " " + cmp.Or(a.Level, f.Levels()[0]))
}

type showMap struct {
	mapArguments `embed:""`
}

func (c *showMap) Run(to console) error {
	f, err := c.read()
	if err != nil {
		return err
	}
	// The layers are worth showing even if they make no grid, and are what a user needs to choose among them.
	m, err := f.Map(c.MapFlags, to.log)
	if errors.Is(err, mapfile.ErrOrientation) {
		fmt.Fprintln(to.log, err)
		err = nil
	}
	if !c.JSON {
		err = errors.Join(err, printMap(to.out, f, m, c.Level))
	} else if err == nil {
		err = printMapJSON(to.out, f.Layers(), m)
	}
	switch {
	case err != nil || c.PNG == "":
		return err
	case m == nil:
		return drawLayers(f.Layers()).save(c.PNG, c.title(f)+", in columns and rows")
	}
	p := drawMap(m)
	// Bare floor would be a blank picture. An LDtk layer is left out, since its cells may be of another size.
	if len(p.legend) == 0 && f.Levels()[0] == "" {
		p.layers(f.Layers())
	}
	p.objects(m.Objects)
	p.fences(m.Grid) // again, over the lines that made them
	return p.save(c.PNG, c.title(f))
}

func pairs(points []geom.Vec) [][2]float64 {
	out := make([][2]float64, len(points))
	for i, p := range points {
		out[i] = [2]float64{p.X, p.Y}
	}
	return out
}

func printMapJSON(w io.Writer, layers []mapfile.Layer, m *mapfile.Map) error {
	type layer struct {
		Level  string   `json:"level"`
		Name   string   `json:"name"`
		X      int      `json:"x"`
		Y      int      `json:"y"`
		Width  int      `json:"width"`
		Height int      `json:"height"`
		Cells  []uint32 `json:"cells"`
	}
	type object struct {
		ID         string            `json:"id"`
		Name       string            `json:"name"`
		Type       string            `json:"type"`
		Layer      string            `json:"layer"`
		X          float64           `json:"x"`
		Y          float64           `json:"y"`
		Width      float64           `json:"width"`
		Height     float64           `json:"height"`
		Angle      float64           `json:"angle,omitempty"`
		Points     [][2]float64      `json:"points,omitempty"`
		Closed     bool              `json:"closed,omitempty"`
		Properties map[string]string `json:"properties,omitempty"`
	}
	type source struct {
		Layer   string `json:"layer"`
		Reason  string `json:"reason"`
		Terrain string `json:"terrain"`
		Tiles   int    `json:"tiles"`
		Fences  int    `json:"fences"`
	}
	out := struct {
		Layers   []layer  `json:"layers"`
		Objects  []object `json:"objects,omitempty"`
		Sources  []source `json:"sources,omitempty"`
		Warnings []string `json:"warnings,omitempty"`
	}{Layers: []layer{}}
	m = cmp.Or(m, &mapfile.Map{})
	out.Warnings = m.Warnings
	for _, s := range m.Sources {
		out.Sources = append(out.Sources, source{s.Layer, s.Reason, s.Terrain.String(), s.Tiles, s.Fences})
	}
	for _, l := range layers {
		if l.Cells == nil {
			l.Cells = []uint32{}
		}
		out.Layers = append(out.Layers, layer(l))
	}
	for _, o := range m.Objects {
		out.Objects = append(out.Objects, object{
			o.ID, o.Name, o.Type, o.Layer, o.Position.X, o.Position.Y, o.Size.X, o.Size.Y, o.Angle, pairs(o.Points), o.Closed, o.Properties,
		})
	}
	return json.NewEncoder(w).Encode(out)
}

// printMap quotes what the file says, so that no name can steer the terminal or break the table.
func printMap(w io.Writer, f cli.MapFile, m *mapfile.Map, level string) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "layer\tsize\tfrom\tpainted\tvalues")
	for _, l := range f.Layers() {
		painted, values := tally(l.Cells)
		fmt.Fprintf(table, "%q\t%d×%d\t%d,%d\t%d\t%s\n", strings.TrimPrefix(l.Level+"/"+l.Name, "/"), l.Width, l.Height, l.X, l.Y, painted, values)
	}
	if m == nil {
		return table.Flush()
	}
	width, height := m.Grid.Size()
	name := "grid"
	level = cmp.Or(level, f.Levels()[0])
	if level != "" {
		name = fmt.Sprintf("grid of %q", level)
	}
	fmt.Fprintf(table, "\n%s: %d×%d from %d,%d; %s\n", name, width, height, m.First.X, m.First.Y, census(m.Grid))
	printSources(table, "  ", m)
	if len(m.Objects) > 0 {
		fmt.Fprintln(table, "\nobject\tname\tat\tpoints\tproperties")
	}
	for _, o := range m.Objects {
		var properties []string
		for _, key := range slices.Sorted(maps.Keys(o.Properties)) {
			properties = append(properties, fmt.Sprintf("%.40q", key+"="+o.Properties[key]))
		}
		fmt.Fprintf(table, "%q\t%q\t%.4g,%.4g\t%d\t%s\n", o.Type, o.Name, o.Position.X, o.Position.Y, len(o.Points), someOf(properties, 4))
	}
	return table.Flush()
}

// printSources says what made the terrain, a line for each layer and reason.
func printSources(w io.Writer, prefix string, m *mapfile.Map) {
	for _, s := range m.Sources {
		fmt.Fprintf(w, "%s%v\n", prefix, s)
	}
	if m.Project != "" {
		fmt.Fprintf(w, "%sthe defaults of classes are from %q\n", prefix, path.Base(m.Project))
	}
}

// tally counts the cells that are not empty, and lists their values.
func tally(cells []uint32) (painted int, _ string) {
	seen := map[uint32]bool{}
	for i, cell := range cells {
		if cell != 0 {
			painted++
			if i == 0 || cell != cells[i-1] {
				seen[cell] = true
			}
		}
	}
	var values []string
	for _, value := range slices.Sorted(maps.Keys(seen)) {
		values = append(values, fmt.Sprint(value))
	}
	return painted, someOf(values, 12)
}

func someOf(words []string, most int) string {
	if len(words) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(words[:most], " "), len(words)-most)
	}
	return cmp.Or(strings.Join(words, " "), "-")
}
