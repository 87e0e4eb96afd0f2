package arena

import (
	"slices"

	"github.com/noumiso/noumiso/planner/neural"
)

// Course says how to teach a network the search's choices.
type Course struct {
	Seed            uint64
	Battles, Epochs int
	// Progress, unless it is nil, is called after each epoch.
	Progress func(epoch int, loss float64)
}

// The usual length of a course.
const (
	UsualBattles = 1500
	UsualEpochs  = 8
)

// Report is how a network does on battles that it was not trained on, a quarter as many as it was.
type Report struct {
	// Agreement is the share of the search's choices that it makes too. Commonest is what always making one choice
	// would score, and Usual what never leaving the partial players' first offer would.
	Agreement, Commonest, Usual float64
	// Choices is how many were compared.
	Choices int
}

// Train makes a network that chooses a unit's script as the portfolio search does.
func Train(c Course) (*neural.Network, Report, error) {
	teacher, err := Searching(nil)
	if err != nil {
		return nil, Report{}, err
	}
	net, err := neural.New(neural.Design{Inputs: featureNames(), Outputs: ScriptNames(), Hidden: []int{48, 24}}, c.Seed)
	if err != nil {
		return nil, Report{}, err
	}
	lessons, _ := watch(teacher, c.Seed, 0, c.Battles)
	if err := net.Train(lessons, neural.Training{Epochs: c.Epochs, Batch: 128, Decay: 0.05, Seed: c.Seed, Progress: c.Progress}); err != nil {
		return nil, Report{}, err
	}
	exam, usual := watch(teacher, c.Seed, c.Battles, (c.Battles+3)/4)
	counts := make([]int, len(scripts))
	for _, choice := range exam.Choices {
		counts[choice]++
	}
	n := len(exam.Choices)
	r := Report{Commonest: float64(slices.Max(counts)) / float64(n), Usual: float64(usual) / float64(n), Choices: n}
	r.Agreement, err = net.Agreement(exam)
	return net, r, err
}

// watch notes a teacher's choices in some battles against each script in turn, and how many were the first offer.
func watch(teacher Player, seed uint64, first, battles int) (e neural.Examples, usual int) {
	noted := func(b *Battle, side int) []int {
		chosen := teacher(b, side)
		for i, script := range chosen {
			if b.Side(i) == side {
				e.Inputs, e.Choices = b.describe(e.Inputs, i), append(e.Choices, script)
				if script == b.firstOffer(i) {
					usual++
				}
			}
		}
		return chosen
	}
	for n := first; n < first+battles; n++ {
		opponent := Scripted(n / 2 % len(scripts))
		players := [2]Player{opponent, opponent}
		players[n%2] = noted
		New(seed, n).Play(players)
	}
	return e, usual
}

func (b *Battle) firstOffer(unit int) int {
	p := partials()[b.units[unit].kind]
	var kin []int
	for i := range b.units {
		if b.Side(i) == b.Side(unit) && p.Takes(b, i) {
			kin = append(kin, i)
		}
	}
	return p.Offer(nil, b, kin)[0]
}
