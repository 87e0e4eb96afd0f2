// Command bench measures noumiso through its public API. docs/performance.md describes the workloads.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/pprof"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/noumiso/noumiso/cmd/cli"
)

type flags struct {
	Prefixes []string  `arg:"" optional:"" name:"prefix" help:"Run the figures whose names start with one of these; all unless given."`
	JSON     bool      `help:"Print a line of JSON for each figure."`
	Maps     mapFolder `default:"../shared/data/movingai" placeholder:"DIR" help:"The folder of Moving AI maps and scenarios, for path and move; ${default} unless set."`
	Plot     string    `placeholder:"FILE" help:"Run the scale figures, and draw them as a PNG."`
	Profile  string    `placeholder:"FILE" help:"Write a CPU profile, for go tool pprof."`
}

type figure struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
	Unit  string  `json:"unit"`
}

// suite measures figures whose names start with its own.
type suite struct {
	name string
	run  func() ([]figure, error)
}

func suites(f flags) []suite {
	return slices.Concat(crowdSuites(), moveSuites(f.Maps), []suite{
		{"frame.10k", func() ([]figure, error) { return frameFigures(10_000, 0) }},
		{"frame.battle", func() ([]figure, error) { return battleFigures(1000) }},
		{"frame.50k", func() ([]figure, error) { return frameFigures(50_000, 0) }},
		{"frame.100k", func() ([]figure, error) { return frameFigures(100_000, 0.1) }},
		{"frame.full100k", func() ([]figure, error) { return frameFigures(100_000, 0) }},
		{"frame.side", sideViewFigures},
		{"path.exact", f.Maps.exactFigures},
		{"path.jumps", f.Maps.jumpFigures},
		{"path.setup", f.Maps.setupFigures},
		{"path.zones", f.Maps.zoneFigures},
		{"path.quadtree", f.Maps.quadtreeFigures},
		{"path.edit", f.Maps.editFigures},
		{"path.churn", f.Maps.churnFigures},
		{"path.flow", f.Maps.flowFigures},
		{"query", queryFigures},
		{"sense", senseFigures},
		{"plan", planFigures},
		{"strategy", strategyFigures},
		{"portfolio", portfolioFigures},
		{"neural", neuralFigures},
		{"snapshot", snapshotFigures},
		{"tree", treeFigures},
		{"turn.1k", turnFigures},
	}, ecsSuites(), scaleSuites(), spikeSuites())
}

func main() { os.Exit(execute(os.Args[1:], suites, os.Stdout, os.Stderr)) }

func execute(args []string, list func(flags) []suite, stdout, stderr io.Writer) (status int) {
	var f flags
	parser := kong.Must(&f, kong.Name("bench"), kong.Description("Measures noumiso."), kong.Writers(stdout, stderr))
	return cli.Run(parser, args, func() error { return run(f, list(f), stdout, stderr) })
}

// run measures the suites that the flags choose.
func run(f flags, all []suite, stdout, stderr io.Writer) error {
	if f.Plot != "" {
		f.Prefixes = append(f.Prefixes, "scale")
	}
	everything := len(f.Prefixes) == 0
	if everything {
		f.Prefixes = []string{""}
	}
	var names []string
	for _, s := range all {
		names = append(names, s.name)
	}
	for _, prefix := range f.Prefixes {
		if !slices.ContainsFunc(all, func(s suite) bool { return s.covers(prefix) }) {
			return cli.UsageError(fmt.Sprintf("no figure starts with %q; the groups are %s", prefix, strings.Join(names, ", ")))
		}
	}
	all = slices.DeleteFunc(slices.Clone(all), func(s suite) bool { return !slices.ContainsFunc(f.Prefixes, s.covers) })
	return measure(f, all, everything, stdout, stderr)
}

func measure(f flags, all []suite, everything bool, stdout, stderr io.Writer) (err error) {
	if err := errors.Join(cli.CheckOutput(f.Plot), cli.CheckOutput(f.Profile)); err != nil {
		return err
	}
	if f.Profile != "" {
		var profile bytes.Buffer
		if err := pprof.StartCPUProfile(&profile); err != nil {
			return err
		}
		defer func() {
			pprof.StopCPUProfile()
			err = errors.Join(err, cli.WriteFile(f.Profile, profile.Bytes()))
		}()
	}
	if !f.JSON {
		fmt.Fprintln(stdout, hardware())
	}
	var figures []figure
	for i, s := range all {
		progress := cli.NewStatus(stderr, fmt.Sprintf("measuring %s, %d of %d", s.name, i+1, len(all)))
		measured, err := s.run()
		progress.End()
		if err == nil {
			err = s.print(f, measured, stdout)
			figures = append(figures, measured...)
		}
		// Absent maps are an error only if they leave nothing to show.
		if (everything || len(figures) > 0) && errors.Is(err, errNoMaps) {
			fmt.Fprintf(stderr, "bench: %s: %v\n", s.name, err)
		} else if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	if f.Plot == "" {
		return nil
	}
	return cli.WritePNG(f.Plot, plot(figures))
}

func (s suite) covers(prefix string) bool {
	return strings.HasPrefix(s.name, prefix) || strings.HasPrefix(prefix, s.name+".")
}

// print gives the figures their full names.
func (s suite) print(f flags, figures []figure, w io.Writer) error {
	printed := false
	for i := range figures {
		fig := &figures[i]
		fig.Name = s.name + "." + fig.Name
		if !slices.ContainsFunc(f.Prefixes, func(p string) bool { return strings.HasPrefix(fig.Name, p) }) {
			continue
		}
		printed = true
		if !f.JSON {
			fmt.Fprintf(w, "%-36s %12.3f %s\n", fig.Name, fig.Value, fig.Unit)
		} else if err := json.NewEncoder(w).Encode(fig); err != nil {
			return err
		}
	}
	if !printed {
		return fmt.Errorf("it has no figure that starts with %s", strings.Join(f.Prefixes, " or "))
	}
	return nil
}

// quantile returns the value that a share of the samples do not exceed.
func quantile(samples []float64, share float64) float64 {
	return slices.Sorted(slices.Values(samples))[min(int(share*float64(len(samples))), len(samples)-1)]
}
