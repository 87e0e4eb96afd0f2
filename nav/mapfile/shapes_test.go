package mapfile_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

// shaped is a tileset whose tile 11 has collision shapes.
func shaped(attributes, more, shapes string) string {
	return `<tileset firstgid="11" ` + attributes + `>` + more + `<tile id="0"><objectgroup>` + shapes + `</objectgroup></tile></tileset>`
}

// inMiddle is a layer of 3×3 with one tile.
func inMiddle(gid uint32) string { return csvLayer("a", fmt.Sprintf("0,0,0,0,%d,0,0,0,0", gid)) }

const (
	flipX, flipY, flipDiagonal = 1 << 31, 1 << 30, 1 << 29

	clear3, middle3 = ".../.../.../", ".../.#./.../"
)

func TestShapesOnOneTile(t *testing.T) {
	on := func(shapes string) string { return shaped("", "", shapes) + inMiddle(11) }
	const along = `<object width="16" height="2"/>`
	checkPictures(t, 3, [][2]string{
		{on(`<object width="16" height="8"/>`), middle3},
		{on(`<object y="8" width="16" height="8"/>`), middle3},
		{on(`<object x="5" y="9" width="2" height="2"><ellipse/></object>`), middle3},
		{on(`<object><polygon points="0,16 16,0 16,16"/></object>`), middle3},
		{on(`<object><polygon points="0,16 16,0 0,0"/></object>`), middle3},
		{on(`<object><polyline points="0,16 16,0"/></object>`), middle3},
		{on(`<object x="8" y="8"><point/></object>`), clear3},
		{on(`<object width="3" height="3"/>`), clear3},
		{on(`<object width="16" height="16">` + props("sensor", "true") + `</object>`), clear3},
		{on(`<object width="16" height="16">` + props("solid", "false") + `</object>`), clear3},
		{on(along), clear3 + " 1,0_"},
		{on(`<object x="16"><polyline points="0,0 0,16 -16,16"/></object>`), clear3 + " 1,1_ 1,1|"},
		{on(`<object><polygon points="0,0 16,0 16,3 3,3 3,16 0,16"/></object>`), clear3 + " 0,1| 1,0_"},
		{on(`<object type="OneWay" width="16" height="2"/><object type="Ladder" x="4" width="8" height="16"/>`), ".../.+./.../"},
		{shaped("", "", along) + inMiddle(11|flipY), clear3 + " 1,1_"},
		{shaped("", "", along) + inMiddle(11|flipDiagonal|flipX), clear3 + " 1,1|"},
		{shaped("", "", `<object width="16" height="2">`+props("oneway", "up")+`</object>`) + inMiddle(11|flipDiagonal), clear3 + " 0,1<"},
		{shaped(`tilewidth="48" tileheight="48" tilerendersize="grid"`, "", `<object width="48" height="48"/>`) + inMiddle(11), middle3},
		{
			`<tileset firstgid="11" tilewidth="99" tileheight="99"><tile id="0"><image width="32" height="32"/>
			<objectgroup><object x="16" width="16" height="16"/></objectgroup></tile></tileset>` + inMiddle(11), "..#/.../.../",
		},
	})
}

func TestThinWalls(t *testing.T) {
	in := func(object string) string { return `<objectgroup name="Collisions">` + object + `</objectgroup>` }
	tile := func(gid uint32, pairs ...string) string {
		return `<tileset firstgid="11"><tile id="0">` + props(pairs...) + `</tile></tileset>` + inMiddle(gid)
	}
	checkPictures(t, 3, [][2]string{
		{in(`<object x="0.3" y="15"><polyline points="0,0 32.1,1.5 32,17"/></object>`), clear3 + " 0,0_ 1,0_ 1,1|"},
		{in(`<object x="30" y="16" width="4" height="32"/>`), clear3 + " 1,1| 1,2|"},
		{in(`<object x="32" y="16" height="16"/>`), clear3 + " 1,1|"},
		{in(`<object x="22" y="16" width="4" height="32"/>`), ".../.#./.#./"},
		{in(`<object y="24"><polyline points="0,0 32,0"/></object>`), ".../##./.../"},
		{in(`<object y="16">` + props("oneway", "down") + `<polyline points="0,0 16,0"/></object>`), clear3 + " 0,0v"},
		{in(`<object x="16">` + props("One Way", "west") + `<polyline points="0,16 0,0"/></object>`), clear3 + " 0,0<"},
		{in(`<object y="15.5">` + props("oneway", "true") + `<polyline points="0,0 32,0"/></object>`), ".../--./.../"},
		{`<objectgroup name="a"><object type="collision-line" x="16"><polyline points="0,0 0,16"/></object></objectgroup>`, clear3 + " 0,0|"},
		{`<objectgroup name="a"><object width="16" height="16">` + props("enter_from", "up") + `</object></objectgroup>` + inMiddle(2), middle3},
		{`<objectgroup name="Fences"><object x="16" y="16"><polygon points="0,0 16,0 16,16 0,16"/></object></objectgroup>`, clear3 + " 0,1| 1,0_ 1,1_ 1,1|"},
		{tile(11, "oneway", "right"), clear3 + " 1,1>"},
		{tile(11|flipX, "oneway", "right"), clear3 + " 0,1<"},
		{tile(11, "ge_collide_up", "true", "collide_left", "true", "collide_right", "false"), clear3 + " 0,1| 1,0_"},
		{tile(11, "enter_from", "up", "exit_from", "down"), clear3 + " 0,1| 1,0v 1,1v 1,1|"},
		{tile(11, "enter_from", ""), middle3},
	})
}

func TestAMisspeltSideIsRefused(t *testing.T) {
	ledge := `<objectgroup name="Fences"><object x="16">` + props("one_way", "dwon") + `<polyline points="0,0 0,16"/></object></objectgroup>`
	if _, err := mapfile.Open(folder(t, "a.tmx", tmx(2, 1, ledge)), "a.tmx", mapfile.Options{}); err == nil || !strings.Contains(err.Error(), `"dwon"`) {
		t.Errorf("got %v", err)
	}
}

func TestAFenceStopsWhomItsRuleSays(t *testing.T) {
	files := folder(t, "a.tmx", tmx(2, 1, `<objectgroup name="Fences"><object x="16"><polyline points="0,0 0,16"/></object></objectgroup>`))
	grounded := nav.AllClasses &^ nav.Only(nav.Flying)
	for want, rules := range map[nav.Fence][]mapfile.Rule{
		{Forward: nav.AllClasses, Back: nav.AllClasses}:               nil,
		{Forward: nav.AllClasses, Back: nav.AllClasses, Opaque: true}: {{Layer: "Fences", Terrain: mapfile.Wall}},
		{Forward: grounded, Back: grounded}:                           {{Layer: "Fences", Classes: nav.Only(nav.Flying)}},
	} {
		if got := open(t, files, "a.tmx", mapfile.Options{Rules: rules}).Grid.Fence(nav.Tile{}, nav.Tile{X: 1}); got != want {
			t.Errorf("%+v gives %+v, want %+v", rules, got, want)
		}
	}
}

func TestNoThinShapeLeavesAGap(t *testing.T) {
	r := rng.New(5, 0)
	// Half of the corners are snapped, so that sides pass through the tiles' own corners and centres.
	snap := func(v float64) float64 { return []float64{v, 8 * math.Round(v/8)}[r.IntN(2)] }
	for i := range 400 {
		var there, back []string
		width, x, swap := float64(r.IntN(12)), 96.0, i%4 >= 2
		point := func(x, y float64) string {
			if swap {
				x, y = y, x
			}
			return fmt.Sprint(x, ",", y)
		}
		for y := -48.0; y < 260; y += float64(r.IntN(3)) * 16 {
			x = min(max(x+float64(r.IntN(3)-1)*r.Float64()*40, 40), 140)
			x, y := snap(x), snap(y+r.Float64()*4)
			there, back = append(there, point(x, y)), append([]string{point(x+width, y)}, back...)
		}
		line := fmt.Sprintf(`<polyline points="%s"/>`, strings.Join(there, " "))
		if i%2 == 0 {
			line = fmt.Sprintf(`<polygon points="%s"/>`, strings.Join(append(there, back...), " "))
		}
		g := walled(t, "<object>"+line+"</object>")
		if from, to := (nav.Tile{}), (nav.Tile{X: 11, Y: 11}); !g.Walkable(from) || !g.Walkable(to) || g.Connected(from, to) {
			t.Fatalf("%s gives %s", line, draw(g))
		}
	}
}

func TestACapsuleCoversWhatIsNearItsSpine(t *testing.T) {
	for _, size := range []geom.Vec{vec(170, 90), vec(60, 180), vec(96, 96)} {
		g := walled(t, fmt.Sprintf(`<object x="3" y="5" width="%v" height="%v"><capsule/></object>`, size.X, size.Y))
		radius := min(size.X, size.Y) / 2
		for i := range 144 {
			tile := nav.Tile{X: i % 12, Y: i / 12}
			p := g.Center(tile).Sub(vec(3, 5))
			out := p.Dist(vec(min(max(p.X, radius), size.X-radius), min(max(p.Y, radius), size.Y-radius))) - radius
			if math.Abs(out) > 0.1 && g.Walkable(tile) != (out > 0) {
				t.Fatalf("%v is %v outside one of %v, in %s", tile, out, size, draw(g))
			}
		}
	}
}

// Each tile's centre is taken back to the pixel of the image that is drawn there, by undoing Tiled's steps.
func TestATilesShapeIsWhereItsImageIsDrawn(t *testing.T) {
	r := rng.New(6, 0)
	between := func(low, high int) float64 { return float64(low + r.IntN(high-low+1)) }
	for i := range 200 {
		image, offset, shift := vec(between(60, 110), between(60, 110)), vec(between(-20, 20), between(-20, 20)), vec(between(-20, 20), between(-20, 20))
		low, size := vec(between(0, 20), between(0, 20)), vec(between(24, 40), between(24, 40))
		gid, asObject, scale, degrees := 11|uint32(r.IntN(8))<<29, i%2 == 0, vec(1, 1), 0.0
		cells := strings.Repeat("0,", 8*12+4) + fmt.Sprint(gid) + strings.Repeat(",0", 43)
		inXML, inJSON := csvLayer("a", cells), `"type":"tilelayer","data":[`+cells+`]`
		if asObject {
			gid, scale, degrees = gid&^flipDiagonal, vec(1+r.Float64(), 1+r.Float64()), between(-40, 40)
			values := []any{gid, image.X * scale.X, image.Y * scale.Y, degrees}
			inXML = fmt.Sprintf(`<objectgroup><object gid="%d" x="64" y="144" width="%v" height="%v" rotation="%v"/></objectgroup>`, values...)
			inJSON = fmt.Sprintf(`"type":"objectgroup","objects":[{"gid":%d,"x":64,"y":144,"width":%v,"height":%v,"rotation":%v}]`, values...)
		}
		values := []any{image.X, image.Y, offset.X, offset.Y, low.X, low.Y, size.X, size.Y, shift.X, shift.Y}
		text := tmx(12, 12, fmt.Sprintf(`<tileset firstgid="11" tilewidth="%v" tileheight="%v"><tileoffset x="%v" y="%v"/><tile id="0"><objectgroup>
			<object x="%v" y="%v" width="%v" height="%v"/></objectgroup></tile></tileset><group offsetx="%v" offsety="%v">`+inXML+`</group>`, values...))
		if i%4 >= 2 {
			text = fmt.Sprintf(`{"width":12,"height":12,"tilewidth":16,"tileheight":16,"tilesets":[{"firstgid":11,"tilewidth":%v,"tileheight":%v,
				"tileoffset":{"x":%v,"y":%v},"tiles":[{"id":0,"objectgroup":{"objects":[{"x":%v,"y":%v,"width":%v,"height":%v}]}}]}],
				"layers":[{"type":"group","offsetx":%v,"offsety":%v,"layers":[{`+inJSON+`}]}]}`, values...)
		}
		g := open(t, folder(t, "a", text), "a", mapfile.Options{}).Grid
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		for j := range 144 {
			tile, drawn := nav.Tile{X: j % 12, Y: j / 12}, image
			if gid&flipDiagonal != 0 {
				drawn = vec(image.Y, image.X)
			}
			p := g.Center(tile).Sub(shift).Sub(vec(64, 144))
			p = vec((p.X*cos+p.Y*sin)/scale.X, (p.Y*cos-p.X*sin)/scale.Y+drawn.Y).Sub(offset)
			if gid&flipX != 0 {
				p.X = drawn.X - p.X
			}
			if gid&flipY != 0 {
				p.Y = drawn.Y - p.Y
			}
			if gid&flipDiagonal != 0 {
				p = vec(p.Y, p.X)
			}
			if out := max(low.X-p.X, low.Y-p.Y, p.X-low.X-size.X, p.Y-low.Y-size.Y); math.Abs(out) > 0.01 && g.Walkable(tile) != (out > 0) {
				t.Fatalf("%v is %v outside the shape, in %s of\n%s", tile, out, draw(g), text)
			}
		}
	}
}

func TestShapesOnAnIsometricMap(t *testing.T) {
	const tall, grid = `tilewidth="32" tileheight="48"`, `<grid orientation="isometric" width="32" height="16"/>`
	for _, c := range [][2]string{
		{shaped(tall, "", `<object y="32"><polygon points="16,0 32,8 16,16 0,8"/></object>`) + inMiddle(11), middle3},
		{shaped(tall, grid, `<object x="-16" width="32" height="16"/>`) + inMiddle(11), ".../##./.../"},
		{shaped(tall, grid, `<object width="16" height="1"/>`) + inMiddle(11), clear3 + " 1,0_"},
		{shaped(tall, grid, `<object width="16" height="16"/>`) + `<objectgroup><object gid="11" x="32" y="32"/></objectgroup>`, middle3},
		{`<group offsetx="16" offsety="8">` + inMiddle(2) + `</group>`, ".../..#/.../"},
	} {
		text := strings.NewReplacer("orthogonal", "isometric", `tilewidth="16"`, `tilewidth="32"`).Replace(tmx(3, 3, c[0]))
		if got := outcome(mapfile.Open(folder(t, "a.tmx", text), "a.tmx", mapfile.Options{})); got != c[1] {
			t.Errorf("%s\ngives %s, want %s", c[0], got, c[1])
		}
	}
}

func TestOffsetsMoveTiles(t *testing.T) {
	moved := func(x, y int) string {
		return fmt.Sprintf(`<group offsetx="%d" offsety="%d">%s</group>`, x, y, inMiddle(2))
	}
	checkPictures(t, 3, [][2]string{{moved(16, -16), "..#/.../.../"}, {moved(-9, 7), ".../#../.../"}, {moved(8, -8), middle3}, {moved(64, 0), clear3}})
	m := open(t, folder(t, "a.tmx", `<map tilewidth="8" tileheight="8" infinite="1"><layer name="Walls" offsetx="-16">
		<data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk></data></layer></map>`), "a.tmx", mapfile.Options{})
	if draw(m.Grid) != "#../" || m.First != (nav.Tile{X: -2}) {
		t.Errorf("an infinite map gives %s from %v", draw(m.Grid), m.First)
	}
}

func TestARuleWithValuesTakesWholeCells(t *testing.T) {
	files := folder(t, "a.tmx", tmx(3, 3, shaped("", "", `<object width="16" height="2"/>`)+inMiddle(11)))
	if got := outcome(mapfile.Open(files, "a.tmx", mapfile.Options{Rules: []mapfile.Rule{{Values: []int{11}, Terrain: mapfile.Wall}}})); got != middle3 {
		t.Errorf("got %s", got)
	}
}
