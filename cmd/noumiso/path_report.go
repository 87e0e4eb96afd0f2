package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"time"

	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/nav"
)

// pathReport prints answers, and keeps their totals.
type pathReport struct {
	out       io.Writer
	algorithm cli.Algorithm
	setup     time.Duration

	last                  answer
	asked, found, matched int
	took                  time.Duration
	// ratios is the sum of length over published length, for the rated paths that have one.
	ratios float64
	rated  int
}

func (r *pathReport) count(a answer) {
	r.last, r.asked, r.took = a, r.asked+1, r.took+a.took
	if a.status != nav.Found {
		return
	}
	r.found++
	if math.Abs(a.length-a.Optimal) <= cli.Tolerance {
		r.matched++
	}
	if a.Optimal > 0 {
		r.ratios, r.rated = r.ratios+a.length/a.Optimal, r.rated+1
	}
}

func (r *pathReport) printJSON(a answer) error {
	line := struct {
		Found   bool     `json:"found"`
		Length  float64  `json:"length"`
		Points  [][2]int `json:"points"`
		Moves   []string `json:"moves,omitzero"`
		Offset  float64  `json:"offset,omitempty"`
		NS      int64    `json:"ns"`
		SetupNS *int64   `json:"setup_ns,omitempty"`
		Status  string   `json:"status"`
	}{
		Found: a.status == nav.Found, Length: a.length, Points: make([][2]int, len(a.points)), Offset: a.offset, Moves: a.moves,
		NS: a.took.Nanoseconds(), Status: a.status.String(),
	}
	for i, t := range a.points {
		line.Points[i] = [2]int{t.X, t.Y}
	}
	if r.asked == 0 {
		line.SetupNS = (*int64)(&r.setup)
	}
	return json.NewEncoder(r.out).Encode(line)
}

func (a answer) String() string {
	switch a.status {
	case nav.Found:
		return fmt.Sprintf("length %.3f", a.length)
	case nav.BadStart:
		if a.pit {
			return fmt.Sprintf("no path: the start %d,%d has no floor below it, so the mover falls out of the map", a.From.X, a.From.Y)
		}
		return fmt.Sprintf("no path: the start %d,%d is off the map, or the mover cannot stand there", a.From.X, a.From.Y)
	case nav.BadGoal:
		return fmt.Sprintf("no path: the goal %d,%d is off the map, or the mover cannot stand there", a.To.X, a.To.Y)
	default:
		return "no path: the goal is " + a.status.String()
	}
}

func (r *pathReport) printPath(a answer) {
	fmt.Fprintln(r.out, a)
	coordinate := func(n int) string { return strconv.FormatFloat(float64(n)+a.offset, 'f', -1, 64) }
	for i, t := range a.points {
		end := " "
		if i == len(a.points)-1 {
			end = "\n"
		}
		fmt.Fprintf(r.out, "%s,%s%s", coordinate(t.X), coordinate(t.Y), end)
	}
	r.printTimes(a.took, "")
}

func (r *pathReport) printTotals() {
	fmt.Fprint(r.out, r.caption())
	if r.algorithm.Exact() {
		fmt.Fprintf(r.out, ", %d of the published length", r.matched)
	}
	if r.rated > 0 && r.matched < r.found {
		fmt.Fprintf(r.out, "; on average %.4f times the published length", r.ratios/float64(r.rated))
	}
	fmt.Fprintln(r.out)
	r.printTimes(r.took/time.Duration(r.asked), " a query")
}

func (r *pathReport) printTimes(search time.Duration, per string) {
	fmt.Fprintf(r.out, "%s took %.1f µs%s, after %.1f ms of set-up\n", r.algorithm, search.Seconds()*1e6, per, r.setup.Seconds()*1e3)
}

func (r *pathReport) caption() string {
	if r.asked == 1 {
		return r.last.String()
	}
	return fmt.Sprintf("%d of %d paths found", r.found, r.asked)
}
