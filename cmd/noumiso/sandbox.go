package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
	"github.com/noumiso/noumiso/sensors"
)

// sandbox is the game that the editor has when there is none: a few agents run a file's main tree, and an intruder
// wanders among them.
type sandbox struct {
	palettes
	input  cli.Input
	texts  map[string]string // by file, in place of what is on disk
	grid   *nav.Grid
	log    io.Writer
	attach func(*noumiso.AI) error

	running *trial
	ai      *noumiso.AI
	world   *noumiso.World
	agents  []noumiso.Entity // the intruder is the last
}

// idleTree is what the agents run until the file loads.
const idleTree = "(waiting for a tree)"

// trial is one loading of the file. It has no tree if that failed.
type trial struct {
	*workshop
	tree    *bt.Tree
	sensors noumiso.Sensors
}

// overlay is a folder with some texts in place of its files.
type overlay struct {
	fs.FS
	texts map[string]string
}

func (o overlay) Open(name string) (fs.File, error) {
	if text, ok := o.texts[name]; ok {
		return fstest.MapFS{name: {Data: []byte(text)}}.Open(name)
	}
	return o.FS.Open(name)
}

// load starts from nothing, so it finds just the mistakes that a game would when it starts.
func (s *sandbox) load(texts map[string]string) (*trial, error) {
	w, err := s.workshop(strings.Contains(texts[s.input.Name], "Leaf")) // which is for dry runs, and is not offered
	if err != nil {
		return nil, err
	}
	t, files := &trial{workshop: w}, overlay{s.input, texts}
	t.OnWarning(func(err error) { fmt.Fprintln(s.log, "warning:", err) })
	t.OnPanic(func(p *noumiso.Panic) { fmt.Fprintln(s.log, "warning:", p) })
	own := w.loader.StandIn(files, s.input.Name)
	if err := cmp.Or(w.loader.Check(files, s.input.Name), own); err != nil {
		return t, err
	}
	t.tree, _ = w.loader.Load(files, s.input.Name) // a file of subtrees alone is sound, but has none to run
	key := func(name string, typ blackboard.Type) blackboard.Slot {
		if slot, err := w.Library().Schema().Lookup(name); err == nil && slot.Type() == typ {
			return slot
		}
		return blackboard.Slot{}
	}
	t.sensors.Seen.Slot = key("enemy", blackboard.TypeEntity)
	t.sensors.SeenAt.Slot = key("threat", blackboard.TypeVec)
	return t, nil
}

// start opens a file whatever its mistakes, since the editor is where they are mended.
func (s *sandbox) start() error {
	t, err := s.load(s.texts)
	if t == nil {
		return err
	}
	return s.restart(t)
}

// restart makes a new world, in which the agents stand where they were.
func (s *sandbox) restart(t *trial) error {
	const agents = 4
	idle, err := t.Tree(idleTree, bt.Wait(1))
	if err != nil {
		return err
	}
	ai, err := noumiso.New(t.Definitions, noumiso.Config{Grid: s.grid, Workers: 1})
	if err != nil {
		return err
	}
	places, senses := s.places(agents), t.sensors
	if len(places) == 0 {
		return errors.New("the map has no floor to stand on")
	}
	senses.Sight, senses.Hearing = sensors.Sight{Range: 10, Cone: geom.Degrees(160), CloseRange: 3}, sensors.Hearing{Range: 10}
	s.running, s.ai, s.world, s.agents = t, ai, noumiso.NewWorld(ai), nil
	for i, at := range places {
		kind := noumiso.Kind{Tree: cmp.Or(t.tree, idle), Sensors: senses}
		if i == agents-1 {
			kind = noumiso.Kind{Agent: noumiso.Agent{Team: 1, Speed: 2}, With: components.HasRoute | components.HasIntent}
		}
		s.agents = append(s.agents, s.world.Spawn(kind, at))
	}
	if s.attach == nil {
		return nil
	}
	return s.attach(ai)
}

// places returns where the agents are, or at first some floor near the middle of the map.
func (s *sandbox) places(n int) (places []geom.Vec) {
	for _, e := range s.agents {
		places = append(places, s.world.Position(e))
	}
	width, height := s.grid.Size()
	random := rand.New(rand.NewPCG(1, 2))
	for reach := 6; len(places) < n && reach < 64*max(width, height); reach++ {
		if at, ok := s.floorNear(nav.Tile{X: width / 2, Y: height / 2}, min(reach, max(width, height)), random); ok && !slices.Contains(places, at) {
			places = append(places, at)
		}
	}
	return places
}

func (s *sandbox) floorNear(t nav.Tile, reach int, random *rand.Rand) (geom.Vec, bool) {
	t.X, t.Y = t.X+random.IntN(2*reach+1)-reach, t.Y+random.IntN(2*reach+1)-reach
	return s.grid.Center(t), s.grid.Walkable(t)
}

// step runs a frame, and now and then sends the intruder to somewhere near the first agent.
func (s *sandbox) step() {
	const every, reach = 180, 4
	if frame := s.ai.Frame(); frame%every == 0 && len(s.agents) > 1 {
		random := rand.New(rand.NewPCG(uint64(frame), 0))
		if to, ok := s.floorNear(s.grid.TileAt(s.world.Position(s.agents[0])), reach, random); ok {
			s.ai.Send(s.agents[len(s.agents)-1:], nav.Order{Goal: to})
		}
	}
	s.running.events = nil
	s.ai.Step()
}

func (s *sandbox) caption() string {
	return "Their sight writes the keys enemy (entity) and threat (vec)."
}

// Sources lists the file even if it does not load.
func (s *sandbox) Sources() []treefile.Source {
	if all := s.running.loader.Sources(); s.running.tree != nil {
		return slices.DeleteFunc(all, func(f treefile.Source) bool { return slices.Contains(f.Trees, idleTree) })
	}
	return []treefile.Source{{Name: s.input.Name, Text: s.texts[s.input.Name]}}
}

func (s *sandbox) with(name, text string) map[string]string {
	texts := maps.Clone(s.texts)
	texts[name] = text
	return texts
}

// CheckEdit returns the mistakes that Edit would.
func (s *sandbox) CheckEdit(name, text string) error {
	_, err := s.load(s.with(name, text))
	return err
}

// Edit reloads the file as a game would, which keeps the agents' keys, or else restarts.
func (s *sandbox) Edit(name, text string) error {
	texts := s.with(name, text)
	t, err := s.load(texts)
	if err != nil {
		return err
	}
	if old := s.running; !old.suits(t) || old.loader.Edit(name, text) != nil {
		err = s.restart(t)
	}
	if err == nil {
		s.texts = texts
	}
	return err
}

// suits reports whether agents that were made for one trial would be made alike for the next.
func (t *trial) suits(next *trial) bool {
	return t.tree != nil && next.tree != nil && t.tree.Name() == next.tree.Name() &&
		t.sensors.Seen.IsZero() == next.sensors.Seen.IsZero() && t.sensors.SeenAt.IsZero() == next.sensors.SeenAt.IsZero()
}
