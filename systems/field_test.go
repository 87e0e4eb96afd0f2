package systems_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
)

// newField is a rig on open ground of 80×40 tiles.
func newField(t *testing.T) *rig {
	r := newRig(t)
	r.openField(noumiso.Config{Workers: 2})
	return r
}

func (r *rig) openField(config noumiso.Config) {
	var err error
	config.Grid, err = nav.NewGrid(80, 40, nav.Layout{})
	r.must(err)
	r.AI, err = noumiso.New(r.defs, config)
	r.must(err)
	r.t.Cleanup(r.Close)
	r.Report(allEvents)
	r.World = noumiso.NewWorld(r.AI)
}

// fill opens a box of tiles to some classes only.
func (r *rig) fill(x, y, across, down int, classes nav.Classes) {
	for i := range across * down {
		tile := nav.Tile{X: x + i%across, Y: y + i/across}
		r.Grid().SetPassable(tile, classes)
		r.Grid().SetOpaque(tile, classes == 0)
	}
}

// until runs until something holds, and fails if it has not in so many seconds.
func (r *rig) until(what string, seconds int, holds func() bool) {
	r.t.Helper()
	for range 60 * seconds {
		if r.run(1); holds() {
			return
		}
	}
	r.t.Fatalf("after %d s, still waiting for %s", seconds, what)
}

func (r *rig) huddle(k kind, n int, at vec) (all band) {
	all.rig = r
	for i := range n {
		all.members = append(all.members, r.Spawn(k, at.Add(xy(float64(i%3)-1, float64(i/3-n/6)))))
	}
	return all
}

// band is some agents, who may be a squad.
type band struct {
	*rig
	head    entity
	members []entity
}

func (r *rig) squad(head kind, shape group.Shape, n int, at vec) band {
	b := r.huddle(walker, n, at)
	head.With |= components.HasSquad
	b.head = r.Spawn(head, at.Add(xy(2, 0)))
	b.orders().Formation.Shape = shape
	r.must(b.orders().Enlist(b.members...))
	return b
}

func (b band) orders() *components.Squad { return b.Get(b.head).Squad }

// await runs until the squad's order ends, and calls watch after each frame.
func (b band) await(want nav.Progress, watch func()) {
	b.t.Helper()
	b.until("the order to end", 120, func() bool {
		if watch != nil {
			watch()
		}
		return !b.orders().Progress().Active()
	})
	equal(b.t, "progress", b.orders().Progress(), want)
}

// box returns the middle and the size of the box round the living members.
func (b band) box() (middle, size vec) {
	least, most := xy(math.Inf(1), math.Inf(1)), xy(math.Inf(-1), math.Inf(-1))
	for _, e := range b.members {
		if at := b.Position(e); b.Agents().Alive(e) {
			least, most = xy(min(least.X, at.X), min(least.Y, at.Y)), xy(max(most.X, at.X), max(most.Y, at.Y))
		}
	}
	return least.Add(most).Scale(0.5), most.Sub(least)
}

func (b band) tally(holds func(entity) bool) (n int) {
	for _, e := range b.members {
		if b.Agents().Alive(e) && holds(e) {
			n++
		}
	}
	return n
}

func (b band) moving(e entity) bool { return b.Agents().Velocity(e).Len() > 0.01 }

// rests checks that the members soon stand quite still.
func (b band) rests() {
	b.t.Helper()
	b.run(120)
	for range 60 {
		if b.run(1); b.tally(b.moving) > 0 {
			b.t.Fatal("some have not come to rest")
		}
	}
}

func (b band) stands(what string, middle, size vec) {
	b.t.Helper()
	gotMiddle, gotSize := b.box()
	near(b.t, what+", its middle", gotMiddle, middle, 0.7)
	near(b.t, what+", its size", gotSize, size, 1)
}
