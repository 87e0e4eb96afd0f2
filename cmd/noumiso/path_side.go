package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/nav/platformer"
)

// jump is the highest ledge and the widest gap that a body can jump, in tiles.
type jump struct{ height, distance float64 }

// The limits of a jump, in tiles.
const leastJump, highestJump, longestJump = 0.25, 20, 24

func (j *jump) UnmarshalText(text []byte) error {
	first, second, _ := strings.Cut(string(text), ",")
	height, badHeight := strconv.ParseFloat(strings.TrimSpace(first), 64)
	distance, badDistance := strconv.ParseFloat(strings.TrimSpace(second), 64)
	switch {
	case errors.Join(badHeight, badDistance) != nil:
		return fmt.Errorf("%.40q is not a jump; write its height and its distance in tiles, as in 3,4", text)
	case !(height >= leastJump && height <= highestJump):
		return fmt.Errorf("the jump's height is %v; it must be %v to %v tiles", height, leastJump, highestJump)
	case !(distance >= leastJump && distance <= longestJump):
		return fmt.Errorf("the jump's distance is %v; it must be %v to %v tiles", distance, leastJump, longestJump)
	}
	*j = jump{height, distance}
	return nil
}

// body returns one that makes the jump, with the room to spare that the planner asks for.
// A long or a high jump is a slow one, so that a frame is a small part of it.
func (j jump) body(class nav.Class) nav.SideView {
	height, seconds := float64(1.02*j.height)+0.3, max(0.8, j.height/4, j.distance/6)
	return nav.SideView{
		JumpHeight: height, Gravity: 8 * height / (seconds * seconds), Speed: (float64(1.04*j.distance) + 0.1) / seconds,
		JumpCut: 0.7, ClimbSpeed: 4, Class: class,
	}
}

// moveColors are by the names of the moves.
var moveColors = map[string]uint32{"walk": 0xffc53d, "jump": 0x4cc9f0, "fall": 0xc099ff, "climb": 0x2fd4b5}

// overPit reports whether a tile is on the grid, and open all the way down.
func overPit(grid *nav.Grid, t nav.Tile, mover nav.Mover) bool {
	open, below := grid.Layer(nav.Mover{Class: mover.Class}), t
	for grid.Contains(below) && open.Open(below) {
		below.Y++
	}
	return below != t && !grid.Contains(below)
}

func (c *findPath) runSideView(to console, m *mapfile.Map, began time.Time, title string) error {
	level, err := platformer.New(m.Grid, c.Jump.body(c.mover().Class))
	if err != nil {
		return fmt.Errorf("--jump makes no sense for a body: %w", err)
	}
	report := &pathReport{out: to.out, algorithm: "side view", setup: time.Since(began)}
	shift := func(t nav.Tile, sign int) nav.Tile { return nav.Tile{X: t.X + sign*m.First.X, Y: t.Y + sign*m.First.Y} }
	a := answer{Query: cli.Query{From: nav.Tile(*c.From), To: nav.Tile(*c.To)}, moves: []string{}}
	from, goal := m.Grid.Center(shift(a.From, -1)), m.Grid.Center(shift(a.To, -1))

	began = time.Now()
	legs, status := level.Path(from, goal)
	a.took, a.status = time.Since(began), status
	if rest, _ := level.Rest(goal); status != nav.BadStart && math.Abs(rest.Y-goal.Y) > 0.5 {
		a.status, legs = nav.BadGoal, nil // in mid-air
	}
	a.pit = status == nav.BadStart && overPit(m.Grid, shift(a.From, -1), c.mover())
	if a.status == nav.Found {
		a.points = append(a.points, a.From)
		if rest, _ := level.Rest(from); rest.Y-from.Y > 0.5 {
			legs = append([]platformer.Leg{{Move: "fall", To: m.Grid.TileAt(rest), Trace: []geom.Vec{from, rest}}}, legs...)
		}
	}
	for i := range legs {
		l := &legs[i]
		if l.Move == "drop" {
			l.Move = "fall"
		}
		a.points, a.moves = append(a.points, shift(l.To, 1)), append(a.moves, l.Move)
		for k := 1; k < len(l.Trace); k++ {
			a.length += l.Trace[k].Dist(l.Trace[k-1])
		}
	}

	if c.JSON {
		err = report.printJSON(a)
	} else {
		fmt.Fprintln(to.out, a)
		for i, move := range a.moves {
			fmt.Fprintf(to.out, "%-5s from %d,%d to %d,%d\n", move, a.points[i].X, a.points[i].Y, a.points[i+1].X, a.points[i+1].Y)
		}
		report.printTimes(a.took, "")
	}
	if err != nil || c.PNG == "" {
		return err
	}
	drawing := &pathPicture{drawMap(m), m, true}
	for _, l := range legs {
		drawing.stroke(l.Trace, true, drawing.use(draw.LegendEntry{Label: l.Move, Color: rgb(moveColors[l.Move])}))
	}
	drawing.add(answer{Query: a.Query})
	return drawing.save(c.PNG, fmt.Sprintf("%s, jump %v,%v: %s", title, c.Jump.height, c.Jump.distance, a))
}
