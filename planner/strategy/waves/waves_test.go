package waves_test

import (
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/waves"
)

const (
	troop strategy.Kind = iota
	raider
	hall
)

// field is a game in which friends walk, and nobody fights.
type field struct {
	*waves.Director
	grid             *nav.Grid
	options          waves.Options
	friends, enemies []strategy.Unit
	orders           map[strategy.ID]strategy.Order
	given            int
	last             strategy.ID
	now              float64
}

func xy(x, y float64) geom.Vec { return geom.Vec{X: x, Y: y} }

func newField(t *testing.T, o waves.Options) *field {
	f := &field{options: o, orders: map[strategy.ID]strategy.Order{}}
	f.grid, _ = nav.NewGrid(100, 100, nav.Layout{})
	var err error
	if f.Director, err = waves.New(f.grid, f, o); err != nil {
		t.Fatal(err)
	}
	f.add(&f.friends, hall, 1, xy(8, 8))
	return f
}

func (f *field) Friends(dst []strategy.Unit) []strategy.Unit { return append(dst, f.friends...) }
func (f *field) Enemies(dst []strategy.Unit) []strategy.Unit { return append(dst, f.enemies...) }
func (f *field) Hidden() float64                             { return 0 }
func (f *field) Rally() geom.Vec                             { return xy(10, 10) }
func (f *field) Order(o strategy.Order)                      { f.orders[o.Unit], f.given = o, f.given+1 }

func (f *field) Rate(u *strategy.Unit) waves.Rating {
	return [...]waves.Rating{troop: {Strength: 1, Role: waves.Troop}, raider: {Strength: 1, Role: waves.Raider}, hall: {Worth: 10}}[u.Kind]
}

func (f *field) add(side *[]strategy.Unit, k strategy.Kind, n int, at geom.Vec) (ids []strategy.ID) {
	for range n {
		f.last++
		*side, ids = append(*side, strategy.Unit{ID: f.last, Kind: k, At: at, Health: 1}), append(ids, f.last)
	}
	return ids
}

func (f *field) walk() {
	f.now++
	for i, u := range f.friends {
		if o, ok := f.orders[u.ID]; ok {
			f.friends[i].At = u.At.Add(o.At.Sub(u.At).Unit().Scale(min(3, o.At.Dist(u.At))))
		}
	}
}

// until plays until the first wave is in a state, or with 0 until there is none.
func (f *field) until(t *testing.T, want waves.State, seconds int) waves.Wave {
	t.Helper()
	for range seconds {
		f.walk()
		f.Work(f.now, math.MaxInt)
		if w := append(slices.Clone(f.Waves()), waves.Wave{})[0]; w.State == want {
			return w
		}
	}
	t.Fatalf("no wave came to %v: %+v", want, f.Waves())
	return waves.Wave{}
}

func TestAnAttackWaitsForOddsRegroupsAndRetreats(t *testing.T) {
	f := newField(t, waves.Options{})
	f.add(&f.enemies, hall, 1, xy(90, 90))
	f.add(&f.enemies, troop, 4, xy(88, 88))
	f.add(&f.friends, troop, 5, f.Rally())
	f.until(t, 0, 1)
	f.add(&f.friends, troop, 1, f.Rally())
	if w := f.until(t, waves.Attack, 1); w.Goal != xy(90, 90) || len(w.Units) != 6 {
		t.Errorf("%+v", w)
	}
	f.friends[1].At = xy(5, 80)
	f.until(t, waves.Regroup, 8)
	f.until(t, waves.Attack, 11)
	f.add(&f.enemies, troop, 9, xy(88, 88))
	f.until(t, waves.Retreat, 60)
	if f.until(t, 0, 60); f.Tokens() != 4 || f.friends[2].At.Dist(f.Rally()) > 8 {
		t.Errorf("%d tokens, and a troop at %v", f.Tokens(), f.friends[2].At)
	}
}

func TestARaidStrikesTheWeakSpotAndLeaves(t *testing.T) {
	f := newField(t, waves.Options{})
	f.add(&f.enemies, hall, 3, xy(50, 50))
	f.add(&f.enemies, troop, 20, xy(50, 52))
	f.add(&f.enemies, hall, 1, xy(90, 10))
	ids := f.add(&f.friends, raider, 2, f.Rally())
	if w := f.until(t, waves.Harass, 1); w.Goal != xy(90, 10) || f.orders[ids[0]].Verb != strategy.Move {
		t.Errorf("%+v", w)
	}
	if w := f.until(t, waves.Retreat, 60); w.Centre != xy(90, 10) || f.now < 36 {
		t.Errorf("at %v s: %+v", f.now, w)
	}
}

func TestADefenceFormsAndEnds(t *testing.T) {
	f := newField(t, waves.Options{RoundWalls: true})
	f.add(&f.friends, troop, 10, f.Rally())
	f.add(&f.enemies, troop, 1, xy(12, 6))
	if w := f.until(t, waves.Defend, 1); w.Goal != xy(12, 6) || len(w.Units) != 3 {
		t.Errorf("%+v", w)
	}
	f.enemies = nil
	f.until(t, 0, 1)
}

func TestAnUncontrolledWaveGetsOneOrder(t *testing.T) {
	f := newField(t, waves.Options{Scripted: true})
	if err := f.Launch(f.Ask(), waves.Mission{State: waves.Uncontrolled, Goal: xy(50, 9), Pinned: true}, f.add(&f.friends, troop, 1, f.Rally())); err != nil {
		t.Fatal(err)
	}
	f.add(&f.enemies, troop, 9, xy(9, 9))
	for range 30 {
		f.until(t, waves.Uncontrolled, 1)
	}
	if f.given != 1 {
		t.Errorf("%d orders", f.given)
	}
}

func TestNoTokenIsLostWhoeverDiesWhen(t *testing.T) {
	for seed := range uint64(30) {
		f, random, most := newField(t, waves.Options{Tokens: 3, Smallest: 2}), rng.New(seed, 0), 0
		place := func() geom.Vec { return xy(random.Between(0, 100), random.Between(0, 100)) }
		for range 200 {
			side := []*[]strategy.Unit{&f.friends, &f.friends, &f.enemies}[random.IntN(3)]
			switch ids := f.add(side, strategy.Kind(random.IntN(3)), random.IntN(4), place()); random.IntN(12) {
			case 0:
				*side = slices.DeleteFunc(*side, func(strategy.Unit) bool { return random.IntN(4) > 0 })
			case 1:
				if id := f.Ask(); f.Launch(id, waves.Mission{State: waves.State(random.IntN(8))}, ids) != nil && f.Holds(id) {
					t.Fatal("a wave that could not set out kept its token")
				} else if !f.Holds(id) {
					f.End(id)
				}
			}
			f.walk()
			f.Work(f.now, 1+random.IntN(3000))
			saved := wire.Encode(f.Director)
			if f.Director, _ = waves.New(f.grid, f, f.options); wire.Decode(f.Director, saved) != nil {
				t.Fatal("a director cannot be restored")
			}
			var all []strategy.ID
			for _, w := range f.Waves() {
				all = append(all, w.Units...)
			}
			if most = max(most, len(f.Waves())); len(slices.Compact(slices.Sorted(slices.Values(all)))) != len(all) {
				t.Fatalf("seed %d: a unit is in two waves: %+v", seed, f.Waves())
			}
		}
		f.friends = nil
		if f.until(t, 0, 2); most != 3 || f.Tokens() != 3 {
			t.Errorf("seed %d: at most %d waves, and %d tokens at the end", seed, most, f.Tokens())
		}
	}
}

func TestALaunchedWaveIsNotMergedAndGoesOnAfterARecall(t *testing.T) {
	f := newField(t, waves.Options{Scripted: true})
	f.add(&f.enemies, hall, 1, xy(90, 90))
	for range 2 {
		if err := f.Launch(f.Ask(), waves.Mission{State: waves.Attack}, f.add(&f.friends, troop, 2, f.Rally())); err != nil {
			t.Fatal(err)
		}
	}
	f.add(&f.enemies, troop, 1, xy(9, 9))
	f.until(t, waves.Defend, 2)
	f.enemies = f.enemies[:1]
	if w := f.until(t, waves.Attack, 2); w.Goal != xy(90, 90) || len(f.Waves()) != 2 {
		t.Errorf("%+v", f.Waves())
	}
}
