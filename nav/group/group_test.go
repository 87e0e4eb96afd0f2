package group_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav/group"
)

func closest(points []geom.Vec) float64 {
	least := math.Inf(1)
	for i, a := range points {
		for _, b := range points[:i] {
			least = min(least, a.Dist(b))
		}
	}
	return least
}

func placesOf(f group.Formation, n int, led bool) (places []geom.Vec) {
	for _, s := range f.AppendSlots(nil, n, 0.4, led) {
		places = append(places, s.At)
	}
	return places
}

func TestShapes(t *testing.T) {
	r := math.Sqrt2
	for shape, want := range map[group.Shape][]geom.Vec{
		group.Line:   {{}, {Y: 2}, {Y: -2}},
		group.Column: {{}, {X: -2}, {X: -4}},
		group.Wedge:  {{}, {X: -r, Y: r}, {X: -r, Y: -r}},
		group.Box:    {{Y: -1}, {Y: 1}, {X: -2, Y: -1}, {X: -2, Y: 1}},
		group.Circle: {{X: 2}, {Y: 2}, {Y: -2}, {X: -2}},
	} {
		f := group.Formation{Shape: shape, Spacing: 2}
		if got := placesOf(f, len(want), false); !slices.EqualFunc(got, want, func(a, b geom.Vec) bool { return a.Dist(b) < 1e-6 }) {
			t.Errorf("%v: got %v, want %v", shape, got, want)
		}
		for n := 1; n < 40; n++ {
			if places := placesOf(f, n, true); closest(places) < 2-1e-6 || places[0] != (geom.Vec{}) {
				t.Errorf("%v of %d with a leader: %v", shape, n, places)
			}
		}
	}
}

func TestCustomFormations(t *testing.T) {
	front, flank := group.Post{Name: "front"}, group.Post{Name: "flank", At: geom.Vec{X: -1, Y: 2}, Follows: "front"}
	f, err := group.Custom(front, flank)
	f.Spacing = 3
	want := []group.Slot{{Follows: -1}, {At: geom.Vec{X: -3, Y: 6}}, {At: geom.Vec{X: -6}, Follows: -1}}
	if got := f.AppendSlots(nil, 3, 0.4, false); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	for want, posts := range map[string][]group.Post{
		"1 to 256 posts":       nil,
		"two posts are named":  {front, front},
		"is no earlier post":   {flank, front},
		"did you mean \"front": {front, {Follows: "fornt"}},
		"must be within":       {{At: geom.Vec{X: math.NaN()}}},
	} {
		if _, err := group.Custom(posts...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
