package parking

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/nav"
)

func newScene(t *testing.T, seed uint64) *Scene {
	t.Helper()
	s, err := New(noumiso.Config{Seed: seed, Workers: 1}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTheCharacterClearsTheLot(t *testing.T) {
	seen := map[string]bool{}
	var total Score
	for seed := range effort.Pick[uint64](3, 8) {
		s, outside := newScene(t, seed), 0
		for range 120 * 60 {
			s.Step()
			seen[s.Doing()] = true
			// A survey comes every six frames.
			if car := s.target.Get(s.board(s.Character)); !s.AI.Agents().Alive(car) || inLot(s.World.Position(car)) {
				outside = 0
			} else if outside++; outside > 7 {
				t.Fatalf("seed %d: it is after a car at %v, outside the lot", seed, s.World.Position(car))
			}
		}
		score := s.Score()
		if score.Cleared < 20 || score.Fetched < 5 || score.Singed > 0 {
			t.Errorf("seed %d: %+v", seed, score)
		}
		total.Cleared, total.Hurt, total.Escaped = total.Cleared+score.Cleared, total.Hurt+score.Hurt, total.Escaped+score.Escaped
	}
	if total.Hurt*20 > total.Cleared || total.Escaped == 0 {
		t.Errorf("in all: %+v", total)
	}
	for _, word := range []string{"waiting", "fleeing", "fetching", "approaching", "attacking", "backing"} {
		if !seen[word] {
			t.Errorf("it was never %s", word)
		}
	}
}

func TestTheCarsDriveAsVehicles(t *testing.T) {
	s, faced := newScene(t, 1), map[noumiso.Entity]geom.Vec{}
	var moving, sliding, tight int
	for range 120 * 60 {
		s.Step()
		for car := range s.AI.Agents().Team(carTeam) {
			v, facing := s.AI.Agents().Velocity(car), s.AI.Agents().Facing(car)
			if was, known := faced[car]; known && (v != geom.Vec{} || was != facing) {
				moving++
				if v.Dot(facing) < 0.999*v.Len() {
					sliding++
				} else if was.Dist(facing)*s.car.Agent.Turning.Radius() > 1.01*v.Len()/60 {
					tight++
				}
			}
			faced[car] = facing
		}
	}
	if moving < 10_000 || sliding*100 > moving || tight*25 > moving {
		t.Errorf("of %d steps, %d are not forwards, and %d turn too tightly", moving, sliding, tight)
	}
}

// stage is the lot with no traffic but what a test puts there.
type stage struct{ *Scene }

func (s stage) put(team uint8, x, y float64) noumiso.Entity {
	agent := noumiso.Agent{Team: team, Radius: 0.8}
	if team == itemTeam {
		agent.Radius = -1
	}
	return s.World.Spawn(noumiso.Kind{Agent: agent, With: components.HasBlackboard}, geom.Vec{X: x, Y: y})
}

// run returns the words for what the character did, without repeats.
func (s stage) run(frames int) string {
	var words []string
	for range frames {
		s.AI.Step()
		s.obey(s.World.Get(s.Character).Intent)
		if len(words) == 0 || words[len(words)-1] != s.Doing() {
			words = append(words, s.Doing())
		}
	}
	return strings.Join(words, " ")
}

func TestItsPriorities(t *testing.T) {
	s := stage{newScene(t, 1)}
	s.World.Place(s.Character, geom.Vec{X: 16, Y: 16})
	s.put(carTeam, 1.5, 16) // outside the lot
	expect := func(want string) {
		if s.run(15); s.Doing() != want {
			t.Errorf("it is %s; want %s", s.Doing(), want)
		}
	}
	expect("waiting")
	s.put(carTeam, 40, 16)
	expect("approaching")
	s.put(itemTeam, 10, 16)
	expect("fetching")
	s.put(tankTeam, 20, 16)
	expect("fleeing")
}

func TestItBacksOutOfItsOwnBlast(t *testing.T) {
	s := stage{newScene(t, 1)}
	s.arm(rocket)
	car := s.put(carTeam, 26, 16)
	if got := s.run(120); !strings.HasPrefix(got, "waiting backing attacking") || !s.burns(car) || s.Score().Singed > 0 {
		t.Errorf("it was %q, with %+v", got, s.Score())
	}
}

func TestItRecoversWhenStuck(t *testing.T) {
	s := stage{newScene(t, 1)}
	// A weapon lies in an alcove whose mouth a bollard blocks.
	for i := range 9 {
		s.AI.Grid().SetWall(nav.Tile{X: 27 + i%3, Y: 15 + i/3}, i != 3 && i != 4)
	}
	item, car := s.put(itemTeam, 28.7, 16.5), s.put(carTeam, 12, 16)
	s.World.Spawn(noumiso.Kind{}, geom.Vec{X: 27.3, Y: 16.5})
	if got := s.run(1500); !strings.Contains(got, "fetching unsticking") || !s.burns(car) || !s.AI.Agents().Alive(item) {
		t.Errorf("it was %q", got)
	}
}

func TestAPlayerWithTheSameGamepadPlaysTheSameGame(t *testing.T) {
	ai, player := newScene(t, 2), newScene(t, 2)
	gamepad, err := player.Definitions.Input("Gamepad", func(*noumiso.Actor) noumiso.Intent {
		return *ai.World.Get(ai.Character).Intent
	})
	if err != nil {
		t.Fatal(err)
	}
	player.World.Get(player.Character).TreeCursor.Run(gamepad)
	for range 3600 {
		ai.Step()
		player.Step()
	}
	if a, p := ai.World.Position(ai.Character), player.World.Position(player.Character); a != p || ai.Score() != player.Score() || ai.Score().Cleared == 0 {
		t.Errorf("the AI is at %v with %+v; the player at %v with %+v", a, ai.Score(), p, player.Score())
	}
}

func TestASnapshotIsTheWholeGame(t *testing.T) {
	s := newScene(t, 3)
	run := func(frames int) (uint64, Score) {
		for range frames {
			s.Step()
		}
		return s.AI.Hash(), s.Score()
	}
	var saved noumiso.Snapshot
	for range 20 {
		s.AI.Save(&saved)
		hash, score := run(131)
		if err := s.AI.Restore(&saved); err != nil {
			t.Fatal(err)
		}
		if again, scoreAgain := run(131); again != hash || scoreAgain != score {
			t.Fatalf("frame %d differs after a restore", s.AI.Frame())
		}
	}
}

func TestEditingTheFileChangesTheRunningGame(t *testing.T) {
	text, err := os.ReadFile(TreeFile)
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{TreeFile: {Data: text}}
	scene, err := New(noumiso.Config{Workers: 1}, files)
	if err != nil {
		t.Fatal(err)
	}
	s := stage{scene}
	edit := func(old, replacement string) error {
		files[TreeFile].Data = []byte(strings.Replace(string(text), old, replacement, 1))
		_, err := s.Definitions.Reload()
		return err
	}
	s.arm(gun)
	car := s.put(carTeam, 40, 16)
	s.run(30)
	if err := edit("If: car\n", "If: cra\n"); err == nil || !strings.Contains(err.Error(), `did you mean "car"`) || s.run(30) != "approaching" {
		t.Errorf("with a broken file it is %s, and the error is %v", s.Doing(), err)
	}
	if err := edit("If: car\n", "If: car && ammo > 99\n"); err != nil {
		t.Fatal(err)
	}
	if got := s.run(300); got != "waiting" || s.burns(car) || s.weapon.Get(s.board(s.Character)) != gun {
		t.Errorf("after the edit it was %q", got)
	}
}
