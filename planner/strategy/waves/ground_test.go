package waves_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/waves"
)

// dear is a field on which every unit has worth, and a raider is a scout.
type dear struct{ *field }

func (d dear) Rate(u *strategy.Unit) waves.Rating {
	return [...]waves.Rating{troop: {Strength: 1, Worth: 1, Role: waves.Troop}, raider: {Worth: 1}, hall: {Worth: 10}}[u.Kind]
}

func TestNoWaveDefendsTheEnemysBase(t *testing.T) {
	f := newField(t, waves.Options{})
	f.Director, _ = waves.New(f.grid, dear{f}, waves.Options{})
	f.add(&f.enemies, hall, 1, xy(90, 90))
	f.add(&f.enemies, troop, 3, xy(86, 86))
	f.add(&f.friends, raider, 1, xy(84, 84))
	f.add(&f.friends, troop, 8, xy(10, 10))
	for range 50 {
		f.walk()
		f.Work(f.now, math.MaxInt)
		if all := f.Waves(); len(all) != 1 || all[0].State != waves.Attack {
			t.Fatalf("after %v s the waves are %+v", f.now, all)
		}
	}
	f.add(&f.friends, hall, 1, xy(10, 80))
	f.add(&f.enemies, troop, 5, xy(14, 80))
	if w := f.until(t, waves.Defend, 2); w.Goal != xy(14, 80) {
		t.Errorf("a distant hall is threatened, and the wave defends %v", w.Goal)
	}
}

// foggy is a field that is a scouting.World too.
type foggy struct{ *field }

func (f foggy) Sees(at geom.Vec) bool {
	return slices.ContainsFunc(f.friends, func(u strategy.Unit) bool { return u.At.Dist(at) < 9 })
}

func TestAGameWithFogIsNotSeenThrough(t *testing.T) {
	for _, informed := range []bool{false, true} {
		f := newField(t, waves.Options{})
		f.Director, _ = waves.New(f.grid, foggy{f}, waves.Options{Informed: informed})
		f.add(&f.enemies, hall, 1, xy(90, 90))
		f.add(&f.friends, troop, 5, xy(10, 10))
		if f.Work(0, math.MaxInt); len(f.Waves()) > 0 != informed {
			t.Fatalf("informed is %v, and the waves are %+v", informed, f.Waves())
		}
		if informed {
			continue
		}
		if why := f.Explain()[0].Why; !strings.Contains(why, "No target") {
			t.Errorf("the reserve waits because: %s", why)
		}
		f.friends[0].At = xy(85, 85)
		f.until(t, waves.Attack, 1)
		f.friends[0].At, f.enemies = xy(8, 8), nil // the hall falls in the fog
		if w := f.until(t, waves.Retreat, 60); w.Centre.Dist(xy(90, 90)) > 9 {
			t.Errorf("the wave turned back at %v, before it could see that the hall was gone", w.Centre)
		}
	}
}

func TestTheTimingsAreSettings(t *testing.T) {
	for _, c := range []struct {
		options waves.Options
		state   waves.State
	}{{waves.Options{Retreat: 3}, waves.Retreat}, {waves.Options{Approach: 3}, waves.Harass}, {waves.Options{Regroup: 3}, waves.Regroup}, {waves.Options{March: 3}, waves.Attack}} {
		f := newField(t, c.options)
		units := append(f.add(&f.friends, troop, 1, xy(50, 40)), f.add(&f.friends, troop, 1, xy(50, 60))...)
		f.add(&f.enemies, hall, 1, xy(90, 90))
		if err := f.Launch(f.Ask(), waves.Mission{State: c.state, Goal: xy(90, 90), Pinned: true}, units); err != nil {
			t.Fatal(err)
		}
		for now := range 4 { // nobody walks
			f.Work(float64(now), math.MaxInt)
			if stays := len(f.Waves()) > 0 && f.Waves()[0].State == c.state; stays != (now < 3) {
				t.Errorf("%v, after %d s: %+v", c.state, now, f.Waves())
			}
		}
	}
}
