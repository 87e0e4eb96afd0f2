package mapfile_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav/mapfile"
)

func TestAnLDtkLevelHasItsValuesAndEntities(t *testing.T) {
	m := open(t, folder(t), "keep.ldtk", mapfile.Options{Rules: []mapfile.Rule{{Property: "class=mud", Cost: 3}}})
	if got := draw(m.Grid); got != strings.Replace(keep, "b", ".", 1) || m.Grid.TileSize() != 16 || m.Properties["music"] != "café" {
		t.Errorf("got %s in tiles of %v, with %v", got, m.Grid.TileSize(), m.Properties)
	}
	want := []mapfile.Object{
		{
			ID: "g1", Name: "captain", Type: "Guard", Layer: "Actors", Position: vec(24, 24), Size: vec(16, 16), Points: []geom.Vec{vec(88, 24), vec(88, 72)},
			Properties: map[string]string{"Name": "captain", "armed": "true", "ward": "p1", "beat.0.cx": "5", "beat.0.cy": "1", "beat.1.cx": "5", "beat.1.cy": "4"},
		},
		{ID: "p1", Type: "Player", Layer: "Actors", Position: vec(104, 72), Size: vec(16, 16)},
	}
	if diff := cmp.Diff(want, m.Objects, cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
}

func TestLevelsAreChosenAmongWorldsAndFiles(t *testing.T) {
	f, err := mapfile.Read(folder(t), "keep.ldtk")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{"Keep/Yard", "Keep/Cellar", "Farm/Yard"}, f.Levels()); diff != "" {
		t.Error(diff)
	}
	for level, want := range map[string]string{
		"cellar": "#./", "Farm/Yard": "#./",
		"Yard":       `keep.ldtk: the level "Yard" could be "Keep/Yard" or "Farm/Yard"`,
		"Keep/Celar": `did you mean "Keep/Cellar"?`,
	} {
		if got := outcome(f.Map(mapfile.Options{Level: level})); got != want && (len(want) < 9 || !strings.Contains(got, want)) {
			t.Errorf("%s gives %s, want %s", level, got, want)
		}
	}
}

func TestTheFinestLayerInUseSetsTheGrid(t *testing.T) {
	m := open(t, folder(t), "keep.ldtk", mapfile.Options{Level: "Cellar", Rules: []mapfile.Rule{
		{Layer: "Ground", Values: []int{1}, Terrain: mapfile.Wall}, {Layer: "Fences", Terrain: mapfile.Glass},
	}})
	if got := draw(m.Grid); got != "##.=/##../" || m.Grid.TileSize() != 8 {
		t.Errorf("got %s in tiles of %v", got, m.Grid.TileSize())
	}
}

func TestMapsOfOneFileShareNothing(t *testing.T) {
	f, err := mapfile.Read(folder(t), "keep.ldtk")
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		m, err := f.Map(mapfile.Options{})
		if err != nil || m.Objects[0].Points[0] != vec(88, 24) || m.Objects[0].Properties["ward"] != "p1" || len(m.Properties) != 1 {
			t.Fatalf("got %+v, %v", m, err)
		}
		clear(m.Objects[0].Points)
		clear(m.Objects[0].Properties)
		clear(m.Properties)
	}
}
