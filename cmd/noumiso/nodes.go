package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
	"github.com/noumiso/noumiso/planner/htn/domainfile"
)

// palettes is the flag that adds a game's nodes to the built-in ones.
type palettes struct {
	Nodes []string `placeholder:"PALETTE" sep:"none" help:"A palette of the game's own nodes and keys. May be repeated."`
}

// workshop is the built-in nodes, with stand-ins for a game's.
type workshop struct {
	*noumiso.Definitions
	loader *treefile.Loader
	events []string // what the Leaf nodes have done
}

func (p palettes) workshop(withLeaf bool) (*workshop, error) {
	w := &workshop{Definitions: noumiso.NewDefinitions()}
	w.loader = treefile.NewLoader(w.Library())
	senses := map[string]bool{}
	w.loader.OnChoice = func(port, choice string) {
		if name := strings.ToLower(choice); port == "sense" && !senses[name] {
			senses[name] = true
			w.Sense(choice, nil)
		}
	}
	domainfile.NewLoader(w.loader, w.Domains())
	if withLeaf {
		w.defineLeaf()
	}
	var faults []error
	for _, file := range p.Nodes {
		in, err := cli.Open(file, "")
		if err == nil {
			err = in.Place(w.loader.StandIn(in, in.Name))
		}
		faults = append(faults, err)
	}
	return w, errors.Join(faults...)
}

// trees is the flags of the commands that compile trees.
type trees struct {
	palettes `embed:""`
	Root     string `placeholder:"DIR" help:"The folder that includes may not leave. By default it is the working folder, or for a file outside that, the file's own."`
}

// prepare returns a workshop for one file. It also returns the mistakes in that file's own palette.
func (t trees) prepare(in cli.Input, log io.Writer) (w *workshop, own, err error) {
	w, err = t.workshop(true)
	if err != nil {
		return nil, nil, err
	}
	w.loader.OnWarning = func(err error) { fmt.Fprintln(log, "warning:", in.Path(err.Error())) }
	// Unless a palette lists the game's keys, any key might be one of them.
	if len(w.Library().Schema().Slots()) == 0 {
		w.loader.OnGuess = func(at bt.Position, key string, t blackboard.Type) {
			fmt.Fprintf(log, "%s: note: assuming that the game declares the key %q, with type %v\n", in.Path(at.String()), key, t)
		}
	}
	return w, w.loader.StandIn(in, in.Name), nil
}

type (
	schema struct {
		palettes `embed:""`
	}
	reference struct {
		palettes `embed:""`
	}
	palette struct {
		palettes `embed:""`
	}
)

type library = bt.Library[*noumiso.Actor]

func (c *schema) Run(to console) error  { return c.print(to, treefile.Schema) }
func (c *palette) Run(to console) error { return c.print(to, treefile.Palette) }

func (c *reference) Run(to console) error {
	return c.print(to, func(l *library) ([]byte, error) { return treefile.Reference(l), nil })
}

func (p palettes) print(to console, generate func(*library) ([]byte, error)) error {
	w, err := p.workshop(false)
	if err != nil {
		return err
	}
	text, err := generate(w.Library())
	if err == nil {
		_, err = to.out.Write(text)
	}
	return err
}
