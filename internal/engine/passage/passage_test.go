package passage

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

func TestRoomyAgreesWithTryingEverySquare(t *testing.T) {
	r := rng.New(1, 0)
	g := grids.Scattered(t, &r, 70, 40, 2, 0.1)
	for range 5000 {
		at, side, want := grids.AnyTile(g, &r), 1+r.IntN(widest), false
		for i := range side * side {
			centre := geom.Vec{X: float64(at.X-i%side) + float64(side)/2, Y: float64(at.Y-i/side) + float64(side)/2}
			want = want || grids.SquarePasses(g, side, centre, centre)
		}
		if roomy(g.Layer(nav.Mover{}), at, side) != want {
			t.Fatalf("%v is in a square of %d: want %v", at, side, want)
		}
	}
}

func TestAGateOrALaneOfFencesIsAPassage(t *testing.T) {
	for _, c := range []struct{ length, width int }{{0, 1}, {0, 2}, {1, 1}, {6, 1}, {6, 3}} {
		g, end := grids.Blank(t, 40, 30), 15+c.length
		for _, x := range []int{15, end} {
			grids.FenceAlong(g, x, 0, x, 14, grids.Railing)
			grids.FenceAlong(g, x, 14+c.width, x, 30, grids.Railing)
		}
		grids.FenceAlong(g, 15, 14, end, 14, grids.Railing)
		grids.FenceAlong(g, 15, 14+c.width, end, 14+c.width, grids.Railing)
		request, narrow := Narrowest(g.Layer(nav.Mover{}), []geom.Vec{{X: 12.5, Y: 14.5}, {X: 14.5, Y: 14.5}}, 0.4, true)
		set := new(Set)
		set.Init(g)
		request.Layers, request.Speed = 1, 4
		set.Ask(request)
		set.Work()
		if !narrow || request.Side != c.width+1 || len(set.open) != 1 || set.open[0].count != 2 {
			t.Errorf("%+v: the request %+v opens %d signals", c, request, len(set.open))
		}
	}
}

const bend = `
	...#######
	.......###
	...###.###
	######.###
	#####...##
	#####...##`

func signalled(t *testing.T) *Set {
	set := new(Set)
	set.Init(grids.Drawn(t, bend))
	set.Ask(Request{Layers: 1, At: nav.Tile{X: 6, Y: 2}, Side: 2, Radius: 0.4, Speed: 4})
	set.Work()
	if len(set.open) != 1 || set.open[0].count != 2 || set.open[0].length() != 7 {
		t.Fatalf("the signals are %+v", set.open)
	}
	return set
}

func TestALightChangesOnlyOnceThePassageIsEmpty(t *testing.T) {
	var way []geom.Vec
	for _, at := range [][2]int{{2, 1}, {3, 1}, {4, 1}, {5, 1}, {6, 1}, {6, 2}, {6, 3}, {6, 4}} {
		way = append(way, tilemath.Center(nav.Tile{X: at[0], Y: at[1]}))
	}
	back := slices.Clone(way)
	slices.Reverse(back)
	set, now := signalled(t), 0.0
	heed := func(way []geom.Vec) Verdict {
		verdict, _ := set.Heed(1, Walker{Way: way, Radius: 0.4, Interval: Heeded})
		return verdict
	}
	if heed(back[2:]) != MakeRoom {
		t.Error("the one who has come less far does not back out")
	}
	for ; now < 10; now += Heeded {
		if set.Review(now); heed(way[3:]) != Through || heed(back) < Wait {
			t.Fatalf("after %.1f s the light has changed on one who is inside", now)
		}
	}
	for ; now < 11; now += Heeded {
		set.Review(now)
		heed(back)
	}
	if heed(back) != Go || heed(way) < Wait {
		t.Error("the light has not changed")
	}
	set.Review(now)
	if set.Review(now + 20); set.Sight(1, way[0]) != 0 {
		t.Error("the signal has outlasted its use")
	}
}

func TestADamagedSetIsRefusedOrHarmless(t *testing.T) {
	set, refused := signalled(t), 0
	saved := wire.Encode(set)
	for bit := range 8 * len(saved) {
		damaged := slices.Clone(saved)
		damaged[bit/8] ^= 1 << (bit % 8)
		if wire.Decode(set, damaged) != nil {
			refused++
		}
		set.Heed(1, Walker{Way: []geom.Vec{{X: 5.5, Y: 1.5}, {X: 4.5, Y: 1.5}}, Radius: 0.4})
		set.Review(1)
		if set.Busy() {
			set.Work()
		}
	}
	if refused == 0 {
		t.Error("no damage was refused")
	}
}
