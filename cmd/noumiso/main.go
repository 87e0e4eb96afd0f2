package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/alecthomas/kong"

	"github.com/noumiso/noumiso/cmd/cli"
)

type commands struct {
	Check     check     `cmd:"" help:"Validate trees, domains and maps, listing every error."`
	Convert   convert   `cmd:"" help:"Convert a tree between YAML, JSON and BehaviorTree.CPP XML, by extension."`
	Edit      edit      `cmd:"" help:"Open a tree in the graphical editor, with a map and a few agents to try it on."`
	Trace     trace     `cmd:"" help:"Dry-run a tree, showing what its Leaf nodes do on each tick."`
	Map       showMap   `cmd:"" help:"Show how a Tiled, LDtk, Moving AI or ASCII map is read."`
	Path      findPath  `cmd:"" help:"Find paths on a map."`
	Plan      plan      `cmd:"" help:"Solve an HDDL problem, and print the plan with its decomposition."`
	Schema    schema    `cmd:"" help:"Print a JSON Schema of tree files, for text editors."`
	Reference reference `cmd:"" help:"Print a manual of the nodes, in Markdown."`
	Palette   palette   `cmd:"" help:"Print the nodes as a TreeNodesModel, for Groot."`
}

// console is where a command writes: results to out, and messages to log.
type console struct{ out, log io.Writer }

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	helped := false
	parser := kong.Must(&commands{}, kong.Name("noumiso"), kong.Description("Tools for the files of a game's AI."),
		kong.WithHyphenPrefixedParameters(true), kong.Writers(stdout, stderr), kong.Exit(func(int) { helped = true }))
	command, err := parser.Parse(args)
	switch {
	case helped:
		return cli.Succeeded
	case err != nil:
		fmt.Fprintf(stderr, "noumiso: %v\nRun \"noumiso --help\" for usage.\n", err)
		return cli.BadUsage
	}
	out := bufio.NewWriter(stdout)
	err = command.Run(console{out, stderr})
	err = errors.Join(err, out.Flush())
	if err != nil {
		fmt.Fprintln(stderr, err)
		return cli.BadInput
	}
	return cli.Succeeded
}
