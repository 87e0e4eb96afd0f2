package mapfile_test

import (
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

const (
	header = "type octile\nheight 2\nwidth 4\nmap\n"
	clean  = header + ".GSW\n@OT.\n"
)

func load(text string) (*nav.Grid, error) {
	return mapfile.Load(fstest.MapFS{"a.map": {Data: []byte(text)}}, "a.map", nav.Layout{TileSize: 8})
}

func TestLoadReadsFilesAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"clean":           clean,
		"Windows":         "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":          "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		"upper case":      strings.ToUpper(clean),
		"lower case":      strings.ToLower(clean),
		"blank lines":     "\n" + strings.ReplaceAll(clean, "\n", " \t\n\n  "),
		"spaced tiles":    header + ". G\tS\u00a0W\n@ O T .",
		"another order":   "width:\t4\nheight = 2\nmap\n.GSW\n@OT.",
		"no last newline": strings.TrimSpace(clean),
	} {
		if g, err := load(text); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := draw(g); got != "...~/###./" || g.TileSize() != 8 {
			t.Errorf("%s gives %s, in tiles of %v", name, got, g.TileSize())
		}
	}
}

func TestLoadSaysWhereAndWhatToFix(t *testing.T) {
	for _, c := range [][2]string{
		{"", `1:1: the file ends before its rows; a Moving AI map starts`},
		{"type hex", `1:6: the type is "hex", but only "octile"`},
		{"heigth 2", `1:1: "heigth 2" is not a header line; did you mean "height"?`},
		{"version 1", `1:1: "version 1" is not a header line; a Moving AI map starts`},
		{"height 2\nmap", `2:1: the width is missing`},
		{"width 2\nmap", `2:1: the height is missing`},
		{"width 1\nheight 1\nmap .", `3:5: text follows "map"`},
		{" width  8193", `1:9: the width is "8193"; it must be a whole number from 1 to 8192`},
		{"height 99999999999999999999", `1:8: the height is "99999999999999999999"`},
		{"width 2\nwidth 3", `2:7: the width was already given as 2`},
		{header + "....\n\u00a0..é.", `6:4: 'é' is not a tile; use "."`},
		{header + "...\n....", `5:4: this row is 3 wide, but the width is 4`},
		{header + "....\n.....@", `6:5: this row is 6 wide, but the width is 4`},
		{header + "....\n", `6:1: the file ends after 1 of 2 rows`},
		{clean + "....", `7:1: more follows the last of 2 rows`},
	} {
		if g, err := load(c[0]); g != nil || err == nil || !strings.HasPrefix(err.Error(), "a.map:"+c[1]) {
			t.Errorf("%q gives %v, want a.map:%s", c[0], err, c[1])
		}
	}
}

func TestHeaderAloneAllocatesNoGrid(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := load("width 8192\nheight 8192\nmap\n...")
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; err == nil || used > 1<<20 {
		t.Errorf("allocated %d bytes, and the error is %v", used, err)
	}
}

func TestPicture(t *testing.T) {
	g, err := mapfile.Picture(`
		#..
		.#.
	`, nav.Layout{})
	if err != nil || draw(g) != "#../.#./" {
		t.Fatalf("the picture is misread, or: %v", err)
	}
	for rows, want := range map[string]string{
		"":       "picture: there are no rows",
		"..\n.":  "picture:2:2: this row is 1 wide",
		"..\n.@": `picture:2:2: '@' is not a tile; use "#"`,

		strings.Repeat(".", nav.MaxSide+1): "each side must be 1 to 8192",
	} {
		if _, err := mapfile.Picture(rows, nav.Layout{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestASCIIGrids(t *testing.T) {
	options := mapfile.Options{Layout: nav.Layout{TileSize: 16}, Markers: "GP", Rules: []mapfile.Rule{
		{Values: []int{'m'}, Cost: 3}, {Values: []int{'b'}, Terrain: mapfile.Bush},
	}}
	files := folder(t, "maze", "#####\n#   #\n## ##", "gap.txt", "###\n  #", "digits.txt", "019\n.#~")
	m := open(t, files, "keep.txt", options)
	want := []mapfile.Object{{Type: "G", Layer: "map", Position: geom.Vec{X: 24, Y: 24}}, {Type: "P", Layer: "map", Position: geom.Vec{X: 104, Y: 72}}}
	if diff := cmp.Diff(want, m.Objects); diff != "" || draw(m.Grid) != keep {
		t.Errorf("got %s\n%s", draw(m.Grid), diff)
	}
	if got := draw(open(t, files, "maze", mapfile.Options{}).Grid); got != "#####/#...#/##.##/" {
		t.Errorf("a maze without dots gives %s", got)
	}
	digits := []mapfile.Rule{{Values: []int{0}, Terrain: mapfile.Floor}, {Values: []int{1, '~'}, Terrain: mapfile.Wall}, {Values: []int{'9'}, Cost: 9}}
	if got := draw(open(t, files, "digits.txt", mapfile.Options{Rules: digits}).Grid); got != ".#9/.##/" {
		t.Errorf("digits give %s", got)
	}
	for name, want := range map[string]string{"keep.txt": "keep.txt:2:2: 'G' is not a tile", "gap.txt": `write all floor as "."`} {
		if _, err := mapfile.Load(files, name, nav.Layout{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLaddersAndPlatformsHaveCharactersUnlessTheGameTakesThem(t *testing.T) {
	files := folder(t, "a.txt", "H=.#")
	for want, o := range map[string]mapfile.Options{
		"H-.#/": {},
		".#.#/": {Markers: "H", Rules: []mapfile.Rule{{Values: []int{'='}, Terrain: mapfile.Wall}}},
	} {
		if got := outcome(mapfile.Open(files, "a.txt", o)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
