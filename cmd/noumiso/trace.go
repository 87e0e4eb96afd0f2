package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

type trace struct {
	Tree  string  `arg:"" help:"A .yaml, .yml, .json or .xml file."`
	Ticks int     `default:"10" placeholder:"N" help:"How many ticks to run (${default})."`
	Step  float64 `placeholder:"SECONDS" help:"The game time in a tick, from 0.001 to 1 (1/60)."`
	Seed  uint64  `placeholder:"N" help:"Starts the random numbers."`
	JSON  bool    `name:"json" help:"Print a line of JSON for each tick."`
	trees `embed:""`
}

func (c *trace) Validate() error {
	if c.Ticks < 0 {
		return errors.New("--ticks cannot be negative")
	}
	if c.Step != 0 && !(c.Step >= 0.001 && c.Step <= 1) {
		return errors.New("--step is from 0.001 to 1")
	}
	return nil
}

// fieldSide is that of the open field, centred on 0, 0, where the agent stands.
const fieldSide = 256

func (c *trace) Run(to console) error {
	in, err := cli.Open(c.Tree, c.Root)
	if err != nil {
		return err
	}
	w, own, err := c.prepare(in, to.log)
	if err != nil {
		return err
	}
	tree, err := w.loader.Load(in, in.Name)
	err = cmp.Or(err, own)
	if err != nil {
		return in.Place(err)
	}
	field, err := nav.NewGrid(fieldSide, fieldSide, nav.Layout{Origin: noumiso.Vec{X: -fieldSide / 2, Y: -fieldSide / 2}})
	if err != nil {
		return err
	}
	ai, err := noumiso.New(w.Definitions, noumiso.Config{Grid: field, Seed: c.Seed, Step: c.Step, Workers: 1})
	if err != nil {
		return err
	}
	defer ai.Close()
	world := noumiso.NewWorld(ai)
	agent := world.Spawn(noumiso.Kind{Tree: tree}, noumiso.Vec{})
	for tick := 1; tick <= c.Ticks && err == nil; tick++ {
		w.events = []string{}
		ai.Step()
		err = c.show(to, tick, w.events, world.Get(agent).TreeCursor.Status())
	}
	return err
}

// letters is indexed by bt.Status.
const letters = "IRSF"

func (c *trace) show(to console, tick int, events []string, status bt.Status) error {
	if c.JSON {
		return json.NewEncoder(to.out).Encode(struct {
			Events []string `json:"events"`
			Status string   `json:"status"`
		}{events, letters[status : status+1]})
	}
	_, err := fmt.Fprintln(to.out, strings.TrimRight(fmt.Sprintf("%4d  %-7v  %s", tick, status, strings.Join(events, " ")), " "))
	return err
}

// defineLeaf adds the node that plays a script. Its place in the script is kept through aborts and restarts.
func (w *workshop) defineLeaf() {
	noumiso.DefineTask(w.Definitions, "Leaf", func(p *bt.Ports) bt.Task[*noumiso.Actor, struct{}] {
		script := strings.ToUpper(p.Text("script", bt.Required, "The statuses to return in turn: S, F or R."))
		name := p.Text("name", "Leaf", "What the trace calls it.")
		if strings.Trim(script, "SFR") != "" {
			p.Refuse(fmt.Sprintf(`the script %q may hold only the letters S, F and R`, script))
		}
		next := 0
		return bt.Task[*noumiso.Actor, struct{}]{
			Tick: func(*noumiso.Actor, *struct{}) bt.Status {
				letter := script[next : next+1]
				next, w.events = (next+1)%len(script), append(w.events, name+":"+letter)
				return bt.Status(strings.Index(letters, letter))
			},
			Abort: func(*noumiso.Actor, *struct{}) { w.events = append(w.events, name+":H") },
		}
	})
}
