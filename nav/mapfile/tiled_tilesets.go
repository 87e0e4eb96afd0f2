package mapfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/noumiso/noumiso/geom"
)

type tileset struct {
	alignment    string
	size, offset geom.Vec // of its tiles' images, in pixels
	fillsCell    bool     // a layer draws them at the size of its cells
	keepsAspect  bool
	plain        tile // any that it says nothing of, which has the tileset's own properties
	tiles        map[uint32]*tile
}

type tile struct {
	properties properties
	written    written  // comes before the class of an object that shows it
	size       geom.Vec // if it has an image of its own
	hitbox     []collider
}

// tilesets are in the order of their first ids.
type tilesets []placedTileset

type placedTileset struct {
	first uint32
	*tileset
}

// find returns a tile and its tileset, which are blank if there are none.
func (all tilesets) find(gid uint32) (*tileset, *tile) {
	i := sort.Search(len(all), func(i int) bool { return all[i].first > gid })
	if i == 0 || gid == 0 {
		return &tileset{}, &tile{}
	}
	set := all[i-1]
	return set.tileset, cmp.Or(set.tiles[gid-set.first], &set.plain)
}

func (all tilesets) properties(gid uint32) properties {
	_, found := all.find(gid)
	return found.properties
}

// readTilesets reads the tilesets that a map or a template lists.
func (t *tiledReader) readTilesets(from *place, listed []tiledTileset) (all tilesets, err error) {
	for i := range listed {
		entry := &listed[i]
		var set *tileset
		if entry.Source == "" {
			set, err = t.newTileset(entry, from.child("tilesets", i))
		} else {
			set, err = t.externalTileset(from.document.name, entry.Source)
			err = inPart("tileset", entry.Source, err)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, placedTileset{entry.FirstGID, set})
	}
	slices.SortStableFunc(all, func(a, b placedTileset) int { return cmp.Compare(a.first, b.first) })
	return all, nil
}

func (t *tiledReader) externalTileset(from, source string) (*tileset, error) {
	if strings.HasPrefix(source, ":/") {
		return &tileset{}, nil // built into Tiled, for automapping
	}
	name, err := resolve(from, source)
	if err != nil || t.external[name] != nil {
		return t.external[name], err
	}
	file, root, err := follow[tiledTileset](t.reader, name)
	if err != nil {
		return nil, err
	}
	if keyword(cmp.Or(file.XMLName.Local, file.Type, "tileset")) != "tileset" {
		return nil, errors.New("this file is not a tileset; correct the path")
	}
	t.external[name], err = t.newTileset(file, root)
	return t.external[name], err
}

func (t *tiledReader) newTileset(source *tiledTileset, at *place) (*tileset, error) {
	set := &tileset{
		alignment: keyword(source.Alignment), size: geom.Vec{X: source.TileWidth, Y: source.TileHeight}, offset: geom.Vec(source.Offset),
		fillsCell: keyword(source.RenderSize) == "grid", keepsAspect: keyword(source.FillMode) == "preserve-aspect-fit",
		tiles: map[uint32]*tile{},
	}
	shared, err := t.ownProperties(source.Properties, source.Class, "tileset")
	if err != nil {
		return nil, at.locate(err)
	}
	// An empty one only declares what tiles may fill in, and must not mark them all.
	maps.DeleteFunc(shared, func(_, value string) bool { return value == "" })
	set.plain.properties = shared
	tiles := source.Tiles
	listed := map[uint32]int{}
	for i := range tiles {
		listed[tiles[i].ID] = i
	}
	for _, id := range slices.Sorted(maps.Keys(source.OldTiles)) {
		if i, found := listed[id]; found {
			tiles[i].Properties = append(tiles[i].Properties, source.OldTiles[id]...)
		} else {
			tiles = append(tiles, tiledTile{ID: id, Properties: source.OldTiles[id]})
		}
	}
	for i := range tiles {
		made, err := t.newTile(&tiles[i], set, source, at)
		if err != nil {
			return nil, fmt.Errorf("tile %d: %w", tiles[i].ID, at.child("tiles", i).locate(err))
		}
		set.tiles[tiles[i].ID], t.declared = made, append(t.declared, made.properties)
		for _, c := range made.hitbox {
			if len(c.properties) > 0 {
				t.declared = append(t.declared, c.properties)
			}
		}
	}
	t.declared = append(t.declared, shared)
	return set, nil
}

func (t *tiledReader) newTile(source *tiledTile, set *tileset, in *tiledTileset, at *place) (_ *tile, err error) {
	made := &tile{size: geom.Vec{
		X: cmp.Or(source.Width, source.Image.Width, source.ImageWidth), Y: cmp.Or(source.Height, source.Image.Height, source.ImageHeight),
	}}
	class := cmp.Or(source.Type, source.Class)
	made.written, err = t.readProperties(source.Properties)
	if err != nil {
		return nil, err
	}
	own, err := t.resolveProperties(class, "tile", made.written)
	if err != nil {
		return nil, err
	}
	setUnlessGiven(own, classProperty, class)
	if given, found := own[hitboxProperty]; !found || isTrue(given) {
		made.hitbox, err = t.readHitbox(source.Hitbox.Objects, in, set.imageSize(made, t.cell), at)
		if err != nil {
			return nil, err
		}
	}
	if len(made.hitbox) > 0 {
		setUnlessGiven(own, hitboxProperty, "true")
	}
	made.properties, err = t.inherit(set.plain.properties, own)
	return made, err
}
