package portfolio_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/portfolio"
)

// lottery is a game of four units whose value is a hash of all that they have done.
type lottery struct{ hash uint64 }

func (l *lottery) CopyFrom(other *lottery) { *l = *other }
func (l *lottery) Units() int              { return 4 }
func (l *lottery) Side(unit int) int       { return unit / 2 }
func (l *lottery) Over() bool              { return l.hash%7 == 0 }
func (l *lottery) Value(side int) float64 {
	return float64(1-2*side) * float64(int64(l.hash)) / (1 << 63)
}
func (l *lottery) Code(c *wire.Coder) { c.Word(&l.hash) }

func (l *lottery) Step(actions []int) int {
	for _, a := range actions {
		l.hash = rng.Mix(l.hash + uint64(a) + 1)
	}
	return 5
}

func config(method portfolio.Method) portfolio.Options[lottery, int] {
	c := portfolio.Options[lottery, int]{Method: method, Rounds: 2, Effort: math.MaxInt}
	for i := range 3 {
		c.Scripts = append(c.Scripts, func(*lottery, int) int { return i })
	}
	c.Partials = []portfolio.Partial[lottery]{{Alone: true, Offer: func(scripts []int, l *lottery, units []int) []int { return append(scripts, offers(*l, units[0])...) }}}
	return c
}

var offered = [...][]int{{0, 1, 2}, {2, 0}, {1, 2}}

func offers(l lottery, unit int) []int { return offered[(l.hash>>8+uint64(unit))%3] }

// minimax is the brute-force twin. The units of a side choose first, and those in chosen already have.
func minimax(l lottery, side, rounds int, chosen []int) float64 {
	if rounds == 0 || l.Over() {
		return l.Value(side)
	}
	if len(chosen) == 4 {
		l.Step(slices.Concat(chosen[2*side:], chosen[:2*side]))
		return minimax(l, side, rounds-1, nil)
	}
	var values []float64
	for _, script := range offers(l, (len(chosen)+2*side)%4) {
		values = append(values, minimax(l, side, rounds, append(slices.Clip(chosen), script)))
	}
	if len(chosen) < 2 {
		return slices.Max(values)
	}
	return slices.Min(values)
}

func methods() []func() portfolio.Method {
	return []func() portfolio.Method{func() portfolio.Method { return new(portfolio.AlphaBeta) }, func() portfolio.Method { return new(portfolio.UCT) }}
}

func search(c portfolio.Options[lottery, int]) *portfolio.Search[lottery, int] {
	s, err := portfolio.New(c)
	if err != nil {
		panic(err)
	}
	return s
}

func Example() {
	s := search(config(new(portfolio.UCT)))
	for s.Begin(&lottery{hash: 1}, 0); s.Running(); {
		s.Work(500) // a frame's share
	}
	fmt.Println(s.Scripts())
	// Output: [2 0 -1 -1]
}

func TestBothMethodsFindTheMinimaxChoice(t *testing.T) {
	var spent [2]int
	for i, method := range methods() {
		s := search(config(method()))
		for seed := range uint64(40) {
			l, side := lottery{7*rng.Mix(seed)>>8*7 + 1}, int(seed%2)
			chosen := s.Solve(&l, side)
			if got, want := minimax(l, side, 2, chosen[2*side:][:2]), minimax(l, side, 2, nil); got != want || chosen[2-2*side] != -1 {
				t.Errorf("method %d, seed %d: %v is worth %v, but the best is worth %v", i, seed, chosen, got, want)
			}
			spent[i] += s.Spent()
		}
		if n := allocs.Count(func() { s.Solve(&lottery{8}, 0) }); n > 1 { // the lottery
			t.Errorf("method %d allocates %d times", i, n)
		}
	}
	if spent[0] > spent[1]/2 {
		t.Errorf("pruning spent %d, and the whole tree %d", spent[0], spent[1])
	}
}

func TestSlicingAndSavingChangeNothing(t *testing.T) {
	for i, method := range methods() {
		limited := func() *portfolio.Search[lottery, int] {
			c := config(method())
			c.Effort, c.Playout = 3000, 2
			return search(c)
		}
		for seed := range uint64(10) {
			whole, sliced, l := limited(), limited(), lottery{7*seed + 1}
			want := whole.Solve(&l, 1)
			for sliced.Begin(&l, 1); sliced.Running(); {
				spent, saved := sliced.Work(20), wire.Encode(sliced)
				if sliced = limited(); wire.Decode(sliced, saved) != nil || spent > 80 {
					t.Fatalf("a slice spent %d, or cannot be restored", spent)
				}
			}
			if !slices.Equal(sliced.Scripts(), want) || sliced.Spent() != whole.Spent() || whole.Spent() > 3080 {
				t.Errorf("method %d: %v for %d, but whole %v for %d", i, sliced.Scripts(), sliced.Spent(), want, whole.Spent())
			}
		}
	}
}

func TestABadConfigIsRefused(t *testing.T) {
	scripts := config(nil).Scripts
	for _, c := range []portfolio.Options[lottery, int]{{}, {Scripts: append(scripts, nil)}, {Scripts: scripts, Rounds: -1}, {Scripts: scripts, Margin: math.NaN()}} {
		if _, err := portfolio.New(c); err == nil {
			t.Errorf("%+v was accepted", c)
		}
	}
}
