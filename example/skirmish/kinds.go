package skirmish

import (
	"math"

	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/economy"
)

// The kinds of units, and then of buildings.
const (
	worker strategy.Kind = iota
	soldier
	archer
	rider
	hall
	house
	barracks
	workshop
	tower
	kindCount
)

// The rules that are the same for both sides. Lengths are in tiles.
const (
	// Step is the seconds in a turn, which is a frame of the scene.
	Step           = 0.25
	turnsPerSecond = 4
	// TimeLimit is the seconds after which a match is drawn.
	TimeLimit = 900
	// APM is each side's limit on actions per minute.
	APM = 300

	firstGold, firstWorkers = 100, 5
	mostRoom                = 90
	sight                   = 9
	// A mine pays each of so many workers while a hall of theirs stands near.
	seats, wage, haul = 10, 0.8, 8
)

type traits struct {
	name    string
	cost    float64
	seconds int
	maker   strategy.Kind
	needs   []strategy.Kind
	room    int
	size    int // of a building
	// A blow is struck once a second.
	health, blow, reach, speed float64
}

func traitsOfKinds() *[kindCount]traits {
	needs := func(k strategy.Kind) []strategy.Kind { return []strategy.Kind{k} }
	return &[kindCount]traits{
		worker:   {"worker", 50, 8, hall, nil, -1, 0, 40, 3, 1, 3},
		soldier:  {"soldier", 60, 12, barracks, nil, -1, 0, 110, 9, 1, 2.6},
		archer:   {"archer", 70, 13, barracks, needs(workshop), -1, 0, 60, 10, 5, 2.6},
		rider:    {"rider", 85, 14, barracks, needs(workshop), -1, 0, 100, 11, 1, 4.4},
		hall:     {"hall", 300, 35, worker, nil, 10, 3, 1200, 0, 0, 0},
		house:    {"house", 60, 12, worker, nil, 8, 2, 250, 0, 0, 0},
		barracks: {"barracks", 130, 24, worker, nil, 0, 3, 600, 0, 0, 0},
		workshop: {"workshop", 100, 20, worker, needs(barracks), 0, 2, 400, 0, 0, 0},
		tower:    {"tower", 125, 20, worker, nil, 0, 2, 350, 16, 6.5, 0},
	}
}

func isBuilding(k strategy.Kind) bool { return k >= hall }
func isTroop(k strategy.Kind) bool    { return k >= soldier && k <= rider }

// strength is in soldiers. By Lanchester's square law, it adds up over an army.
func (t *traits) strength(health float64) float64 {
	ranged := 1 + float64(t.reach*0.06)
	return float64(math.Sqrt(t.blow*max(health, 0)/990) * ranged)
}

func catalogue(kinds *[kindCount]traits) (*economy.Catalogue, error) {
	items := make([]economy.Item, kindCount)
	for k := range kindCount {
		t := &kinds[k]
		items[k] = economy.Item{
			Name: t.name, Cost: []float64{t.cost}, Seconds: float64(t.seconds),
			Maker: t.maker, Needs: t.needs, Room: t.room, Multiply: k == barracks,
		}
		if k != worker && k != hall && k != house {
			items[k].Purpose = economy.Army
		}
	}
	return economy.NewCatalogue(items)
}
