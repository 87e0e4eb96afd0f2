package strategy_test

import (
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/strategy"
)

const maxAPM = 60_000 // as documented

func limiter(t *testing.T, p strategy.Pace) *strategy.Limiter {
	t.Helper()
	l, err := strategy.NewLimiter(p)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestTheLimitHoldsInEveryWindow(t *testing.T) {
	for seed := range uint64(40) {
		random := rng.New(seed, 0)
		pace := strategy.Pace{APM: 1 + random.IntN(400)}
		pace.Burst = 1 + random.IntN(pace.APM)
		l, times := limiter(t, pace), []float64{}
		for now := 0.; now < 300; now += float64(random.IntN(64)) / 64 {
			for range random.IntN(30) {
				l.Offer(strategy.Order{Unit: strategy.ID(random.IntN(50)), Value: random.Float64()}, now)
			}
			l.Issue(now, func(strategy.Order) bool { times = append(times, now); return true })
			if random.IntN(20) == 0 { // a restored limiter remembers the last minute
				w := wire.Writer(nil)
				l.Code(&w)
				r := wire.Reader(w.Bytes())
				l = limiter(t, pace)
				l.Code(&r)
			}
		}
		for actions, span := range map[int]float64{pace.APM: 60, pace.Burst: 60*float64(pace.Burst)/float64(pace.APM) - 2e-3} {
			for i := actions; i < len(times); i++ {
				if times[i]-times[i-actions] < span {
					t.Fatalf("%+v: %d actions from %v to %v", pace, actions+1, times[i-actions], times[i])
				}
			}
		}
		if pace.Burst >= 10 && len(times) < 2*pace.APM || l.Actions() != len(times) {
			t.Errorf("%+v: %d actions in five minutes, and it counts %d", pace, len(times), l.Actions())
		}
	}
}

func TestValuableOrdersGoFirst(t *testing.T) {
	const dead, cancelled = 5, 6
	l := limiter(t, strategy.Pace{APM: 60, Burst: 2, Patience: 3})
	for unit, value := range []float64{math.NaN(), 1, 7, 3, 9, 8, 8, 0} {
		l.Offer(strategy.Order{Unit: strategy.ID(unit), Value: value}, 0)
	}
	l.Offer(strategy.Order{Unit: 1, Value: 5}, 0)
	l.Cancel(cancelled)
	if o, ok := l.Waiting(1); !ok || o.Value != 5 {
		t.Errorf("unit 1 waits for %+v", o)
	}
	for now, want := range [][]strategy.ID{{4, 2}, {}, {1, 3}, {}, {}} { // the last two grow stale
		var got []strategy.ID
		l.Issue(float64(now), func(o strategy.Order) bool {
			if o.Unit != dead {
				got = append(got, o.Unit)
			}
			return o.Unit != dead
		})
		if !slices.Equal(got, want) {
			t.Errorf("at %d s it issued %v, want %v", now, got, want)
		}
	}
}

func TestABadPaceIsRefused(t *testing.T) {
	for _, p := range []strategy.Pace{{}, {APM: maxAPM + 1}, {APM: 5, Burst: 6}, {APM: 5, Patience: math.NaN()}} {
		if _, err := strategy.NewLimiter(p); err == nil {
			t.Errorf("%+v is accepted", p)
		}
	}
}

// archery has a unit's kind as its damage and as its priority.
type archery struct{}

func (archery) Priority(u *strategy.Unit) float64 { return float64(u.Kind) }

func (archery) Damage(s, t *strategy.Unit) float64 {
	if s.At.Dist(t.At) > 4 {
		return 0
	}
	return float64(s.Kind)
}

func TestFireIsSpreadByPriorityWithoutOverkill(t *testing.T) {
	var a strategy.Assigner
	for seed := range uint64(500) {
		random := rng.New(seed, 0)
		army := func() []strategy.Unit {
			units := make([]strategy.Unit, random.IntN(12))
			for i := range units {
				u := &units[i]
				u.ID, u.Kind, u.Health = strategy.ID(i+1), strategy.Kind(1+random.IntN(9)), float64(random.IntN(25))
				u.At.X, u.Target = random.Between(0, 12), strategy.ID(random.IntN(12))
			}
			return units
		}
		shooters, targets := army(), army()
		chosen, _ := a.Assign(shooters, targets, archery{})
		left := make([]float64, len(targets))
		for i := range targets {
			left[i] = targets[i].Health
		}
		for s, i := range chosen {
			if i >= 0 {
				left[i] -= archery{}.Damage(&shooters[s], &targets[i])
			}
		}
		for s, own := range chosen {
			for i := range targets {
				switch damage := (archery{}).Damage(&shooters[s], &targets[i]); {
				case i == own && (damage == 0 || left[i]+damage <= 0):
					t.Fatalf("seed %d: shooter %d is wasted on target %d", seed, s, i)
				case damage > 0 && left[i] > 0 && (own < 0 || targets[own].Kind < targets[i].Kind):
					t.Fatalf("seed %d: shooter %d neglects target %d", seed, s, i)
				}
			}
		}
		if seed == 0 && testing.AllocsPerRun(3, func() { a.Assign(shooters, targets, archery{}) }) > 0 {
			t.Error("it allocates")
		}
	}
}

func TestAShooterWithNoOtherChoiceIsUsedFirst(t *testing.T) {
	shooters, targets := []strategy.Unit{{Kind: 5}, {Kind: 5}}, []strategy.Unit{{ID: 1, Kind: 2, Health: 5}, {ID: 2, Kind: 1, Health: 5}}
	shooters[0].At.X, targets[1].At.X = 3, 6
	if chosen, _ := new(strategy.Assigner).Assign(shooters, targets, archery{}); !slices.Equal(chosen, []int{1, 0}) {
		t.Errorf("got %v", chosen)
	}
}
