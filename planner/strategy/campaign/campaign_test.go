package campaign_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/campaign"
	"github.com/noumiso/noumiso/planner/strategy/waves"
)

const maxWaves = 1024 // as documented

const maxFileSize = 1 << 20 // as documented

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// game is one in which each unit lives for five seconds.
type game struct {
	units []strategy.Unit // Health is when it dies
	log   []string
	now   float64
	full  bool
}

func (g *game) Friends(dst []strategy.Unit) []strategy.Unit {
	return slices.DeleteFunc(append(dst, g.units...), func(u strategy.Unit) bool { return u.Health <= g.now })
}

func (g *game) Enemies(dst []strategy.Unit) []strategy.Unit { return dst }
func (g *game) Hidden() float64                             { return 0 }
func (g *game) Rate(*strategy.Unit) waves.Rating            { return waves.Rating{Strength: 1, Role: waves.Troop} }
func (g *game) Rally() geom.Vec                             { return geom.Vec{} }
func (g *game) Order(strategy.Order)                        {}

func (g *game) Spawn(kind strategy.Kind, at geom.Vec) strategy.ID {
	if g.full {
		return 0
	}
	g.units = append(g.units, strategy.Unit{ID: strategy.ID(len(g.units) + 1), At: at, Health: g.now + 5})
	g.log = append(g.log, fmt.Sprintf("%v:%c%v", g.now, "sa"[kind], at.Y))
	return strategy.ID(len(g.units))
}

func names() (campaign.Names, blackboard.Key[bool]) {
	schema := new(blackboard.Schema)
	return campaign.Names{
		Units: map[string]strategy.Kind{"soldier": 0, "archer": 1}, Places: map[string]geom.Vec{"gate": {X: 1, Y: 7}}, Keys: schema,
	}, must(blackboard.Declare[bool](schema, "alarm"))
}

func load(name, text string, n campaign.Names) (*campaign.Script, error) {
	return campaign.Load(fstest.MapFS{name: {Data: []byte(text)}}, name, n)
}

// play raises the alarm after 4 s, and restores the runner in every second.
func (g *game) play(t *testing.T, text string, tokens int) (faults int) {
	n, alarm := names()
	script, board := must(load("waves.yaml", text, n)), new(blackboard.Board)
	d := must(waves.New(must(nav.NewGrid(50, 50, nav.Layout{})), g, waves.Options{Tokens: tokens, Scripted: true}))
	r := campaign.NewRunner(script, d, g)
	for ; g.now < 40; g.now++ {
		alarm.Set(board, g.now >= 4)
		d.Work(g.now, math.MaxInt)
		if _, err := r.Update(g.now, board); err != nil {
			faults++
		}
		saved := wire.Encode(r)
		if r = campaign.NewRunner(script, d, g); wire.Decode(r, saved) != nil {
			t.Fatal("a runner cannot be restored")
		}
	}
	if !r.Done() || d.Tokens() != tokens {
		t.Errorf("done is %v, with %d tokens of %d", r.Done(), d.Tokens(), tokens)
	}
	return faults
}

func TestWavesComeWhenDueAndWhenATokenIsFree(t *testing.T) {
	clean := string(must(os.ReadFile("../../../testdata/v1/campaign.yaml")))
	untidy := "\ufeff" + strings.NewReplacer("\n", " \r\n", "soldier", "Soldier", "from: gate", "From: GATE").Replace(clean)
	for tokens, want := range map[int]string{
		4: "3:s7 3:s7 4:a7 10:s30 10:s30 10:a30 14:s30 14:s30 14:a30",
		1: "3:s7 3:s7 8:a7 13:s30 13:s30 13:a30 18:s30 18:s30 18:a30",
	} {
		for _, text := range []string{clean, untidy} {
			if g := new(game); g.play(t, text, tokens) > 0 || strings.Join(g.log, " ") != want {
				t.Errorf("with %d tokens: %v", tokens, g.log)
			}
		}
	}
	if faults := (&game{full: true}).play(t, clean, 1); faults != 4 {
		t.Errorf("four launches with no room gave %d errors", faults)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	n, _ := names()
	wave := func(fields string) string { return "version: 1\nwaves:\n  a: {from: gate, " + fields + "}" }
	many := "version: 1\nwaves:\n"
	for i := range maxWaves + 1 {
		many += fmt.Sprintf("  w%d: {}\n", i)
	}
	for text, want := range map[string]string{
		wave("units: {solder: 1}"):                   `w.yaml:3:27: unknown unit "solder"; did you mean "soldier"`,
		wave("units: {archer: 1.5}"):                 "whole number",
		wave("units: {archer: 9000, soldier: 1001}"): "at most 10000 units",
		wave("units: {archer: 1}, after: 1m"):        "plain number of seconds",
		wave("units: {archer: 1}, follows: a"):       "follows itself",
		wave("units: {archer: 1}, if: alarn"):        "alarm",
		wave("units: {archer: 1}, state: flee"):      `unknown state "flee"`,
		wave("unit: {archer: 1}"):                    `no "unit"`,
		"version: 2":                                 `not "2"`,
		"waves: {}":                                  "version is missing",
		many:                                         "at most 1024 waves",
		strings.Repeat(" ", maxFileSize+1):           "larger than the limit",
	} {
		if _, err := load("w.yaml", text, n); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %v", text, err)
		}
	}
	if _, err := load("w.json", `{"version": 1, "waves": {"a": {"units": {"archer": 2}, "from": [1, 2]}}}`, n); err != nil {
		t.Error(err)
	}
}
