// Command bench measures noumiso through its public API. docs/performance.md describes the workloads.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

type flags struct {
	Prefixes []string  `arg:"" optional:"" name:"prefix" help:"Run the figures whose names start with one of these; all unless given."`
	JSON     bool      `help:"Print a line of JSON for each figure."`
	Maps     mapFolder `default:"../shared/data/movingai" placeholder:"DIR" help:"The folder of Moving AI maps and scenarios, for path; ${default} unless set."`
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
	return append(crowdSuites(), []suite{
		{"frame.10k", func() ([]figure, error) { return frameFigures(10_000) }},
		{"frame.50k", func() ([]figure, error) { return frameFigures(50_000) }},
		{"path.exact", f.Maps.exactFigures},
		{"path.setup", f.Maps.setupFigures},
		{"path.zones", f.Maps.zoneFigures},
		{"path.quadtree", f.Maps.quadtreeFigures},
		{"path.edit", f.Maps.editFigures},
		{"path.flow", f.Maps.flowFigures},
		{"query", queryFigures},
		{"sense", senseFigures},
		{"plan", planFigures},
		{"strategy", strategyFigures},
		{"portfolio", portfolioFigures},
		{"neural", neuralFigures},
		{"snapshot", snapshotFigures},
		{"tree", treeFigures},
	}...)
}

func main() { os.Exit(execute(os.Args[1:], suites, os.Stdout, os.Stderr)) }

func execute(args []string, list func(flags) []suite, stdout, stderr io.Writer) (status int) {
	var f flags
	parser := kong.Must(&f, kong.Name("bench"), kong.Description("Measures noumiso."), kong.Writers(stdout, stderr))
	if _, err := parser.Parse(args); err != nil {
		fmt.Fprintf(stderr, "bench: %v (see --help)\n", err)
		return 2
	}
	all, everything := list(f), len(f.Prefixes) == 0
	if everything {
		f.Prefixes = []string{""}
	}
	var names []string
	for _, s := range all {
		names = append(names, s.name)
	}
	for _, prefix := range f.Prefixes {
		if !slices.ContainsFunc(all, func(s suite) bool { return s.covers(prefix) }) {
			fmt.Fprintf(stderr, "bench: no figure starts with %q; the groups are %s\n", prefix, strings.Join(names, ", "))
			return 2
		}
	}
	if f.Profile != "" {
		file, err := os.Create(f.Profile)
		if err == nil {
			err = pprof.StartCPUProfile(file)
		}
		if err != nil {
			fmt.Fprintln(stderr, "bench: --profile:", err)
			return 1
		}
		defer pprof.StopCPUProfile()
	}
	if !f.JSON {
		fmt.Fprintf(stdout, "%s, %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	}
	for _, s := range all {
		if !slices.ContainsFunc(f.Prefixes, s.covers) {
			continue
		}
		if err := s.print(f, stdout); err != nil {
			fmt.Fprintf(stderr, "bench: %s: %v\n", s.name, err)
			if !everything || !errors.Is(err, errNoMaps) {
				return 1
			}
		}
	}
	return 0
}

func (s suite) covers(prefix string) bool {
	return strings.HasPrefix(s.name, prefix) || strings.HasPrefix(prefix, s.name+".")
}

func (s suite) print(f flags, w io.Writer) error {
	figures, err := s.run()
	if err != nil {
		return err
	}
	printed := false
	for _, fig := range figures {
		fig.Name = s.name + "." + fig.Name
		if !slices.ContainsFunc(f.Prefixes, func(p string) bool { return strings.HasPrefix(fig.Name, p) }) {
			continue
		}
		if printed = true; !f.JSON {
			fmt.Fprintf(w, "%-36s %10.3f %s\n", fig.Name, fig.Value, fig.Unit)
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
