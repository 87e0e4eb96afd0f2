package systems_test

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
)

// plain returns an embedded world on a map with no walls.
func (r *rig) plain(width, height int) (*noumiso.AI, *noumiso.World) {
	grid, err := nav.NewGrid(width, height, nav.Layout{})
	r.must(err)
	ai, err := noumiso.New(r.defs, noumiso.Config{Grid: grid, Workers: 2})
	r.must(err)
	r.t.Cleanup(ai.Close)
	return ai, noumiso.NewWorld(ai)
}

// Each step here is a sixth of the gap between two float32s at 8,000.
func TestASlowWalkerInSlowMotionCoversItsDistanceFarFromTheOrigin(t *testing.T) {
	const speed, scale, frames = 0.1, 0.05, 1200
	heading := xy(0.8, 0.6)
	for name, send := range map[string]func(*noumiso.World, entity){
		"by its Intent":    func(w *noumiso.World, e entity) { w.Get(e).Intent.Move = heading },
		"aiming elsewhere": func(w *noumiso.World, e entity) { w.Get(e).Intent.Move, w.Get(e).Intent.Aim = heading, xy(0, 1) },
		"by its route": func(w *noumiso.World, e entity) {
			w.Get(e).Route.Go(nav.Order{Goal: w.Position(e).Add(heading.Scale(5))})
		},
	} {
		for _, start := range []vec{xy(2.5, 2.5), xy(8000.5, 2.5)} {
			ai, world := newRig(t).plain(8016, 16)
			slow := walker
			slow.Agent.Speed = speed
			e := world.Spawn(slow, start)
			send(world, e)
			ai.SetTimeScale(scale)
			ai.Steps(30) // for its path
			from := world.Position(e)
			ai.Steps(frames)
			want := heading.Scale(speed * scale * frames / 60)
			near(t, name, world.Position(e), from.Add(want), want.Len()/1000)
		}
	}
}
