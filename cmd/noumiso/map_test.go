package main

import (
	"image/color"
	"image/png"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/cmd/cli"
)

const (
	yard = "....#.\n.##.#.\n.mm.#.\n"
	// The chunks are at -2,-1 and 0,0, and a flipped tile 3 is a wall at -1,-1.
	wilds = `<?xml version="1.0"?><!-- a map --><map orientation="orthogonal" tilewidth="8" tileheight="8" infinite="1">
		<group name="g"><layer name="Walls"><data encoding="csv">
		<chunk x="-2" y="-1" width="2" height="1">0,2147483651</chunk><chunk x="0" y="0" width="1" height="1">0</chunk></data></layer></group>
		<objectgroup name="o"><object id="1" type="Guard" x="4" y="4"/></objectgroup></map>`
	// A fence runs down the middle, and the layer "Walls" was never painted.
	pens = `<map width="2" height="1" tilewidth="8" tileheight="8"><layer name="Walls"><data encoding="csv">0,0</data></layer>
		<objectgroup name="Collisions"><object x="8"><polyline points="0,0 0,8"/></object></objectgroup></map>`
	rocks  = `{"width":2,"height":1,"tilewidth":8,"tileheight":8,"layers":[{"type":"tilelayer","name":"Rocks","data":[0,7]}]}`
	worlds = `{"jsonVersion":"1.5.3","worlds":[{"identifier":"W","levels":[{"identifier":"A","layerInstances":[
		{"__identifier":"Walls","__type":"IntGrid","__cWid":2,"__cHei":1,"__gridSize":8,"intGridCsv":[1,0]}]},
		{"identifier":"B","layerInstances":[]}]}]}`
)

func withMaps(t *testing.T) {
	inFolder(t, "yard.txt", yard, "wilds.tmx", wilds, "wilds.xml", wilds, "rocks.json", rocks, "pens.tmx", pens, "worlds.ldtk", worlds,
		"hex.tmx", strings.Replace(wilds, "orthogonal", "hexagonal", 1), "cut.json", rocks[:60],
		"lost.tmx", strings.Replace(wilds, "<group", `<tileset firstgid="1" source="lost.tsx"/><group`, 1),
		"in/up.tmx", strings.Replace(wilds, "<group", `<tileset firstgid="1" source="../set.tsx"/><group`, 1), "set.tsx", "<tileset/>",
		"two.scen", "version 1.0\r\n0\tmy yard.map\t6\t3\t0\t0\t3\t2\t5.00\r\n\r\n1 a 6 3 0 0 5 0 9",
		"other.scen", "version 1\n0 a 9 9 0 0 1 1 1", "short.scen", "version 1\n0 a 6 3 0 0", "none.scen", "version 1\n")
}

type invocation struct {
	args           string
	status         int
	stdout, stderr string
}

func (s invocation) check(t *testing.T) {
	t.Helper()
	status, stdout, stderr := call(strings.Fields(s.args)...)
	if status != s.status || !regexp.MustCompile(s.stdout).MatchString(stdout) || !regexp.MustCompile(s.stderr).MatchString(stderr) {
		t.Errorf("noumiso %s: status %d\n%.500s\n%s", s.args, status, stdout, stderr)
	}
}

func TestMapAndCheck(t *testing.T) {
	withMaps(t)
	wildsJSON := "^" + regexp.QuoteMeta(`{"layers":[{"level":"","name":"g/Walls","x":-2,"y":-1,"width":3,"height":2,"cells":[0,3,0,0,0,0]}]`)
	for _, s := range []invocation{
		{"map --json wilds.tmx", cli.Succeeded, wildsJSON + `,"objects":.*"type":"Guard".*"x":0.5`, "^$"},
		{"map hex.tmx --json", cli.Succeeded, wildsJSON, "hexagonal"},
		{"map worlds.ldtk --json", cli.Succeeded, `^\{"layers":\[\{"level":"W/A","name":"Walls",.*"cells":\[1,0\]`, "^$"},
		{"map yard.txt --json --markers m", cli.Succeeded, `"cells":\[0,0,0,0,1,0,0,1,1,0,1,0,0,109,`, "^$"},
		{"map yard.txt --json", cli.BadInput, "^$", "^yard.txt:3:2: 'm' is not a tile"},
		{"map wilds.tmx", cli.Succeeded, `(?s)"g/Walls" +3×2 +-2,-1 +1 +3\n.*5 floor, 1 wall.*"Guard"`, "^$"},
		{"map rocks.json", cli.Succeeded, "2 floor\n", "--walls LAYER"},
		{"map rocks.json --water Rocks=7", cli.Succeeded, "1 floor, 1 water\n", "^$"},
		{"map yard.txt --cost =m:4", cli.Succeeded, "11 floor, 2 costly, 5 wall\n", "^$"},
		{"map rocks.json --walls Rock", cli.BadInput, `"Rocks"`, `^rocks.json: there is no layer "Rock".*did you mean`},
		{"map rocks.json --walls Rock --json", cli.BadInput, "^$", "no layer"},
		{"map rocks.json --walls Rocks=big", cli.BadUsage, "^$", "@class=NAME"},
		{"map rocks.json --cost Rocks:0", cli.BadUsage, "^$", "1 to 255"},
		{"map rocks.json --png ./rocks.json", cli.BadUsage, "^$", "must not name the map"},
		{"map rocks.json --png no/a.png", cli.BadInput, "^$", "no folder no"},
		{"map pens.tmx", cli.Succeeded, `2 floor, 1 fence\n  1 fence from layer "Collisions", by the layer's name\n`, `^pens.tmx: warning: the layer "Walls"`},
		{"map pens.tmx --json", cli.Succeeded, `"sources":\[\{"layer":"Collisions",.*"fences":1\}\],"warnings":\["the layer`, "warning"},
		{"map rocks.json --ladders Rocks --walls Rocks=0", cli.Succeeded, `1 wall, 1 ladder\n.*by rule 1\n.*by rule 2\n`, "^$"},
		{"check pens.tmx", cli.Succeeded, "^pens.tmx: ok\n$", `^pens.tmx: warning: .*\npens.tmx: note: 1 fence from`},
		{"map in/up.tmx", cli.Succeeded, "1 wall", "^$"},
		{"map lost.tmx", cli.BadInput, "^$", `^lost.tmx: tileset "lost.tsx": there is no such file`},
		{"map no/such.tmx", cli.BadInput, "^$", "^no/such.tmx: "},

		{"check wilds.tmx wilds.xml rocks.json hex.tmx", cli.Succeeded, "^(.*: ok\n){4}$", "(?s)walls.*hexagonal"},
		{"check cut.json lost.tmx worlds.ldtk yard.txt", cli.BadInput, "^$",
			`^cut.json:1:61: .*cut short.*\nlost.tmx: .*\nworlds.ldtk: level "W/B": .*\nyard.txt:3:2: .*\n$`},
		{"check worlds.ldtk --level A", cli.Succeeded, "ok", `^worlds.ldtk: level "A": note: 1 wall from layer "Walls", by the layer's name\n$`},
		{"check in/up.tmx --root in", cli.BadInput, "^$", "^in/up.tmx: .*--root"},
	} {
		s.check(t)
	}
}

func TestPicturesShowWhatIsThere(t *testing.T) {
	withMaps(t)
	const path = "path yard.txt --floor =m --from 0,0 --to 3,0"
	for _, c := range []struct {
		args    string
		columns int
		x, y    float64
		want    color.NRGBA
	}{
		{"map wilds.tmx", 3, 1.5, 0.5, grounds[wall].Color},
		{"map wilds.tmx", 3, 2.5, 1.5, rgb(markColors[0])},
		{"map pens.tmx", 2, 1, 0.5, fenceColor},
		{"map hex.tmx", 3, 1.5, 0.5, shade(3)},
		{"map rocks.json", 2, 1.5, 0.5, shade(7)},
		{"path wilds.tmx --from -2,-1 --to 0,-1", 3, 1.5, 1.5, pathColor},
		{path, 6, 1.5, 0.5, pathColor},
		{path, 6, 1.5, 2.5, grounds[floor].Color},
	} {
		must(t, strings.Fields(c.args+" --png out.png")...)
		file, err := os.Open("out.png")
		if err != nil {
			t.Fatal(err)
		}
		picture, err := png.Decode(file)
		if err != nil || file.Close() != nil {
			t.Fatal(err)
		}
		scale := float64(picture.Bounds().Dx() / c.columns)
		if got := color.NRGBAModel.Convert(picture.At(int(c.x*scale), int(c.y*scale))); got != c.want {
			t.Errorf("%s has %v at %v,%v, want %v", c.args, got, c.x, c.y, c.want)
		}
	}
}
