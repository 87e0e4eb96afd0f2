package senses_test

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
)

var hunts = flag.Int("hunts", 12, "how many seeded maps a squad hunts on")

// warren returns 5×4 rooms of 8 tiles, with a door in most walls.
func warren(r *rand.Rand) *nav.Grid {
	g := open(41, 33)
	for y := range 33 {
		for x := range 41 {
			g.SetWall(nav.Tile{X: x, Y: y}, x%8 == 0 || y%8 == 0)
		}
	}
	for y := 0; y < 32; y += 8 {
		for x := 0; x < 40; x += 8 {
			if door := 1 + r.IntN(6); x > 0 {
				g.SetWall(nav.Tile{X: x, Y: y + door}, false)
				g.SetWall(nav.Tile{X: x, Y: y + door + 1}, false)
			}
			if door := 1 + r.IntN(6); y > 0 && (x == 16 || r.IntN(3) > 0) {
				g.SetWall(nav.Tile{X: x + door, Y: y}, false)
				g.SetWall(nav.Tile{X: x + door + 1, Y: y}, false)
			}
		}
	}
	return g
}

// chase has guards hear of a player in the middle of a warren, who runs to hide in another room. One who is restless
// runs on from room to room. It returns how many of the maps they find it on in 20 s, and the seconds that all took.
func chase(t *testing.T, branch string, guards int, rivals, restless bool) (found int, seconds float64) {
	for seed := range *hunts {
		r := rand.New(rand.NewPCG(uint64(seed), 1))
		s := newStage(t, warren(r), noumiso.Config{})
		tree, start := s.tree("[Wait: 2, "+branch+", Wait: 99]"), mid(20, 12)
		var stops []noumiso.Vec
		for len(stops) == 0 || restless && len(stops) < 8 {
			if at := mid(8*r.IntN(5)+1+6*r.IntN(2), 8*r.IntN(4)+1+6*r.IntN(2)); at.Dist(start) > 8 {
				stops = append(stops, at)
			}
		}
		player := s.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 9}, With: components.HasRoute}, start)
		for _, at := range stops {
			s.Get(player).Route.Go(nav.Order{Goal: at, Queued: true})
		}
		var squad []noumiso.Entity
		for i := range guards {
			kind := noumiso.Kind{Tree: tree, Sensors: noumiso.Sensors{Receives: sensors.Told}}
			if rivals {
				kind.Agent.Team = uint8(i)
				for j := range i {
					s.Relations().Set(uint8(i), uint8(j), sensors.Neutral)
				}
			}
			squad = append(squad, s.Spawn(kind, mid(18+i, 14)))
			s.tell(squad[i], player, start)
		}
		s.Steps(150)
		for _, e := range squad { // the player has had time to leave the room
			eyes := s.Get(e).Sensors
			eyes.Sight, eyes.Seen = noumiso.Sight{Range: 10, Cone: geom.Degrees(120)}, s.enemy
		}
		if s.until(20, func() bool { return s.anySees(squad) }) {
			found++
		}
		seconds += s.Now()
	}
	return found, seconds
}

func TestASquadFindsAPlayerWhoHasSlippedAway(t *testing.T) {
	for _, restless := range []bool{false, true} {
		waiting, _ := chase(t, "Pursue", 4, false, restless)
		searching, sharing := chase(t, "Pursue, Search", 4, false, restless)
		t.Logf("restless %v, of %d: found %d by waiting, and %d by searching, in %.0f s", restless, *hunts, waiting, searching, sharing)
		if searching <= waiting || 4*searching < 3**hunts {
			t.Error("a search should find more than waiting does, and most of all")
		}
		if restless { // it runs into guards wherever they are, so sharing gains nothing
			continue
		}
		if _, apart := chase(t, "Pursue, Search", 4, true, false); sharing >= apart {
			t.Errorf("a shared search took %.0f s, and searches apart %.0f s", sharing, apart)
		}
	}
}
