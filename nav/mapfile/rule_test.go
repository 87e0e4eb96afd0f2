package mapfile_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

func TestTheUsualNames(t *testing.T) {
	tileset := `<tileset firstgid="11"><tile id="0">` + props("Collides", "false") + `</tile><tile id="1">` + props("walkable", "false") + `</tile></tileset>`
	one := func(layer, attributes, body string) string {
		return `<tileset firstgid="11"><tile id="0" ` + attributes + `>` + body + `</tile></tileset>` + csvLayer(layer, "0,11,0")
	}
	checkPictures(t, 1, [][2]string{
		{one("a", "", props("blocked", "")), ".#./"},
		{one("a", "", props("Is_Solid", "1")), ".#./"},
		{one("a", "", props("collisionLayer", "2")), ".../"},
		{one("Walls", "", props("passable", "true")), ".../"},
		{one("a", "", props("cost", "0")), ".../"},
		{one("Collisions", `type="Ladder"`, ""), ".H./"},
		{one("Collisions", "", props("solid", "true", "one_way", "true")), ".-./"},
		{one("Platforms", "", ""), ".-./"},
		{one("Platforms", "", props("collides", "true")), ".#./"},
		{one("Platforms", "", `<objectgroup><object width="16" height="16"/></objectgroup>`), ".#./"},
		{csvLayer("Ladders", "1,1,0") + csvLayer("OneWay", "0,1,1"), "H+-/"},
		{`<tileset firstgid="11">` + props("solid", "") + `</tileset>` + csvLayer("a", "11,11,11"), ".../"},
		{`<tileset firstgid="11"><tile id="0">` + props("solid", "false") + `</tile></tileset><layer name="a">` + props("collides", "true") +
			`<data encoding="csv">1,11,0</data></layer>`, "#../"},
		{`<objectgroup name="Collisions">` + props("Collision", "") + `<object width="16" height="16"/><object x="24" y="8"><point/></object>` +
			`<object x="32" width="16" height="16"><text>note</text></object></objectgroup>`, "#../"},
		{csvLayer("Wall Layer 2", "0,1,0"), ".#./"},
		{csvLayer("Walls", "0,0,0"), ".../"},
		{`<group name="collision">` + csvLayer("rocks", "1,0,0") + csvLayer("floor", "1,1,1") + `</group>`, "#../"},
		{csvLayer("bridges", "0,1,1") + csvLayer("Walls", "0,0,1") + csvLayer("Water", "1,1,1"), "~.#/"},
		{csvLayer("pits", "1,3,2"), "o~#/"},
		{tileset + csvLayer("Walls", "1,11,0") + csvLayer("a", "0,0,12"), "#.#/"},
		{`<layer name="a">` + props("solid", "true") + `<data encoding="csv">0,0,1</data></layer>`, "..#/"},
		{`<objectgroup name="Obstacles"><object x="16" width="32" height="16"/></objectgroup>`, ".##/"},
		{`<objectgroup name="a"><object type="Wall" x="20" y="4"/><object>` + props("cost", "free") + `</object></objectgroup>`, ".#./"},
	})
}

func TestAMapWithNoSignOfWallsIsRefusedUnlessItIsCalledFloor(t *testing.T) {
	files := folder(t, "a.tmx", `<map width="1" height="1" tilewidth="8" tileheight="8">`+csvLayer("Rocks", "1")+`</map>`)
	if _, err := mapfile.Load(files, "a.tmx", nav.Layout{}); !errors.Is(err, mapfile.ErrNoWalls) || !strings.Contains(err.Error(), `"Rocks"`) {
		t.Errorf("got %v", err)
	}
	if got := outcome(mapfile.Open(files, "a.tmx", mapfile.Options{Rules: []mapfile.Rule{{Terrain: mapfile.Floor}}})); got != "./" {
		t.Errorf("got %s", got)
	}
}

func TestRules(t *testing.T) {
	type rules = []mapfile.Rule
	const wall = mapfile.Wall
	files := folder(t, "a.tmx", tmx(5, 1, `<group name="Town">`+csvLayer("Ground", "1,2,3,4,0")+`</group>`+csvLayer("Roofs", "0,0,0,1,1")))
	for _, c := range []struct {
		rules
		want string
	}{
		{nil, ".#~3./"},
		{rules{{Layer: "roofs", Terrain: wall}}, "...##/"},
		{rules{{Layer: "Roofs", Terrain: mapfile.Bush}}, ".#~bb/"},
		{rules{{Layer: "Town", Values: []int{0, 3}, Terrain: mapfile.Pit}}, "..o.o/"},
		{rules{{Layer: "Town/Ground", Terrain: wall}, {Values: []int{1}, Terrain: mapfile.Floor}}, ".##../"},
		{rules{{Property: "SOLID", Terrain: mapfile.Glass}, {Property: "class = water", Terrain: wall}}, ".=#../"},
		{rules{{Values: []int{2}, Classes: nav.Only(nav.Flying)}, {Layer: "Ground", Values: []int{1, 4}, CostProperty: "cost", Cost: 2}}, "2o.3./"},
		{rules{{Values: []int{1}, Cost: 5, CostFor: nav.Only(nav.Flying)}}, ".#~3./"},
		{rules{{Values: []int{2}, Terrain: mapfile.Ladder}, {Layer: "Roofs", Values: []int{1}, Terrain: mapfile.Platform}}, ".H~--/"},
		{rules{{Layer: "Moat", Optional: true, Terrain: wall}}, "...../"},

		{rules{{Layer: "Rofs", Terrain: wall}}, `a.tmx: there is no layer "Rofs"; it has "Town/Ground", "Roofs"; did you mean "Roofs"?`},
		{rules{{Property: "soild", Terrain: wall}}, `a.tmx: there is no property "soild"`},
		{rules{{CostProperty: "solid"}}, `a.tmx: layer "Town/Ground": tile 2: its property "solid" is "true", but a cost is a number`},
		{rules{{Layer: "Roofs"}}, "a.tmx: rule 1: it changes nothing"},
		{rules{{Cost: math.NaN()}}, "a.tmx: rule 1: the cost is NaN"},
		{rules{{Terrain: 99}}, "a.tmx: rule 1: there is no Terrain 99"},
		{rules{{Values: []int{0}, Terrain: wall}}, "a.tmx: rule 1: it picks empty cells, so it must name a layer"},
	} {
		if got := outcome(mapfile.Open(files, "a.tmx", mapfile.Options{Rules: c.rules})); !strings.HasPrefix(got, c.want) {
			t.Errorf("%+v gives %s, want %s", c.rules, got, c.want)
		}
	}
}

func walled(t *testing.T, object string) *nav.Grid {
	t.Helper()
	text := tmx(12, 12, `<objectgroup name="Walls">`+object+`</objectgroup>`)
	return open(t, folder(t, "a.tmx", text), "a.tmx", mapfile.Options{}).Grid
}

func TestShapesCoverTheTilesWhoseCentresAreInThem(t *testing.T) {
	r := rng.New(2, 0)
	for i := range 60 {
		corner, size, degrees := vec(r.Float64()*192, r.Float64()*192), vec(16+r.Float64()*150, 16+r.Float64()*150), r.Float64()*360
		shape := []string{"", "<ellipse/>"}[i%2]
		g := walled(t, fmt.Sprintf(`<object x="%v" y="%v" width="%v" height="%v" rotation="%v">%s</object>`, corner.X, corner.Y, size.X, size.Y, degrees, shape))
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		for j := range 144 {
			tile := nav.Tile{X: j % 12, Y: j / 12}
			d := g.Center(tile).Sub(corner)
			u, v := 2*(d.X*cos+d.Y*sin)/size.X-1, 2*(d.Y*cos-d.X*sin)/size.Y-1
			out := []float64{max(u, -u, v, -v), math.Hypot(u, v)}[i%2]
			if math.Abs(out-1) > 0.01 && g.Walkable(tile) != (out > 1) {
				t.Fatalf("case %d: %v is %v of the way to the edge, in %s", i, tile, out, draw(g))
			}
		}
	}
}

func TestALineOfWallLeavesNoGap(t *testing.T) {
	r := rng.New(3, 0)
	for range 40 {
		bend := geom.Vec{X: 40 + r.Float64()*110, Y: r.Float64() * 192}
		g := walled(t, fmt.Sprintf(`<object><polyline points="%v,-9 %v,%v %v,200"/></object>`, 40+r.Float64()*110, bend.X, bend.Y, 40+r.Float64()*110))
		if left, right := (nav.Tile{}), (nav.Tile{X: 11}); !g.Walkable(left) || !g.Walkable(right) || g.Connected(left, right) {
			t.Fatal(draw(g))
		}
	}
}
