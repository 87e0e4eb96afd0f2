// Command example runs a scene and prints a summary, and can draw it.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/alecthomas/kong"

	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/inspect/watch"
)

type flags struct {
	Scene    string  `arg:"" optional:"" default:"guards" enum:"${scenes}" help:"The scene: ${scenes}."`
	Agents   *int    `placeholder:"N" help:"For ${withAgents}: how many agents."`
	Ticks    *int    `placeholder:"N" help:"How many frames to run: 600 unless set, or enough to settle a hunt, a skirmish or a siege."`
	Workers  int     `placeholder:"N" help:"How many goroutines share a frame; all cores unless set."`
	Seed     uint64  `default:"1" help:"Seeds the town and the agents."`
	Map      string  `placeholder:"FILE" help:"For ${withMap}: a Tiled, LDtk, Moving AI or ASCII map to use instead of the scene's own."`
	Trees    string  `placeholder:"DIR" help:"For ${withTrees}: a folder with your own version of the scene's tree file, which the editor may save."`
	Full     float64 `name:"full-detail" placeholder:"SHARE" help:"For guards and town: the share of the agents, those in the middle, who are at full detail."`
	Headless bool    `help:"Run flat out, print a summary and exit. This is the default off a terminal, or with a flag that asks for a result."`
	Listen   string  `placeholder:"ADDR" help:"Run in real time, and serve the inspector there. On a terminal, a free port on loopback is the default."`
	Layers   string  `placeholder:"LIST" help:"Debug layers to add to --png and --gif: ${layers}."`
	Watch    uint64  `placeholder:"N" help:"The agent whose layers are drawn, or that the inspector starts on."`
	PNG      string  `placeholder:"FILE" help:"Draw the last frame."`
	GIF      string  `placeholder:"FILE" help:"Draw the whole run."`
	Pixels   int     `placeholder:"N" help:"The longer side of the map in --png and --gif; 800 to 2048 unless set."`
	Speed    int     `default:"1" placeholder:"N" help:"How many times faster than real time the --gif plays."`
	Save     string  `placeholder:"FILE" help:"Write a snapshot after the last tick."`
	Snapshot string  `name:"load" placeholder:"FILE" help:"Start from a snapshot of the same scene."`
	JSON     bool    `help:"Print the summary as JSON."`

	cli.MapFlags `embed:"" group:"With --map"`
}

const maxAgents = 4_000_000

// Validate is called by kong.
func (f *flags) Validate() error {
	for _, c := range []struct {
		flag  string
		given bool
		needs choices
	}{{"agents", f.Agents != nil, takesAgents}, {"map", f.Map != "", takesMap}, {"trees", f.Trees != "", takesTrees},
		{"full-detail", f.Full != 0, takesDetail}} {
		if c.given && f.entry().takes&c.needs == 0 {
			return fmt.Errorf("the %s scene takes no --%s, which is for %s", f.Scene, c.flag, sceneNames(c.needs))
		}
	}
	if _, err := watch.ParseLayers(f.Layers); err != nil {
		return fmt.Errorf("--layers: %w", err)
	}
	switch {
	case f.Headless && f.Listen != "":
		return errors.New("--headless and --listen cannot go together")
	case f.Map == "" && f.Given():
		return errors.New("--level, --walls and the like are for --map")
	case f.Agents != nil && (*f.Agents < 0 || *f.Agents > maxAgents):
		return fmt.Errorf("--agents must be 0 to %d", maxAgents)
	case !(f.Full >= 0 && f.Full <= 1):
		return errors.New("--full-detail must be 0 to 1")
	case f.ticks() < 0:
		return errors.New("--ticks must not be negative")
	case f.Pixels < 0 || f.Pixels > 8192:
		return errors.New("--pixels must be 1 to 8192")
	case f.Speed < 1 || f.Speed > 1000:
		return errors.New("--speed must be 1 to 1000")
	case f.Workers < 0 || f.Workers > 1024:
		return errors.New("--workers must be 1 to 1024")
	}
	inputs := map[string]string{"map": f.Map, "load": f.Snapshot}
	for _, out := range [][2]string{{"png", f.PNG}, {"gif", f.GIF}, {"save", f.Save}} {
		for flag, name := range inputs {
			if cli.SamePath(out[1], name) && (flag != "load" || out[0] != "save") {
				return fmt.Errorf("--%s and --%s must name different files", flag, out[0])
			}
		}
		inputs[out[0]] = out[1]
	}
	return nil
}

func (f *flags) ticks() int {
	if f.Ticks != nil {
		return *f.Ticks
	}
	return f.entry().ticks
}

// live reports whether to run in real time, with the inspector.
func (f *flags) live(stdout io.Writer) bool {
	wantsResult := f.Headless || f.JSON || f.Ticks != nil || f.PNG != "" || f.GIF != "" || f.Save != ""
	return f.Listen != "" || !wantsResult && cli.IsTerminal(stdout)
}

func main() { os.Exit(execute(os.Args[1:], os.Stdout, os.Stderr)) }

func execute(args []string, stdout, stderr io.Writer) (status int) {
	var f flags
	parser := kong.Must(&f, kong.Name("example"), kong.Description("Runs a noumiso scene."), kong.Writers(stdout, stderr), kong.Vars{
		"layers": watch.AllLayers.String(),
		"scenes": sceneNames(0), "withAgents": sceneNames(takesAgents), "withMap": sceneNames(takesMap), "withTrees": sceneNames(takesTrees),
	})
	return cli.Run(parser, args, func() error { return run(f, stdout, stderr) })
}
