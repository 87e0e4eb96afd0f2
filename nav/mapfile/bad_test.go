package mapfile_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

// parts lists the editors' files in testdata, each with the map that reads it.
var parts = [][2]string{
	{"keep.tmx", "keep.tmx"}, {"parts/tiles.tsx", "keep.tmx"}, {"parts/guard.tx", "keep.tmx"},
	{"keep.tmj", "keep.tmj"}, {"parts/tiles.tsj", "keep.tmj"}, {"parts/guard.tj", "keep.tmj"},
	{"keep.ldtk", "keep.ldtk"}, {"keep/Cellar.ldtkl", "keep.ldtk"},
}

func TestEditorsFilesReadAsPeopleSaveThem(t *testing.T) {
	inUTF16 := func(text string) string {
		out := []byte("\xff\xfe")
		for _, unit := range utf16.Encode([]rune(strings.Replace(text, "UTF-8", "UTF-16", 1))) {
			out = append(out, byte(unit), byte(unit>>8))
		}
		return string(out)
	}
	retyped := strings.NewReplacer(`"map"`, `" Map"`, "tilelayer", "TileLayer", `"IntGrid"`, `"intgrid "`, `"csv"`, `"CSV"`)
	for _, p := range parts {
		want, text := open(t, folder(t), p[1], mapfile.Options{}), string(folder(t)[p[0]].Data)
		for _, saved := range []string{retyped.Replace(text), "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"), "\n " + text + "\n\n", inUTF16(text)} {
			if m := open(t, folder(t, p[0], saved), p[1], mapfile.Options{}); draw(m.Grid) != draw(want.Grid) || fmt.Sprint(m.Objects, m.Properties) != fmt.Sprint(want.Objects, want.Properties) {
				t.Errorf("%.20q gives %s, %v and %v", saved, draw(m.Grid), m.Objects, m.Properties)
			}
		}
	}
}

func TestAFileThatIsCutShortOrMissingIsNamed(t *testing.T) {
	for _, p := range parts {
		files := folder(t)
		whole := bytes.TrimSpace(files[p[0]].Data)
		refused := func(cause string) {
			_, err := mapfile.Read(files, p[1])
			if err == nil || !strings.HasPrefix(err.Error(), p[1]+":") || !strings.Contains(err.Error(), p[0]) || !strings.Contains(err.Error(), cause) {
				t.Fatalf("%s, of %d bytes, gives %v; want %q", p[0], len(whole), err, cause)
			}
		}
		for ; len(whole) > 3; whole = whole[:len(whole)-3] {
			files[p[0]].Data = whole[:len(whole)-1]
			refused("cut short")
		}
		files[p[0]].Data = nil
		refused("empty")
		if delete(files, p[0]); p[0] != p[1] {
			refused("no such file")
		} else if _, err := mapfile.Read(files, p[1]); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("a missing map gives %v", err)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	for _, c := range [][4]string{
		{"keep.tmx", "2,1,1,4,1,1,3,2,", "2,1,", `layer "Keep/Ground": it has 42 cells, but 8×6 needs 48`},
		{"keep.tmj", "2,1,1,4,", "2,2,1,1,4,", `it has 49 cells`},
		{"keep.ldtk", "1,0,0,3,", "1,0,3,", `level "Keep/Yard": layer "Ground": it has 47 cells`},
		{"keep.tmx", "2147483650", "-1", `the cell at 2,2 is "-1"`},
		{"keep.tmx", `"csv"`, `"hex"`, `the encoding is "hex"`},
		{"keep.tmx", `"csv"`, `"base64"`, `the data is damaged`},
		{"keep.tmx", `width="8"`, `width="wide"`, `keep.tmx:2:`},
		{"keep.tmj", `"width":8`, `"width":"8"`, `keep.tmj:1:`},
		{"keep.tmx", `width="8"`, `width="8193"`, `each side must be 1 to 8192`},
		{"keep.ldtk", `"__cWid": 8`, `"__cWid": 99999`, `each side must be 1 to 8192`},
		{"keep.tmx", `tilewidth="16"`, `tilewidth="0"`, `a tile is 0×16 pixels`},
		{"keep.tmx", `tilewidth="16"`, `tilewidth="32"`, `set the layout's TileSize`},
		{"keep.tmx", "orthogonal", "round", `the orientation is "round"`},
		{"keep.tmx", `x="104"`, `x="NaN"`, `layer "Actors": object 2: its position`},
		{"keep.tmx", "</group>", "</grope>", `not valid XML`},
		{"keep.tmj", "false,", "false", `keep.tmj:3:3: this is not valid JSON`},
		{"keep.tmx", "</map>", "</map><map/>", `a second document`},
		{"keep.tmx", "parts/tiles.tsx", "../tiles.tsx", `leaves the root folder`},
		{"keep.tmx", "parts/tiles.tsx", "C:/tiles.tsx", `the path is absolute`},
		{"keep.tmx", "parts/tiles.tsx", "keep.tmx", `not a tileset`},
		{"keep.tmx", "parts/guard.tx", "parts/tiles.tsx", `holds no object`},
		{"keep.ldtk", "keep/Cellar.ldtkl", "keep.ldtk", `it is not a level`},
		{"keep.ldtk", `{ "cx": 5, "cy": 1 }`, "7", `the field "beat" must hold points`},
		{"keep.tmj", `"map"`, `"mop"`, `its "type" is "mop"`},
		{"keep.tmj", "tilelayer", "tiles", `layer "Ground": its type is "tiles"`},
		{"keep.ldtk", `"IntGrid"`, `"Grid"`, `its "__type" is "Grid"`},
		{"parts/tiles.tsx", "", "", `a Tiled tileset, not a map`},
		{"keep/Cellar.ldtkl", "", "", `one level of an LDtk project`},
	} {
		files := folder(t)
		files[c[0]].Data = bytes.Replace(files[c[0]].Data, []byte(c[1]), []byte(c[2]), 1)
		if got := outcome(mapfile.Open(files, c[0], mapfile.Options{})); !strings.HasPrefix(got, c[0]+":") || !strings.Contains(got, c[3]) {
			t.Errorf("%s with %s gives %s, want %s", c[0], c[2], got, c[3])
		}
	}
}

func TestSmallFilesThatAskForMuchAreRefusedCheaply(t *testing.T) {
	packed := func(compression string, size int) string {
		return fmt.Sprintf(`<layer name="Walls"><data encoding="base64" compression=%q>%s</data></layer>`, compression, pack(t, compression, make([]byte, size)))
	}
	infinite := func(x int) string {
		return encoding{name: "csv"}.file(t, mapfile.Layer{Width: 1, Height: 1, Cells: []uint32{1}}, mapfile.Layer{X: x, Y: x, Width: 1, Height: 1, Cells: []uint32{1}})
	}
	const bomb = 24 << 20
	for _, c := range [][2]string{
		{tmx(4, 4, packed("gzip", bomb)), "unpacks to more than the 16 cells"},
		{tmx(4, 4, packed("zlib", bomb)), "unpacks to more than the 16 cells"},
		{tmx(4, 4, packed("zstd", bomb)), "unpacks to more than the 16 cells"},
		{tmx(8192, 8192, packed("zlib", 64)), "it has 16 cells"},
		{tmx(8192, 8192, csvLayer("Walls", "1")), "it has 1 cells"},
		{tmx(8192, 8192, strings.Repeat(packed("zlib", 64), 3)), "cells, over all its layers"},
		{infinite(-9000), "each side must be 1 to 8192"},
		{infinite(1 << 30), "beyond the limit"},
		{tmx(1, 1, strings.Repeat("<group>", 65)+strings.Repeat("</group>", 65)), "nested deeper than the limit of 64"},
		{tmx(1, 1, strings.Repeat("<group>", 20_000)), "depth"},
		{`{"layers":` + strings.Repeat("[", 20_000) + " ", "depth"},
		{`<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]>` + tmx(1, 1, csvLayer("&b;", "1")), "not valid XML"},
	} {
		files := folder(t, "a.tmx", c[0])
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := mapfile.Load(files, "a.tmx", nav.Layout{})
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), c[1]) || used > bomb/2 {
			t.Errorf("got %v after allocating %d bytes, want %q", err, used, c[1])
		}
	}
}

// richMaps use what the maps in testdata do not.
func richMaps() []string {
	shapes := `<object x="1" y="1" width="30" height="2" rotation="1"><capsule/></object><object x="0"><polygon points="0,0 40,1 1,40"/></object>
		<object y="0">` + props("oneway", "up") + `<polyline points="0,0 40,1"/></object>`
	return []string{
		chestTMX, chestJSON,
		tmx(3, 3, shaped(`tilewidth="32" tileheight="48"`, `<tileoffset x="1" y="2"/><grid orientation="isometric" width="32" height="16"/>`, shapes)+
			`<group offsetx="3">`+inMiddle(11|flipDiagonal)+`<objectgroup><object gid="11" x="9" y="40" width="20" height="20"/></objectgroup></group>`),
		ldtk(`{"value":1}`, `,"tileGridSize":8,"enumTags":[{"enumValueId":"Solid","tileIds":[0]}],"customData":[{"tileId":1,"data":"{}"}]`,
			ldtkLayer("a", "IntGrid", `"intGridCsv":[1,0,0,0],"__pxTotalOffsetX":1,"autoLayerTiles":[{"px":[16,0],"t":0}]`)),
	}
}

func FuzzOpen(f *testing.F) {
	files := folder(f)
	for _, p := range parts {
		f.Add(files[p[0]].Data)
	}
	piece := mapfile.Layer{X: -2, Width: 2, Height: 1, Cells: []uint32{1, 1 << 31}}
	for _, e := range encodings() {
		f.Add([]byte(e.file(f, piece, piece)))
	}
	for _, seed := range []string{clean, "\xff\xfew\x00i\x00", "width 8192\nheight 8192\nmap", "#G#\n.~."} {
		f.Add([]byte(seed))
	}
	for _, seed := range richMaps() {
		f.Add([]byte(seed))
	}
	// The text stands in for the map, and then for each file that a map refers to.
	roles := [][2]string{{"keep", "keep"}, parts[1], parts[2], parts[7], {"a.tiled-project", "chest.tmx"}}
	files["chest.tmx"] = &fstest.MapFile{Data: []byte(chestTMX)}
	f.Add([]byte(project))
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, role := range roles {
			changed := maps.Clone(files)
			changed[role[0]] = &fstest.MapFile{Data: text}
			checkSurvives(t, changed, role[1])
		}
	})
}

func checkSurvives(t *testing.T, files fs.FS, name string) {
	t.Helper()
	m, err := mapfile.Open(files, name, mapfile.Options{Markers: "G"})
	if err != nil {
		if !strings.HasPrefix(err.Error(), name+":") {
			t.Errorf("the error does not name the file: %v", err)
		}
		return
	}
	for _, o := range m.Objects {
		if !o.Position.IsFinite() || !o.Size.IsFinite() {
			t.Errorf("an object is at %v, of size %v", o.Position, o.Size)
		}
	}
}

// Changing bytes at random seldom gets past the parser, so this changes whole values.
func TestNoValueIsFatal(t *testing.T) {
	values := strings.Fields(`0 -1 0.5 1e-320 1e308 -1e14 4294967295 9223372036854775807 -9223372036854775808 null NaN "" [] {} [null] [[]]`)
	files := folder(t, "shapes.tmx", tmx(3, 3, `<objectgroup name="Walls" offsetx="1"><object x="1" y="1" width="20" height="20" rotation="1"><ellipse/></object>
		<object><polygon points="0,0 40,1 1,40"/></object><object><polyline points="0,0 40,1"/></object></objectgroup>`))
	piece := mapfile.Layer{X: -2, Width: 2, Height: 1, Cells: []uint32{1, 2}}
	files["chunks.tmj"] = &fstest.MapFile{Data: []byte(encoding{json: true, name: "csv"}.file(t, piece, piece))}
	value := regexp.MustCompile(`[:=] ?"?(-?[\d.]+|\[[^[\]]*\]|\{[^{}]*\})| (\d+),`)
	r := rng.New(4, 0)
	all := append([][2]string{{"shapes.tmx", "shapes.tmx"}, {"chunks.tmj", "chunks.tmj"}}, parts...)
	for i, text := range richMaps() {
		name := fmt.Sprint("rich", i)
		files[name], all = &fstest.MapFile{Data: []byte(text)}, append(all, [2]string{name, name})
	}
	for _, p := range all {
		whole := files[p[0]].Data
		for _, at := range value.FindAllSubmatchIndex(whole, -1) {
			from, to := max(at[2], at[4]), max(at[3], at[5])
			for _, v := range values {
				if effort.Full() || r.IntN(8) == 0 {
					files[p[0]].Data = slices.Concat(whole[:from], []byte(v), whole[to:])
					checkSurvives(t, files, p[1])
				}
			}
		}
		files[p[0]].Data = whole
	}
}
