package campaign_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/campaign"
	"github.com/noumiso/noumiso/planner/strategy/waves"
)

const levelFile = `
version: 1
waves:
  probe: {units: {soldier: 2}, from: gate, to: [4, 4], after: 10}
  horde: {units: {soldier: 4}, from: gate, to: [4, 4], after: 30, every: 20, times: 2}
`

// horde is the side that the script plays: a campaign.Spawner and a waves.Game.
type horde struct{ units []strategy.Unit }

func (h *horde) Spawn(kind strategy.Kind, at geom.Vec) strategy.ID {
	id := strategy.ID(len(h.units) + 1)
	h.units = append(h.units, strategy.Unit{ID: id, Kind: kind, At: at, Health: 10})
	return id
}

func (h *horde) Friends(dst []strategy.Unit) []strategy.Unit { return append(dst, h.units...) }
func (*horde) Enemies(dst []strategy.Unit) []strategy.Unit   { return dst }
func (*horde) Hidden() float64                               { return 0 }
func (*horde) Rate(*strategy.Unit) waves.Rating              { return waves.Rating{Strength: 1, Role: waves.Troop} }
func (*horde) Rally() geom.Vec                               { return geom.Vec{X: 60, Y: 60} }
func (*horde) Order(strategy.Order)                          {}

func Example() {
	assets := fstest.MapFS{"level.yaml": {Data: []byte(levelFile)}} // or an embed.FS, or os.DirFS
	game := new(horde)
	script, err := campaign.Load(assets, "level.yaml", campaign.Names{
		Units:  map[string]strategy.Kind{"soldier": 0},
		Places: map[string]geom.Vec{"gate": game.Rally()},
	})
	if err != nil {
		log.Fatal(err)
	}
	grid, err := nav.NewGrid(64, 64, nav.Layout{})
	if err != nil {
		log.Fatal(err)
	}
	director, err := waves.New(grid, game, waves.Options{Scripted: true})
	if err != nil {
		log.Fatal(err)
	}

	runner := campaign.NewRunner(script, director, game)
	for now := 0.0; now < 90; now++ {
		before := len(game.units)
		if _, err := runner.Update(now, nil); err != nil {
			log.Fatal(err)
		}
		director.Work(now, 50_000)
		if n := len(game.units) - before; n > 0 {
			fmt.Printf("%v s: %d soldiers set out\n", now, n)
		}
	}
	// Output:
	// 10 s: 2 soldiers set out
	// 30 s: 4 soldiers set out
	// 50 s: 4 soldiers set out
}
