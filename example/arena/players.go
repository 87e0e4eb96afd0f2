package arena

import (
	"github.com/noumiso/noumiso/planner/neural"
	"github.com/noumiso/noumiso/planner/portfolio"
)

// turn is the steps from one choice of scripts to the next.
const turn = 4

// Player chooses a script for each living unit of a side. The result is by unit, and good until the next call.
type Player func(b *Battle, side int) []int

// Scripted always chooses one script.
func Scripted(script int) Player {
	var all [2 * Army]int
	for i := range all {
		all[i] = script
	}
	return func(*Battle, int) []int { return all[:] }
}

// Searching chooses by portfolio search. It expects the enemy to answer with one of the two strong scripts.
func Searching(method portfolio.Method) (Player, error) {
	answers := func(offers []int, _ *Battle, _ []int) []int { return append(offers, focus, kite) }
	search, err := portfolio.New(portfolio.Options[Battle, Order]{
		Scripts: scripts, Partials: partials(), Enemy: []portfolio.Partial[Battle]{{Offer: answers}},
		Method: method, Stride: turn, Playout: 3 * turn, Margin: 0.05,
	})
	if err != nil {
		return nil, err
	}
	return search.Solve, nil
}

// Taught chooses by a network that [Train] has made.
func Taught(net *neural.Network) Player {
	var (
		row    []float32
		chosen [2 * Army]int
	)
	return func(b *Battle, side int) []int {
		for i := range chosen {
			if b.Side(i) == side {
				row = b.describe(row[:0], i)
				chosen[i] = net.Choose(row)
			}
		}
		return chosen[:]
	}
}

// Play fights the battle to its end, and returns the side that won, or -1 for a draw.
func (b *Battle) Play(players [2]Player) int {
	var (
		chosen [2 * Army]int
		orders [2 * Army]Order
	)
	for !b.Over() {
		for side := 0; side < len(players) && b.step%turn == 0; side++ {
			copy(chosen[side*Army:][:Army], players[side](b, side)[side*Army:])
		}
		for i := range orders {
			if b.Side(i) >= 0 {
				orders[i] = scripts[chosen[i]](b, i)
			}
		}
		b.Step(orders[:])
	}
	switch lead := b.Value(0); {
	case lead > 0:
		return 0
	case lead < 0:
		return 1
	}
	return -1
}

// Wins returns the share of so many battles, each fought from both sides, that a player wins. A draw is no win.
func Wins(player, opponent Player, seed uint64, battles int) float64 {
	wins := 0
	for n := range 2 * battles {
		side, players := n%2, [2]Player{opponent, opponent}
		players[side] = player
		if New(seed, n/2).Play(players) == side {
			wins++
		}
	}
	return float64(wins) / float64(2*battles)
}
