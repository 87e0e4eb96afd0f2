package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

type findPath struct {
	mapArguments `embed:""`

	From   *place        `placeholder:"X,Y" help:"The start, as a column and a row of the map."`
	To     *place        `placeholder:"X,Y" help:"The goal."`
	Scen   string        `placeholder:"FILE" help:"A Moving AI scenario, whose queries take the place of --from and --to."`
	Algo   cli.Algorithm `default:"auto" enum:"auto,astar,jps,zones,quadtree" help:"The search: ${enum}. auto is the fastest exact one."`
	Class  string        `default:"walking" enum:"walking,swimming,flying" help:"How the mover moves: ${enum}."`
	Radius float64       `placeholder:"TILES" help:"The mover's radius. It fits a gap of twice that, rounded up."`

	SideView bool  `help:"Find a way for a body of one tile under gravity. The ends are the tiles that it stands in."`
	Jump     *jump `placeholder:"HEIGHT,DISTANCE" help:"With --side-view, the highest ledge and the widest gap that it can jump, in tiles."`
}

// place is a tile, written X,Y.
type place nav.Tile

func (p *place) UnmarshalText(text []byte) error {
	x, y, _ := strings.Cut(string(text), ",")
	column, errX := strconv.ParseInt(strings.TrimSpace(x), 10, 32)
	row, errY := strconv.ParseInt(strings.TrimSpace(y), 10, 32)
	if errX != nil || errY != nil {
		return fmt.Errorf("%.40q is not a tile; write two whole numbers, as in 3,12", text)
	}
	p.X, p.Y = int(column), int(row)
	return nil
}

func (c *findPath) Validate() error {
	switch {
	case c.SideView != (c.Jump != nil):
		return errors.New("--side-view and --jump HEIGHT,DISTANCE need each other")
	case c.SideView && (c.Scen != "" || c.Radius != 0 || c.Algo != "auto"):
		return errors.New("--side-view takes no --scen, --radius or --algo")
	case c.Scen != "" && (c.From != nil || c.To != nil):
		return errors.New("--scen has its own starts and goals, so takes no --from or --to")
	case c.Scen == "" && (c.From == nil || c.To == nil):
		return errors.New("give both --from and --to, or --scen")
	case !(c.Radius >= 0 && c.Radius <= nav.MaxRadius):
		return fmt.Errorf("--radius must be 0 to %d", nav.MaxRadius)
	case cli.SamePath(c.Scen, c.PNG):
		return errors.New("--png must not name the scenario")
	}
	return c.mapArguments.Validate()
}

func (c *findPath) mover() nav.Mover {
	classes := map[string]nav.Class{"walking": nav.Walking, "swimming": nav.Swimming, "flying": nav.Flying}
	return nav.Mover{Class: classes[c.Class], Radius: c.Radius}
}

// answer is the result of a query. Its tiles are the file's, which differ from the grid's on an infinite map.
type answer struct {
	cli.Query
	status nav.Status
	length float64
	points []nav.Tile
	offset float64  // of the path from the centres of its points, in tiles
	moves  []string // in side view, one for each pair of points
	pit    bool     // in side view, the start is over one
	took   time.Duration
}

func (c *findPath) Run(to console) error {
	file, err := c.read()
	if err != nil {
		return err
	}
	began := time.Now()
	m, err := file.Map(c.MapFlags, to.log)
	if err != nil {
		return err
	}
	if c.SideView {
		return c.runSideView(to, m, began, c.title(file))
	}
	finder := cli.NewFinder(c.Algo, m.Grid, c.mover())
	if c.Scen != "" {
		finder.Preprocess()
	}
	setup := time.Since(began)
	queries, err := c.queries(m.Grid)
	if err != nil {
		return err
	}
	layer := m.Grid.Layer(c.mover())
	if !c.Algo.WeighsCosts() && !layer.Uniform() {
		fmt.Fprintf(to.log, "%s: note: %s ignores the costs of tiles; auto and astar heed them\n", c.File, c.Algo)
	}

	report := &pathReport{out: to.out, algorithm: c.Algo, setup: setup}
	var drawing *pathPicture
	if c.PNG != "" {
		drawing = &pathPicture{drawMap(m), m, len(queries) == 1}
	}
	progress := cli.NewProgress(to.log, "query", len(queries))
	for i, q := range queries {
		a := ask(finder, m, layer, q)
		switch {
		case c.JSON:
			err = report.printJSON(a)
		case c.Scen == "":
			report.printPath(a)
		}
		if err != nil {
			return err
		}
		report.count(a)
		if drawing != nil {
			drawing.add(a)
		}
		progress.Show(i + 1)
	}
	progress.End()
	if !c.JSON && c.Scen != "" {
		report.printTotals()
	}
	if drawing == nil {
		return nil
	}
	return drawing.save(c.PNG, fmt.Sprintf("%s, %s: %s", c.title(file), c.Algo, report.caption()))
}

func (c *findPath) queries(g *nav.Grid) ([]cli.Query, error) {
	if c.Scen == "" {
		return []cli.Query{{From: nav.Tile(*c.From), To: nav.Tile(*c.To)}}, nil
	}
	width, height := g.Size()
	return cli.ReadScenario(c.Scen, width, height)
}

func ask(finder *cli.Finder, m *mapfile.Map, layer *nav.Layer, q cli.Query) answer {
	shift := func(t nav.Tile, sign int) nav.Tile { return nav.Tile{X: t.X + sign*m.First.X, Y: t.Y + sign*m.First.Y} }
	standing := func(t nav.Tile) nav.Tile { return layer.TileAt(m.Grid.Center(shift(t, -1))) }
	from, to := standing(q.From), standing(q.To)
	began := time.Now()
	points := finder.Find(from, to)
	took := time.Since(began)
	for i, t := range points {
		points[i] = shift(t, 1)
	}
	return answer{q, finder.Status(), finder.Length(), points, layer.Offset(), nil, false, took}
}
