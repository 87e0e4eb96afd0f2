package main

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/cmd/cli"
)

func TestPath(t *testing.T) {
	withMaps(t)
	const path = "path yard.txt --cost =m:9 "
	for _, s := range []invocation{
		{path + "--from 0,2 --to 3,2", cli.Succeeded, "^length 7.000\n0,2 0,0 3,0 3,2\nauto took", "^$"},
		{path + "--from 0,2 --to 3,2 --algo jps", cli.Succeeded, "^length 3.000\n", "ignores the costs"},
		{path + "--from 0,2 --to 3,2 --algo zones", cli.Succeeded, "^length 3.000\n", "ignores the costs"},
		{path + "--from 0,0 --to 5,0 --algo quadtree", cli.Succeeded, "^no path: the goal is unreachable", "ignores the costs"},
		{path + "--from 0,2 --to 3,2 --class flying", cli.Succeeded, "^length 3.000\n", "^$"},
		{path + "--from 0,0 --to 0,0 --json", cli.Succeeded, `^\{"found":true,"length":0,"points":\[\[0,0\]\],"ns":\d+,"setup_ns":\d+,`, "^$"},
		{path + "--from 0,0 --to 5,0 --json", cli.Succeeded, `^\{"found":false,"length":0,"points":\[\],.*"unreachable"\}\n$`, "^$"},
		{path + "--from 1,1 --to 0,0", cli.Succeeded, "^no path: the start 1,1", "^$"},
		{path + "--from 0,0 --to -2147483648,99 --png out.png", cli.Succeeded, "^no path: the goal", "^$"},
		{path + "--from 0,0 --to 3,0 --radius 1", cli.Succeeded, "^no path: the start", "^$"},
		{path + "--scen two.scen", cli.Succeeded, "^1 of 2 paths found, 1 of the published length\n", "^$"},
		{path + "--scen two.scen --json", cli.Succeeded, `^\{"found":true,"length":5,.*setup_ns.*\n\{"found":false,.*"ns":\d+,"status.*\n$`, "^$"},
		{"path --from -2,-1 --to 0,-1 wilds.tmx", cli.Succeeded, "\n-2,-1 -2,0 0,0 0,-1\n", "^$"},
		{"path hex.tmx --from 0,0 --to 0,0", cli.BadInput, "^$", "^hex.tmx: the map is hexagonal"},
		{path + "--scen other.scen", cli.BadInput, "^$", "^other.scen:2: .*9×9 tiles, but the map has 6×3"},
		{path + "--scen short.scen", cli.BadInput, "^$", "^short.scen:2: this line has 6 columns"},
		{path + "--scen none.scen", cli.BadInput, "^$", "no queries"},
		{path + "--scen lost.scen", cli.BadInput, "^$", "^lost.scen: "},
		{path + "--from 0,0", cli.BadUsage, "^$", "--to"},
		{path + "--from 0,0 --to 1.5,2", cli.BadUsage, "^$", "two whole numbers"},
		{path + "--from 0,0 --scen two.scen", cli.BadUsage, "^$", "no --from"},
		{path + "--scen two.scen --png two.scen", cli.BadUsage, "^$", "must not name"},
		{path + "--scen two.scen --algo best", cli.BadUsage, "^$", "jps"},
		{path + "--scen two.scen --radius NaN", cli.BadUsage, "^$", "--radius"},
	} {
		s.check(t)
	}
}

func TestPathOfAnEvenWidth(t *testing.T) {
	inFolder(t, "gap.txt", "...#...\n.......\n.......\n...#...\n")
	for _, algorithm := range []string{"astar", "jps", "zones", "quadtree"} {
		path := "path gap.txt --from 0,2 --to 6,2 --algo " + algorithm
		for _, s := range []invocation{
			{path + " --radius 1", cli.Succeeded, "^length .*\n0.5,2.5 .*1.5 .*5.5,2.5\n", "^$"},
			{path + " --radius 1 --json", cli.Succeeded, `"points":\[\[0,2\],.*,\[5,2\]\],"offset":0.5,`, "^$"},
			{path + " --from 1,2 --to 5,2 --radius 1.1", cli.Succeeded, "^no path: the goal is unreachable", "^$"},
		} {
			s.check(t)
		}
	}
}

type pathLine struct {
	Found  bool
	Length float64
	Points [][2]int
}

// walk returns the length of a path, and whether it has only straight and 45° runs.
func (l pathLine) walk() (length float64, octile bool) {
	octile = true
	for i := 1; i < len(l.Points); i++ {
		dx, dy := float64(l.Points[i][0]-l.Points[i-1][0]), float64(l.Points[i][1]-l.Points[i-1][1])
		length, octile = length+math.Hypot(dx, dy), octile && (dx*dy == 0 || dx*dx == dy*dy)
	}
	return length, octile
}

func TestEveryAlgorithmAnswersAPublishedScenario(t *testing.T) {
	file := filepath.FromSlash("../../../shared/data/movingai/arena.map")
	scenario, err := os.ReadFile(file + ".scen")
	if err != nil {
		t.Skip("the Moving AI benchmarks are not beside this checkout:", err)
	}
	queries := strings.Split(strings.TrimSpace(string(scenario)), "\n")[1:]
	for algorithm, exact := range map[string]bool{"auto": true, "astar": true, "jps": true, "zones": false, "quadtree": false} {
		lines := json.NewDecoder(strings.NewReader(must(t, "path", file, "--scen", file+".scen", "--algo", algorithm, "--json")))
		for _, query := range queries {
			var want [5]float64
			for i, word := range strings.Fields(query)[4:] {
				want[i], _ = strconv.ParseFloat(word, 64)
			}
			var l pathLine
			if err := lines.Decode(&l); err != nil || !l.Found {
				t.Fatalf("%s, %s: %+v, %v", algorithm, query, l, err)
			}
			length, octile := l.walk()
			joins := l.Points[0] == [2]int{int(want[0]), int(want[1])} && l.Points[len(l.Points)-1] == [2]int{int(want[2]), int(want[3])}
			if !joins || math.Abs(length-l.Length) > 1e-3 || length > 1.25*want[4] || exact && (!octile || math.Abs(length-want[4]) > 0.011) {
				t.Fatalf("%s, %s: %+v", algorithm, query, l)
			}
		}
	}
}
