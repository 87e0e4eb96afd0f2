package mapfile_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/klauspost/compress/zstd"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

func vec(x, y float64) geom.Vec { return geom.Vec{X: x, Y: y} }

func TestTiledsFormatsGiveOneMap(t *testing.T) {
	want := []mapfile.Object{
		{
			ID: "1", Name: "captain", Type: "Guard", Layer: "Actors", Position: vec(24, 24), Closed: true,
			Points: []geom.Vec{vec(24, 24), vec(88, 24), vec(88, 72), vec(24, 72)}, Properties: map[string]string{"hp": "80", "speed": "1.5"},
		},
		{ID: "2", Type: "Player", Layer: "Actors", Position: vec(104, 72)},
		{ID: "3", Type: "Bench", Layer: "Actors", Position: vec(72, 40), Size: vec(16, 16), Properties: map[string]string{"seats": "2"}},
	}
	for _, name := range []string{"keep.tmx", "keep.tmj"} {
		m := open(t, folder(t), name, mapfile.Options{})
		if got := draw(m.Grid); got != keep || m.Grid.TileSize() != 16 || m.Properties["music"] != "café" {
			t.Errorf("%s gives %s in tiles of %v, with %v", name, got, m.Grid.TileSize(), m.Properties)
		}
		if diff := cmp.Diff(want, m.Objects, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func pack(tb testing.TB, compression string, raw []byte) string {
	tb.Helper()
	if compression == "" {
		return base64.StdEncoding.EncodeToString(raw)
	}
	var packed bytes.Buffer
	var w io.WriteCloser
	var err error
	switch compression {
	case "gzip":
		w = gzip.NewWriter(&packed)
	case "zlib":
		w = zlib.NewWriter(&packed)
	default:
		w, err = zstd.NewWriter(&packed, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest))
	}
	if err == nil {
		_, err = w.Write(raw)
	}
	if err != nil || w.Close() != nil {
		tb.Fatal("cannot compress:", err)
	}
	return pack(tb, "", packed.Bytes())
}

// encoding is one of the ways in which Tiled writes cells.
type encoding struct {
	json              bool
	name, compression string
}

func encodings() []encoding {
	all := []encoding{{}, {name: "csv"}, {json: true, name: "csv"}}
	for _, compression := range []string{"", "gzip", "zlib", "zstd"} {
		all = append(all, encoding{false, "base64", compression}, encoding{true, "base64", compression})
	}
	return all
}

func (e encoding) cells(tb testing.TB, cells []uint32) string {
	var words []string
	var raw []byte
	for _, cell := range cells {
		words, raw = append(words, fmt.Sprint(cell)), binary.LittleEndian.AppendUint32(raw, cell)
	}
	text, around := strings.Join(words, ","), "[%s]"
	switch e.name {
	case "":
		text = `<tile gid="` + strings.Join(words, `"/><tile gid="`) + `"/>`
	case "base64":
		text, around = pack(tb, e.compression, raw), `"%s"`
	}
	if e.json {
		return `"data":` + fmt.Sprintf(around, text)
	}
	return "\n  " + text + "\n"
}

// file writes a layer "Walls". With more than one piece, the map is infinite and they are its chunks.
func (e encoding) file(tb testing.TB, pieces ...mapfile.Layer) string {
	whole := `<map width="%d" height="%d" tilewidth="8" tileheight="8" infinite="%t">
		<layer name="Walls"><data encoding=%q compression=%q>%s</data></layer></map>`
	chunk, between, list := `<chunk x="%d" y="%d" width="%d" height="%d">%s</chunk>`, "", "%s"
	if e.json {
		whole = `{"width":%d, "height":%d, "tilewidth":8, "tileheight":8, "infinite":%t,
			"layers":[{"type":"tilelayer", "name":"Walls", "encoding":%q, "compression":%q, %s}]}`
		chunk, between, list = `{"x":%d, "y":%d, "width":%d, "height":%d, %s}`, ",", `"chunks":[%s]`
	}
	var chunks []string
	for _, p := range pieces {
		chunks = append(chunks, fmt.Sprintf(chunk, p.X, p.Y, p.Width, p.Height, e.cells(tb, p.Cells)))
	}
	data := fmt.Sprintf(list, strings.Join(chunks, between))
	if len(pieces) == 1 {
		data = e.cells(tb, pieces[0].Cells)
	}
	return fmt.Sprintf(whole, pieces[0].Width, pieces[0].Height, len(pieces) > 1, e.name, e.compression, data)
}

// The cells have all of the four flag bits, and the chunks lie on both sides of 0,0.
func TestEveryEncodingGivesBackItsCells(t *testing.T) {
	r := rng.New(1, 0)
	for _, e := range encodings() {
		for count := 1; count <= 4; count++ {
			width, height, painted := 1+r.IntN(9), 1+r.IntN(9), map[nav.Tile]uint32{}
			var pieces []mapfile.Layer
			for i := range count {
				p := mapfile.Layer{Width: width, Height: height}
				if count > 1 {
					p.X, p.Y = (1-2*i)*width, (r.IntN(5)-3)*height
				}
				for j := range width * height {
					id := uint32(r.IntN(2) * r.IntN(1<<28))
					if p.Cells = append(p.Cells, id|uint32(r.IntN(16))<<28); id != 0 {
						painted[nav.Tile{X: p.X + j%width, Y: p.Y + j/width}] = id
					}
				}
				pieces = append(pieces, p)
			}
			checkCells(t, e.file(t, pieces...), painted)
		}
	}
}

func checkCells(t *testing.T, text string, painted map[nav.Tile]uint32) {
	t.Helper()
	f, err := mapfile.Read(folder(t, "a", text), "a")
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	m, err := f.Map(mapfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	l, got := f.Layers()[0], map[nav.Tile]uint32{}
	for i, cell := range l.Cells {
		at := nav.Tile{X: l.X + i%l.Width, Y: l.Y + i/l.Width}
		if cell != 0 {
			got[at] = cell
		}
		tile := m.Grid.TileAt(vec(8*float64(at.X)+4, 8*float64(at.Y)+4))
		if m.Grid.Walkable(tile) != (cell == 0) || tile != (nav.Tile{X: at.X - m.First.X, Y: at.Y - m.First.Y}) {
			t.Fatalf("the cell %d at %v became the tile %v\n%s", cell, at, tile, text)
		}
	}
	if diff := cmp.Diff(painted, got); diff != "" {
		t.Fatalf("%s\n%s", text, diff)
	}
}

func TestObjectsArePlacedAsTiledDrawsThem(t *testing.T) {
	const isometric = `orientation="isometric" tilewidth="32"`
	for _, c := range []struct {
		name, attributes, body string
		want                   []geom.Vec // the position, and then the points, in tiles
	}{
		{"box", "", `<object x="16" y="32" width="32" height="16"/>`, []geom.Vec{vec(2, 2.5)}},
		{"turned about its corner", "", `<object x="16" y="32" width="32" height="16" rotation="90"/>`, []geom.Vec{vec(0.5, 3)}},
		{"tile on its lower left", "", `<object gid="1" x="16" y="32" width="32" height="16"/>`, []geom.Vec{vec(2, 1.5)}},
		{"turned line", "", `<object x="16" y="16" rotation="90"><polyline points="16,0 32,16"/></object>`, []geom.Vec{vec(1, 2), vec(1, 2), vec(0, 3)}},
		{"isometric box", isometric, `<object x="16" y="32" width="32" height="16"/>`, []geom.Vec{vec(2, 2.5)}},
		{"isometric tile on its foot", isometric, `<object gid="1" x="32" y="48" width="32" height="64"/>`, []geom.Vec{vec(1.5, 2.5)}},
	} {
		text := tmx(4, 4, `<objectgroup name="a">`+c.body+`</objectgroup>`+csvLayer("Walls", strings.Repeat("0,", 16)))
		if c.attributes != "" {
			text = strings.Replace(strings.Replace(text, ` tilewidth="16"`, "", 1), `orientation="orthogonal"`, c.attributes, 1)
		}
		o := open(t, folder(t, "a.tmx", text), "a.tmx", mapfile.Options{Layout: nav.Layout{TileSize: 1}}).Objects[0]
		if diff := cmp.Diff(c.want, append([]geom.Vec{o.Position}, o.Points...), cmpopts.EquateApprox(0, 1e-9)); diff != "" {
			t.Errorf("%s:\n%s", c.name, diff)
		}
	}
}

func TestGroupsAndTheLayoutMoveObjects(t *testing.T) {
	text := tmx(1, 1, `<group name="a" offsetx="16"><objectgroup name="b" offsety="-8"><object x="8" y="24" rotation="180">
		<properties><property name="lock" type="class"><properties><property name="key" value="red"/></properties></property>
		<property name="note">two
lines</property></properties></object></objectgroup></group>`+csvLayer("Walls", "0"))
	m := open(t, folder(t, "a.tmx", text), "a.tmx", mapfile.Options{Layout: nav.Layout{TileSize: 2, Origin: vec(100, 200), FourWay: true}})
	want := mapfile.Object{ID: "0", Layer: "a/b", Position: vec(103, 202), Angle: math.Pi, Properties: map[string]string{"lock.key": "red", "note": "two\nlines"}}
	if diff := cmp.Diff(want, m.Objects[0], cmpopts.EquateApprox(0, 1e-9)); diff != "" || m.Grid.Bounds().Max != vec(102, 202) || !m.Grid.Layout().FourWay {
		t.Errorf("the grid covers %v\n%s", m.Grid.Bounds(), diff)
	}
}

func TestOnlySquareAndIsometricMapsMakeGrids(t *testing.T) {
	for orientation, navigable := range map[string]bool{"isometric": true, "hexagonal": false, "staggered": false} {
		f, err := mapfile.Read(folder(t, "a.tmx", strings.Replace(tmx(2, 1, csvLayer("a", "1,2")), "orthogonal", orientation, 1)), "a.tmx")
		if err != nil || !cmp.Equal(f.Layers()[0].Cells, []uint32{1, 2}) {
			t.Fatalf("%s is misread, or: %v", orientation, err)
		}
		switch m, err := f.Map(mapfile.Options{}); {
		case navigable && (err != nil || draw(m.Grid) != ".#/" || m.Grid.TileSize() != 1):
			t.Errorf("%s is not in tile space, or: %v", orientation, err)
		case !navigable && (!errors.Is(err, mapfile.ErrOrientation) || !strings.HasPrefix(err.Error(), "a.tmx: the map is "+orientation)):
			t.Errorf("%s gives %v", orientation, err)
		}
	}
}

func TestReferencesAreRelativeToTheFileThatHasThem(t *testing.T) {
	files := folder(t, "levels/one/a.tmx", `<map width="1" height="1" tilewidth="16" tileheight="16">
		<tileset firstgid="1"><tile id="5" type="Other"/></tileset><tileset firstgid="11" source="..\..\parts\tiles.tsj"/>`+csvLayer("a", "12")+
		`<objectgroup><object template="../bench.tx"/></objectgroup></map>`,
		"levels/bench.tx", `<template><tileset firstgid="1" source="../parts/tiles.tsx"/><object gid="6"/></template>`)
	if m := open(t, files, "levels/one/a.tmx", mapfile.Options{}); draw(m.Grid) != "#/" || m.Objects[0].Type != "Bench" {
		t.Errorf("got %s and %+v", draw(m.Grid), m.Objects)
	}
}

func TestJSONFromBeforeTiled12(t *testing.T) {
	const text = `{"width":3, "height":1, "tilewidth":8, "tileheight":8, "properties":{"music":"harp"},
		"tilesets":[{"firstgid":1, "tileproperties":{"1":{"solid":true}}, "tiles":{"2":{"type":"water"}}}],
		"layers":[{"type":"tilelayer", "name":"a", "data":[1,2,3]}]}`
	if m := open(t, folder(t, "a.json", text), "a.json", mapfile.Options{}); draw(m.Grid) != ".#~/" || m.Properties["music"] != "harp" {
		t.Errorf("got %s and %v", draw(m.Grid), m.Properties)
	}
}
