package flight_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
)

// meddle does one thing that a game might, sensible or not.
func (s *sky) meddle(random *rand.Rand) {
	number := func(most float64) float64 {
		if random.IntN(25) == 0 {
			return []float64{math.NaN(), math.Inf(1), -1e300, 1e9, -3, 0}[random.IntN(6)]
		}
		return random.Float64() * most
	}
	all := slices.Collect(s.Agents().All())
	e, at := all[random.IntN(len(all))], vec(number(48), number(48))
	switch set := s.world.Get(e); random.IntN(14) {
	case 0:
		s.world.Remove(e)
		s.world.Spawn(s.bat, at)
	case 1:
		s.world.Place(e, at)
	case 2:
		s.SetAltitude(e, number(10)*tile)
	case 3:
		s.FlyAt(e, number(10)*tile)
	case 4:
		set.Agent.Radius = number(1.2) * tile
	case 5:
		set.Agent.Speed, set.Agent.Acceleration = number(20)*tile, number(40)*tile
	case 6:
		set.Agent.Movement = s.bat.Agent.Movement - set.Agent.Movement
	case 7, 8:
		x, y := random.IntN(48), random.IntN(48)
		wall(s.Grid(), x, y, x+random.IntN(5), y+random.IntN(5), number(10))
	case 9:
		s.Grid().SetHeights(s.Grid().TileAt(at), (number(8)-4)*tile, 0)
	case 10:
		set.Route.Go(nav.Order{Target: all[random.IntN(len(all))], Within: number(3) * tile})
	default:
		set.Route.Go(nav.Order{Goal: at, Within: number(2) * tile, Pace: number(1), Partial: random.IntN(2) == 0, Wait: random.IntN(4) == 0, Queued: random.IntN(4) == 0})
	}
}

func TestHavocRollsBackExactly(t *testing.T) {
	for seed := range uint64(*seeds) {
		s := newSky(t, noumiso.Config{Budget: 3000, Workers: 1}, city(seed))
		for i := range 12 {
			s.world.Spawn(s.bat, vec(2, float64(2+3*i)))
		}
		var saved noumiso.Snapshot
		for round := range uint64(20) {
			play := func() uint64 {
				random := rand.New(rand.NewPCG(seed, round))
				for range 15 {
					s.meddle(random)
					s.Step()
				}
				return s.Hash()
			}
			s.Save(&saved)
			want := play()
			if err := s.Restore(&saved); err != nil || play() != want {
				t.Fatalf("seed %d, round %d: the hashes differ, or %v", seed, round, err)
			}
		}
	}
}
