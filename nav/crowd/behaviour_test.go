package crowd

import "testing"

func TestMobStaysApart(t *testing.T) {
	s := mob(100, 1)
	s.run(5, func() {
		if depth := deepest(s.agents); depth > 0.15 {
			t.Fatalf("an overlap of %.3f radii", depth)
		}
	})
}

func TestOneTileGap(t *testing.T) {
	s := &scene{deadline: 3, grid: picture(
		"...#...",
		".......",
		"...#...",
	)}
	s.add(Vec{0.5, 1.2}, Vec{6.5, 1.2}, 0.4)
	if q := s.play(); q.arrived != 1 || q.wall > 0 {
		t.Errorf("got %+v", q)
	}
}
