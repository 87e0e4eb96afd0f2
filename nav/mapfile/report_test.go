package mapfile_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noumiso/noumiso/nav/mapfile"
)

func TestSourcesSayWhatMadeTheTerrain(t *testing.T) {
	m := open(t, folder(t), "keep.tmx", mapfile.Options{Rules: []mapfile.Rule{{Values: []int{4}, Terrain: mapfile.Bush}}})
	want := []mapfile.Source{
		{Layer: "Keep/Ground", Reason: `the name "Water"`, Terrain: mapfile.Water, Tiles: 2},
		{Layer: "Keep/Ground", Reason: `the property "solid"`, Terrain: mapfile.Wall, Tiles: 25},
		{Layer: "Keep/Ground", Reason: "collision shapes", Terrain: mapfile.Wall, Tiles: 1},
		{Layer: "Keep/Ground", Reason: "rule 1", Terrain: mapfile.Bush, Tiles: 2},
	}
	if diff := cmp.Diff(want, m.Sources); diff != "" || len(m.Warnings) > 0 {
		t.Error(diff, m.Warnings)
	}
}

func TestUnlikelyResultsAreWarnedOf(t *testing.T) {
	walls := csvLayer("Walls", "1,0")
	for _, c := range []struct {
		body string
		rule mapfile.Rule
		want string
	}{
		{body: walls},
		{body: walls + csvLayer("Wall shadows", "0,0")},
		{body: csvLayer("Walls", "1,1"), want: "0 of its 2 tiles are open"},
		{body: walls + `<objectgroup name="Collisions"/>`, want: `the layer "Collisions" is named for walls, but gives none`},
		{body: walls + csvLayer("PlayerColliders", "0,1"), want: `the layer "PlayerColliders" gives no walls`},
		{body: walls + csvLayer("Fences", "0,1"), want: `the layer "Fences" gives no fences`},
		{body: csvLayer("Rocks", "1,3"), want: `it has no walls; if it should, pick them with a rule among the layers: "Rocks"`},
		{body: walls, rule: mapfile.Rule{Values: []int{9}, Terrain: mapfile.Wall}, want: "rule 1, for wall, picks no tile"},
		{body: walls, rule: mapfile.Rule{Values: []int{9}, Terrain: mapfile.Wall, Optional: true}},
		{body: walls, rule: mapfile.Rule{Terrain: mapfile.Floor}},
	} {
		var o mapfile.Options
		if c.rule.Terrain != 0 {
			o.Rules = []mapfile.Rule{c.rule}
		}
		got := open(t, folder(t, "a.tmx", tmx(2, 1, c.body)), "a.tmx", o).Warnings
		if len(got) != min(len(c.want), 1) || !strings.HasPrefix(strings.Join(got, ""), c.want) {
			t.Errorf("%s warns of %q, want %q", c.body, got, c.want)
		}
	}
}

func TestAOneWayAlongItsFenceIsWarnedOf(t *testing.T) {
	for points, want := range map[string]bool{"0,0 0,16": true, "0,16 16,16": false, "0,0 0,16 16,16": false} {
		ledge := `<objectgroup name="Fences"><object id="7" x="16">` + props("one_way", "down") + `<polyline points="` + points + `"/></object></objectgroup>`
		got := strings.Join(open(t, folder(t, "a.tmx", tmx(2, 2, ledge)), "a.tmx", mapfile.Options{}).Warnings, "")
		if strings.Contains(got, `object "7" in layer "Fences" runs in the direction`) != want {
			t.Errorf("a ledge through %s warns of %q", points, got)
		}
	}
}

func TestAnIntGridWithNoDefinitionIsWarnedOf(t *testing.T) {
	text := ldtk("", "", ldtkLayer("Walls", "IntGrid", `"layerDefUid":7,"intGridCsv":[1,0,0,0]`))
	if got := open(t, folder(t, "a", text), "a", mapfile.Options{}).Warnings; len(got) != 1 || !strings.Contains(got[0], "have no names") {
		t.Errorf("got %q", got)
	}
}

func TestARefusalAtALimitGivesItsLine(t *testing.T) {
	long := strings.Repeat("n", 1025)
	const json = `{"width":1, "height":1, "tilewidth":8, "tileheight":8, "layers":[{"type":"imagelayer"},` + "\n"
	classes := `{"propertyTypes":[{}`
	for i := range 70 {
		classes += fmt.Sprintf(",\n"+`{"name":"C%d", "type":"class", "members":[{"name":"m", "type":"class", "propertyType":"C%d", "value":{}}]}`, i, i+1)
	}
	zigzag := strings.Repeat("0,0 1,131000 ", 40_000)
	for _, c := range [][2]string{
		{"<?xml version='1.0'?>\n\n" + tmx(9000, 1, ""), `^a:3:1: the size is 9000×1`},
		{"\n " + strings.Replace(json, `"width":1`, `"width":9000`, 1) + "{}]}", `^a:2:2: the size`},
		{tmx(1, 1, "<editorsettings/><group><properties/><imagelayer/>\n <layer width='9000'/></group>"), `^a:3:2: layer "/": the size`},
		{tmx(1, 1, strings.Repeat("\n<group>", 65)+strings.Repeat("</group>", 65)), `^a:67:1: .*nested deeper`},
		{tmx(1, 1, "<objectgroup><object/>\n<object>"+props(long, "")+"</object></objectgroup>"), `^a:3:1: .*longer than the limit`},
		{json + `{"type":"objectgroup", "objects":[{},` + "\n  " + `{"x":1e99}]}]}`, `^a:3:3: .*within ±1e15`},
		{tmx(1, 1, `<tileset firstgid="20" source="long.tsx"/>`), `^a: tileset "long.tsx": tile 1: .*limit of 1024 bytes, at long.tsx:3:1$`},
		{ldtk("", "", ldtkLayer("a", "Tiles", `"t":0`), ldtkLayer(long, "Tiles", `"t":0`)), `^a:3:1: level "L": .*longer than the limit`},
		{tmx(1, 8192, "<objectgroup name='Walls'>\n<object><polygon points='"+zigzag+"'/></object></objectgroup>"), `^a:3:1: .*steps in working out`},
		{tmx(1, 1, `<group class="C0"/>`), `^a: .*classes are nested deeper than the limit of 64, at a.tiled-project:66:1$`},
		{"<map>\n" + strings.Repeat("<", 1<<22-1) + "\n<", `^a:3:1: .*XML elements`},
		{"\n" + strings.Repeat("#", 8193), `^a:2:1: the size`},
		{strings.Repeat("#\n", 9000), `^a:8193:1: the size`},
	} {
		files := folder(t, "a", c[0], "a.tiled-project", classes+"]}", "long.tsx", fmt.Sprintf("<tileset>\n<tile id='0'/>\n<tile id='1'>%s</tile></tileset>", props(long, "")))
		if got := outcome(mapfile.Open(files, "a", mapfile.Options{})); !regexp.MustCompile(c[1]).MatchString(got) {
			t.Errorf("got %.300s, want %s", got, c[1])
		}
	}
}
