package economy_test

import (
	"math"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/economy"
)

// works is a rich town in which making takes time.
type works struct {
	items []economy.Item
	now   float64
	free  [6][]float64 // when each of a kind can next make something
}

func (*works) Funds(int) (stock, income float64) { return 1e6, 1e3 }
func (*works) Room() int                         { return 100 }

func (w *works) Count(k strategy.Kind) (have, free int) {
	for _, at := range w.free[k] {
		if at <= w.now {
			free++
		}
	}
	return len(w.free[k]), free
}

func (w *works) Make(k strategy.Kind) economy.Answer {
	it := w.items[k]
	for i, at := range w.free[it.Maker] {
		if at <= w.now {
			w.free[it.Maker][i], w.free[k] = w.now+it.Seconds, append(w.free[k], w.now+it.Seconds)
			return economy.Started
		}
	}
	return economy.Later
}

func TestMakersAreMultipliedOnlyForWhatIsLeftToMake(t *testing.T) {
	for _, c := range []struct{ knights, least, most int }{{1, 1, 1}, {12, 2, 3}, {100, 8, 25}} {
		w := &works{items: items()}
		w.items[barracks].Multiply, w.items[barracks].Seconds, w.items[knight].Seconds, w.items[knight].Needs = true, 24, 12, nil
		w.free[worker] = make([]float64, 30)
		catalogue, err := economy.NewCatalogue(w.items)
		if err != nil {
			t.Fatal(err)
		}
		m, _ := economy.NewManager(catalogue, w, economy.Policy{})
		for m.Want(knight, c.knights); w.now < 150; w.now++ {
			m.Work(w.now, math.MaxInt)
		}
		if n := len(w.free[barracks]); len(w.free[knight]) != c.knights || n < c.least || n > c.most {
			t.Errorf("%d knights were wanted, and %d came from %d barracks", c.knights, len(w.free[knight]), n)
		}
	}
}

func TestWhatCanNeverBeMadeIsRefusedByName(t *testing.T) {
	for want, spoil := range map[string]func([]economy.Item){
		`"forge" needs "knight", which needs "forge"`:            func(all []economy.Item) { all[forge].Needs[0] = knight },
		`"barracks" needs "knight", which is made by "barracks"`: func(all []economy.Item) { all[barracks].Needs = []strategy.Kind{knight} },
		`"house" needs "house"`:                                  func(all []economy.Item) { all[house].Needs = []strategy.Kind{house} },
		`"knight": nothing can make it`:                          func(all []economy.Item) { all[knight].Maker = knight },
	} {
		all := items()
		spoil(all)
		if _, err := economy.NewCatalogue(all); err == nil || !strings.HasSuffix(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want only %s", err, want)
		}
	}
	sound := items()
	sound[hall].Needs, sound[barracks].Maker = []strategy.Kind{forge}, barracks
	if _, err := economy.NewCatalogue(sound); err != nil {
		t.Errorf("a side can start with a hall and a barracks: %v", err)
	}
}
