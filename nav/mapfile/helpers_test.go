package mapfile_test

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

// keep is how the maps in testdata look.
const keep = "########/#..3..~#/#.##..~#/#..3.b.#/#......#/########/"

// draw gives a character for each terrain, or the cost of dear floor, and ends each row with "/".
func draw(g *nav.Grid) string {
	var out strings.Builder
	width, height := g.Size()
	for y := range height {
		for x := range width {
			t := nav.Tile{X: x, Y: y}
			pair := map[nav.Classes]string{nav.AllClasses: ".b", 0: "=#", nav.Only(nav.Swimming, nav.Flying): "~?", nav.Only(nav.Flying): "o?"}[g.Passable(t)]
			switch {
			case pair == "":
				out.WriteByte('?')
			case g.Opaque(t):
				out.WriteByte(pair[1])
			case g.Footing(t) != 0:
				out.WriteByte(" H-+"[g.Footing(t)])
			case g.Cost(t, nav.Walking) > 1:
				fmt.Fprint(&out, g.Cost(t, nav.Walking))
			default:
				out.WriteByte(pair[0])
			}
		}
		out.WriteByte('/')
	}
	return out.String() + drawFences(g)
}

// drawFences gives each as its first tile and a mark for the side: " 1,0|" on its right and " 1,0_" below it. An arrow takes
// the place of the mark if walkers can cross one way.
func drawFences(g *nav.Grid) string {
	var all []string
	for ends, f := range g.Fences() {
		a, b := ends[0], ends[1]
		if b.X < a.X || b.Y < a.Y {
			a, b, f = b, a, g.Fence(b, a)
		}
		mark := map[[2]bool]string{{true, true}: "|_", {false, true}: ">v", {true, false}: "<^"}[[2]bool{f.Forward.Has(nav.Walking), f.Back.Has(nav.Walking)}]
		all = append(all, fmt.Sprintf(" %d,%d%c", a.X, a.Y, mark[b.Y-a.Y]))
	}
	slices.Sort(all)
	return strings.Join(all, "")
}

// props writes Tiled's properties, which are given as names and values in turn.
func props(pairs ...string) string {
	text := "<properties>"
	for pair := range slices.Chunk(pairs, 2) {
		text += fmt.Sprintf(`<property name=%q value=%q/>`, pair[0], pair[1])
	}
	return text + "</properties>"
}

// checkPictures takes the bodies of maps that are 3 wide, each with its picture.
func checkPictures(t *testing.T, height int, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if got := outcome(mapfile.Open(folder(t, "a.tmx", tmx(3, height, c[0])), "a.tmx", mapfile.Options{})); got != c[1] {
			t.Errorf("%s\ngives %s, want %s", c[0], got, c[1])
		}
	}
}

// folder returns the files of testdata, and more that are given as names and texts in turn.
func folder(tb testing.TB, more ...string) fstest.MapFS {
	tb.Helper()
	files, disk := fstest.MapFS{}, os.DirFS("testdata")
	err := fs.WalkDir(disk, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = &fstest.MapFile{}
			files[name].Data, err = fs.ReadFile(disk, name)
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	for i := 0; i < len(more); i += 2 {
		files[more[i]] = &fstest.MapFile{Data: []byte(more[i+1])}
	}
	return files
}

func open(tb testing.TB, files fs.FS, name string, o mapfile.Options) *mapfile.Map {
	tb.Helper()
	m, err := mapfile.Open(files, name, o)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// tmx is a map of 16-pixel tiles that uses the tileset in testdata.
func tmx(width, height int, body string) string {
	return fmt.Sprintf(`<map orientation="orthogonal" width="%d" height="%d" tilewidth="16" tileheight="16">
		<tileset firstgid="1" source="parts/tiles.tsx"/>%s</map>`, width, height, body)
}

func csvLayer(name, cells string) string {
	return fmt.Sprintf(`<layer name=%q><data encoding="csv">%s</data></layer>`, name, cells)
}

// outcome is a map's picture, or its error.
func outcome(m *mapfile.Map, err error) string {
	if err != nil {
		return err.Error()
	}
	return draw(m.Grid)
}
