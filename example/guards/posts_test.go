package guards_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/guards"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

func TestAMapPostsAgentsAndGuardsWalkTheirBeats(t *testing.T) {
	grid, err := mapfile.Picture(`
		......#.
		.####.#.
		......#.`, nav.Layout{})
	if err != nil {
		t.Fatal(err)
	}
	at := func(x, y int) noumiso.Vec { return grid.Center(nav.Tile{X: x, Y: y}) }
	posts := guards.Posts(grid, []mapfile.Object{
		{Type: "NPC", Position: at(0, 0), Points: []noumiso.Vec{at(0, 0), at(5, 0), at(7, 1), at(5, 2)}},
		{Name: "player_start", Position: at(8, 0)},
		{Type: "Item", Position: at(0, 2)},
		{Type: "G", Position: at(99, 0)},
	})
	want := []guards.Post{{At: at(0, 0), Beat: []noumiso.Vec{at(0, 0), at(5, 0), at(5, 2), at(5, 0)}}, {At: at(7, 0), Intruder: true}}
	if diff := cmp.Diff(want, posts); diff != "" {
		t.Fatal(diff)
	}

	s, err := guards.New(guards.Options{Posts: posts[:1], Config: noumiso.Config{Grid: grid}})
	if err != nil {
		t.Fatal(err)
	}
	defer s.AI.Close()
	reached := 0
	for range 1200 {
		s.AI.Step()
		for e := range s.AI.Agents().All() {
			if p := s.World.Position(e); p.Dist(want[0].Beat[reached%4]) < 0.75 {
				reached++
			} else if p.X < 4 && p.Y > 2 {
				t.Fatalf("the guard has strayed to %v", p)
			}
		}
	}
	if reached < 8 {
		t.Errorf("the guard reached %d stops", reached)
	}
}
