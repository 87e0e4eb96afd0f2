package squad_test

import (
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/nav/group"
)

func TestFormationsAreSavedAndChecked(t *testing.T) {
	custom, err := group.Custom(group.Post{Name: "point"}, group.Post{At: geom.Vec{X: -1, Y: 2}, Follows: "point"})
	if err != nil {
		t.Fatal(err)
	}
	var got group.Formation
	for _, want := range []group.Formation{custom, {Shape: group.Wedge, Spacing: 2, Chain: true}} {
		s := squad.ExportFormation(want)
		if err := squad.ImportFormation(&got, &s); err != nil || !got.Equal(want) {
			t.Errorf("%+v came back as %+v: %v", want, got, err)
		}
	}
	for _, follows := range []int{-2, 1, 2} {
		s := squad.ExportFormation(custom)
		s.Custom[1].Follows = follows
		if squad.ImportFormation(&got, &s) == nil {
			t.Errorf("post 1 may follow post %d", follows)
		}
	}
}
