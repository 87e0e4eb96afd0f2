package mapfile

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// File is a map file as it was read, before any rule gives its tiles a meaning. It is safe for concurrent use.
type File struct {
	name   string
	levels []*level
}

// Layer is a Tiled tile layer, an LDtk IntGrid layer, or the rows of a text map.
type Layer struct {
	// Level is the LDtk level that holds it, as "World/Level" in a file of several worlds. It is empty in other formats.
	Level string
	// Name follows those of the groups around it, as in "town/walls".
	Name string
	// X and Y are the column and row of the first cell. They and the size span the chunks of an infinite layer.
	X, Y, Width, Height int
	// Cells holds tile ids without their flip bits, or IntGrid values, row by row; 0 is empty.
	// A text map has 0 for floor, 1 for a wall, 2 for water, and the code of any other character.
	Cells []uint32
}

type format uint8

const (
	textFormat format = iota
	tiledFormat
	ldtkFormat
)

// level is what makes one grid. Only LDtk files have several.
type level struct {
	name         string
	format       format
	orientation  string
	cell         geom.Vec // in pixels
	area         area     // in cells
	layers       []*layer
	objects      []object
	groups       []string // the names of the object layers
	properties   properties
	strangers    []stranger
	place        *place // nil in a text map
	rows         source // of a text map, before the first
	project      string // the file that Tiled's classes came from
	shaped       bool   // some tile has been through Tiled's collision editor
	warnings     []string
	grids        int // how many of the layers are IntGrids
	gridTerrains [Platform + 1]bool
}

type layerKind uint8

const (
	plainLayer layerKind = iota // of Tiled, or of a text map
	intGrid
	paintedTiles // LDtk's Tiles
	autoTiles
	gridArt // the tiles that an IntGrid's own rules draw
)

// placed reports whether such a layer lists its tiles, and has no cells.
func (k layerKind) placed() bool { return k >= paintedTiles }

type layer struct {
	Layer
	kind         layerKind
	place        *place
	cell, offset geom.Vec // in pixels
	properties   properties
	tiles        func(value uint32) properties
	declared     []properties // of every kind of tile that it could hold

	// In Tiled:
	shift    nav.Tile // the offset in whole cells
	flips    []flips  // of each cell, or nil if none is flipped
	tilesets tilesets

	// Of a kind that is placed:
	placed    []ldtkTile
	tileShape shape // of a tile at 0,0
}

// area is a box of cells.
type area struct{ x, y, width, height int }

func (l *layer) area() area { return area{l.X, l.Y, l.Width, l.Height} }

func (a area) union(b area) area {
	if a.width == 0 || b.width == 0 {
		return cmp.Or(a, b)
	}
	x, y := min(a.x, b.x), min(a.y, b.y)
	return area{x, y, max(a.x+a.width, b.x+b.width) - x, max(a.y+a.height, b.y+b.height) - y}
}

func (a area) check() error {
	const farthest = 1 << 28
	switch {
	case a.width < 1 || a.height < 1 || a.width > nav.MaxSide || a.height > nav.MaxSide:
		return overLimit("the size is %d×%d tiles; each side must be 1 to %d", a.width, a.height, nav.MaxSide)
	case min(a.x, a.y) < -farthest || max(a.x, a.y) > farthest:
		return overLimit("it lies at %d,%d, beyond the limit of %d tiles from 0,0", a.x, a.y, farthest)
	}
	return nil
}

// Read reads a Tiled, LDtk, Moving AI or ASCII map, with the tilesets, templates and levels that it refers to.
// The content tells the formats apart. Every error starts with name, except that of fsys if it cannot open that file.
func Read(fsys fs.FS, name string) (*File, error) {
	r := newReader(fsys, name)
	d, err := r.document(name)
	if err != nil {
		return nil, err
	}
	levels, err := r.levels(d)
	if err != nil {
		return nil, inFile(name, err)
	}
	return &File{name, levels}, nil
}

func (r *reader) levels(d *document) ([]*level, error) {
	text := d.text
	start := bytes.TrimLeftFunc(text, isBlank)
	starts := func(prefix string) bool {
		return len(start) >= len(prefix) && bytes.EqualFold(start[:len(prefix)], []byte(prefix))
	}
	extension := strings.ToLower(path.Ext(r.name))
	switch {
	case starts("<?"), starts("<!"), starts("<map"), starts("{"),
		slices.Contains([]string{".tmx", ".tmj", ".ldtk", ".json", ".xml"}, extension):
		return r.editorLevels(d)
	case starts("type"), starts("height"), starts("width"), extension == ".map" && !starts("#") && !starts(".") && !starts("~"):
		return one(readMovingAI(&source{text: text}))
	}
	return one(readASCII(&source{text: text}))
}

func (r *reader) editorLevels(d *document) ([]*level, error) {
	var root struct {
		XMLName xml.Name `json:"-"`
		tiledMap
		ldtkProject `xml:"-"`
	}
	if err := r.decode(d, &root); err != nil {
		return nil, err
	}
	switch kind := keyword(cmp.Or(root.XMLName.Local, root.Type)); {
	case root.Levels != nil || root.Worlds != nil:
		levels, err := r.ldtkLevels(&root.ldtkProject, d.root())
		return levels, d.root().locate(err)
	case root.LayerInstances != nil:
		return nil, errors.New("this is one level of an LDtk project; name the project's .ldtk file, and choose the level")
	case kind == "tileset" || kind == "template" || kind == "world":
		return nil, fmt.Errorf("this is a Tiled %s, not a map; name a map instead", kind)
	case kind == "map" || kind == "" && root.Layers != nil:
		l, err := r.tiledLevel(&root.tiledMap, d.root())
		return one(l, d.root().locate(err))
	case root.Type != "":
		return nil, fmt.Errorf(`its "type" is %q, but that of a Tiled map is "map"`, shorten(root.Type, 40))
	}
	return nil, errors.New(`this is not a map: Tiled's is a <map> or has "layers", and LDtk's has "levels"`)
}

func one(l *level, err error) ([]*level, error) { return []*level{l}, err }

// Levels returns the names of an LDtk file's levels, in order. Any other file has one, whose name is empty.
func (f *File) Levels() []string {
	var names []string
	for _, l := range f.levels {
		names = append(names, l.name)
	}
	return names
}

// Layers returns the layers of every level, in the file's order. Their cells are the file's own, not copies.
func (f *File) Layers() []Layer {
	var all []Layer
	for _, level := range f.levels {
		for _, l := range level.layers {
			if !l.kind.placed() {
				all = append(all, l.Layer)
			}
		}
	}
	return all
}
