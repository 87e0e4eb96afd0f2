package corridor_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
)

func TestRepairedAnswersAsRebuilt(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		for seed := range seeds(25) {
			r := rng.New(seed, 5)
			f := k.on(anyGrid(&r, 260))
			for range 8 {
				for range 1 + r.IntN(1<<r.IntN(7)) {
					scribble(f.grid, &r, 1+r.IntN(20), true)
				}
				rebuilt := k.on(copyOf(f.grid))
				for range 5 {
					q := anyRequest(f.grid, &r)
					if f.find(q) != rebuilt.find(q) || !bytes.Equal(saved(f.code), saved(rebuilt.code)) {
						t.Fatalf("seed %d: %v once repaired, but %v once rebuilt", seed, f.AppendLegs(nil), rebuilt.AppendLegs(nil))
					}
				}
			}
		}
	})
}

func TestSearchSurvivesEditsAndRestoring(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		var exact nav.Search
		for seed := range seeds(120) {
			r := rng.New(seed, 6)
			f := k.on(anyGrid(&r, 300))
			twin := k.on(copyOf(f.grid))
			f.begin(anyRequest(f.grid, &r))
			for turn := 0; f.Status() == nav.Searching; turn++ {
				if same := r; turn < 20 && seed%4 > 0 {
					scribble(f.grid, &r, 5, true)
					scribble(twin.grid, &same, 5, true)
				}
				if turn&(turn-1) == 0 || turn < 20 && r.IntN(2) == 0 {
					if err := restore(twin.code, saved(f.code)); err != nil {
						t.Fatalf("seed %d: %v", seed, err)
					}
				}
				if budget := 1 + r.IntN(150); f.Work(budget) != twin.Work(budget) || !bytes.Equal(saved(f.code), saved(twin.code)) {
					t.Fatalf("seed %d: the restored search went its own way", seed)
				}
			}
			if err := restore(twin.code, saved(f.code)); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			if err := twin.check(&exact); err != nil {
				t.Errorf("seed %d, %+v: %v", seed, f.Request(), err)
			}
		}
	})
}

func TestOnlyEditsInReachRestartASearch(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		f := k.on(town(600))
		must(f.grid.AddLink(nav.Link{From: tile(0, 1), To: tile(580, 0), Cost: 900}))
		unitsAround := func(edited nav.Tile) int {
			f.begin(nav.Request{To: tile(140, 140)})
			spent := f.Work(100)
			for range 2 {
				f.grid.SetWall(edited, f.grid.Walkable(edited))
			}
			return spent + f.Work(math.MaxInt)
		}
		calm := unitsAround(tile(-1, -1))
		far, near, linked := unitsAround(tile(580, 580)), unitsAround(tile(0, 2)), unitsAround(tile(580, 0))
		if far != calm || near < calm+100 || linked != near {
			t.Errorf("%d units undisturbed; after an edit %d if far, %d if near and %d if beyond a link", calm, far, near, linked)
		}
	})
}

func TestEditsCannotStarveASearch(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		f := k.on(town(300))
		f.begin(nav.Request{To: tile(299, 299)})
		for turn := range 4 {
			f.grid.SetWall(tile(0, 2), turn%2 == 0)
			f.Work(1)
		}
		if err := f.checkPath(); err != nil {
			t.Error(err)
		}
	})
}

func TestDamagedSearchIsRefusedOrHarmless(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		f := k.on(town(80))
		for _, budget := range []int{0, 100, math.MaxInt} {
			f.begin(nav.Request{From: tile(20, 20), To: tile(79, 60)})
			f.Work(budget)
			data := saved(f.code)
			for at := range data {
				if restore(f.code, data[:at]) == nil {
					t.Errorf("%d of %d bytes were accepted", at, len(data))
				}
				for _, b := range []byte{0, 1, 2, 9, 0x7f, 0x80, 0xff} {
					damaged := bytes.Clone(data)
					damaged[at] = b
					err := restore(f.code, damaged)
					if f.Work(math.MaxInt); f.Status() == nav.Searching || err != nil && f.Status() != nav.BadStart {
						t.Fatalf("% x gives %v and %v", damaged, f.Status(), err)
					}
				}
			}
		}
	})
}
