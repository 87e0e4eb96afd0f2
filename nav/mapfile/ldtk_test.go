package mapfile_test

import (
	"fmt"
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

// ldtk is a project with one level of 4×1 cells. Layers with the uid 1 have the values, and all use the tileset.
func ldtk(values, tileset string, layers ...string) string {
	return `{"defs":{"layers":[{"uid":1,"intGridValues":[` + values + `]},{"uid":2,"tilePivotX":1,"tilePivotY":1}],"tilesets":[{"uid":9` + tileset + `}]},
		"levels":[{"identifier":"L","layerInstances":[` + strings.Join(layers, ",\n") + `]}]}`
}

func ldtkLayer(name, kind, rest string) string {
	return fmt.Sprintf(`{"__identifier":%q,"__type":%q,"__cWid":4,"__cHei":1,"__gridSize":16,"__tilesetDefUid":9,"layerDefUid":1,%s}`, name, kind, rest)
}

func TestLDtksTilesTagsAndNames(t *testing.T) {
	const (
		named  = `{"value":1,"identifier":"stone"},{"value":2,"identifier":"ladder"},{"value":3,"identifier":"One_way_platform"}`
		tagged = `,"enumTags":[{"enumValueId":"Solid","tileIds":[0]},{"enumValueId":"Water","tileIds":[5]}]`
		tiles  = `[{"px":[16,0],"t":0},{"px":[16,0],"t":7},{"px":[32,0],"t":5},{"px":[48,0],"t":7}]`
	)
	grid := func(name, cells string) string { return ldtkLayer(name, "IntGrid", `"intGridCsv":[`+cells+`]`) }
	decor, auto := ldtkLayer("Decor", "Tiles", `"gridTiles":`+tiles), ldtkLayer("Walls", "AutoLayer", `"autoLayerTiles":`+tiles)
	drawn := ldtkLayer("Ground", "IntGrid", `"intGridCsv":[1,0,0,0],"autoLayerTiles":`+tiles)
	type rules = []mapfile.Rule
	for name, c := range map[string]struct {
		text string
		rules
		want string
	}{
		"named values":           {ldtk(named, "", grid("Collisions", "1,2,3,0")), nil, "#H-./"},
		"a ledge":                {ldtk(`{"value":1,"identifier":"One_way_left"}`, "", grid("Collisions", "0,0,1,0")), nil, "..../ 1,0<"},
		"a flipped ledge":        {ldtk("", `,"enumTags":[{"enumValueId":"One_way_right","tileIds":[0]}]`, ldtkLayer("a", "Tiles", `"gridTiles":[{"px":[32,0],"f":1}]`)), nil, "..../ 1,0<"},
		"a Tiles layer's name":   {ldtk("", "", ldtkLayer("Walls", "Tiles", `"gridTiles":`+tiles)), nil, ".###/"},
		"tags, in a stack":       {ldtk("", tagged, decor), nil, ".#~./"},
		"tags of an IntGrid":     {ldtk(named, tagged, drawn), nil, ".#~./"},
		"an auto layer's name":   {ldtk(named, "", auto, grid("Ground", "1,0,0,0")), nil, ".###/"},
		"one that only draws":    {ldtk(named, "", auto, grid("Collisions", "1,0,0,0")), nil, "#.../"},
		"a lone IntGrid":         {ldtk(`{"value":1}`, "", decor, grid("a", "1,0,0,0")), nil, "#.../"},
		"custom data":            {ldtk("", `,"customData":[{"tileId":0,"data":"pit\n"},{"tileId":5,"data":"{\"cost\":4}"}]`, decor), nil, ".o4./"},
		"an offset":              {ldtk("", tagged, grid("Walls", "0,0,0,0"), ldtkLayer("a", "Tiles", `"__pxTotalOffsetX":-16,"gridTiles":`+tiles)), nil, "#~../"},
		"large tiles on a pivot": {ldtk("", `,"tileGridSize":32`, ldtkLayer("Walls", "Tiles", `"layerDefUid":2,"gridTiles":[{"px":[32,0]}]`)), nil, ".##./"},
		"unused finer tags":      {ldtk("", tagged, ldtkLayer("a", "Tiles", `"__gridSize":8`), grid("Walls", "1,0,0,0")), nil, "#.../"},
		"a rule for tile ids":    {ldtk("", "", decor), rules{{Layer: "Decor", Values: []int{0, 5}, Terrain: mapfile.Pit}}, ".oo./"},
		"a rule for a tag":       {ldtk("", tagged, decor), rules{{Property: "water", Terrain: mapfile.Wall}}, "..#./"},
		"rules for an IntGrid": {
			ldtk(named, tagged, decor, drawn), rules{{Layer: "Ground", Terrain: mapfile.Wall}, {Values: []int{5}, Terrain: mapfile.Pit}, {Cost: 2}}, "#.../",
		},
	} {
		if got := outcome(mapfile.Open(folder(t, "a.ldtk", c.text), "a.ldtk", mapfile.Options{Rules: c.rules})); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
