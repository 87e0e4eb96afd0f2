// Command example runs a scene and prints a summary, and can draw it.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"
)

type flags struct {
	Scene    string `arg:"" optional:"" default:"guards" enum:"guards,parking" help:"The scene: ${enum}."`
	Agents   *int   `placeholder:"N" help:"For guards: how many agents; 300 unless set."`
	Ticks    int    `default:"600" help:"How many frames to run, at 60 a second."`
	Workers  int    `placeholder:"N" help:"How many goroutines share a frame; all cores unless set."`
	Seed     uint64 `default:"1" help:"Seeds the town and the agents."`
	Map      string `placeholder:"FILE" help:"For guards: a Moving AI map to use instead of a generated town."`
	Trees    string `placeholder:"DIR" help:"For parking: a folder with a parking.yaml to use instead of its own."`
	Headless bool   `help:"Run flat out, print a summary and exit. This is the default."`
	PNG      string `placeholder:"FILE" help:"Draw the last frame."`
	GIF      string `placeholder:"FILE" help:"Draw the whole run."`
	JSON     bool   `help:"Print the summary as JSON."`
}

const maxAgents = 4_000_000

// Validate is called by kong.
func (f *flags) Validate() error {
	switch {
	case f.Scene != "guards" && (f.Agents != nil || f.Map != ""):
		return fmt.Errorf("the %s scene has its own map and agents, so takes no --map or --agents", f.Scene)
	case f.Scene != "parking" && f.Trees != "":
		return errors.New("--trees is for the parking scene")
	case f.Agents != nil && (*f.Agents < 0 || *f.Agents > maxAgents):
		return fmt.Errorf("--agents must be 0 to %d", maxAgents)
	case f.Ticks < 0:
		return errors.New("--ticks must not be negative")
	case f.Workers < 0 || f.Workers > 1024:
		return errors.New("--workers must be 1 to 1024")
	case samePath(f.PNG, f.GIF) || samePath(f.PNG, f.Map) || samePath(f.GIF, f.Map):
		return errors.New("--map, --png and --gif must name different files")
	}
	return nil
}

func samePath(a, b string) bool {
	fileA, errA := os.Stat(a)
	fileB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(fileA, fileB)
	}
	return a != "" && b != "" && filepath.Clean(a) == filepath.Clean(b)
}

func main() { os.Exit(execute(os.Args[1:], os.Stdout, os.Stderr)) }

func execute(args []string, stdout, stderr io.Writer) (status int) {
	var f flags
	parser := kong.Must(&f, kong.Name("example"), kong.Description("Runs a noumiso scene."), kong.Writers(stdout, stderr))
	if _, err := parser.Parse(args); err != nil {
		fmt.Fprintf(stderr, "example: %v (see --help)\n", err)
		return 2
	}
	if err := run(f, stdout, stderr); err != nil {
		fmt.Fprintln(stderr, "example:", err)
		return 1
	}
	return 0
}
