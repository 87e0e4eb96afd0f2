package mapfile

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"sort"
	"strings"
)

// hitboxProperty is true of a tile that has shapes from Tiled's collision editor.
const hitboxProperty = "hitbox"

type tileset struct {
	alignment string
	shared    properties // the tileset's own, which its tiles inherit
	tiles     map[uint32]properties
}

// tilesets are in the order of their first ids.
type tilesets []placedTileset

type placedTileset struct {
	first uint32
	*tileset
}

// find returns the tileset of a tile, or an empty one.
func (all tilesets) find(gid uint32) placedTileset {
	if i := sort.Search(len(all), func(i int) bool { return all[i].first > gid }); i > 0 && gid > 0 {
		return all[i-1]
	}
	return placedTileset{tileset: &tileset{}}
}

func (all tilesets) properties(gid uint32) properties {
	set := all.find(gid)
	if own, found := set.tiles[gid-set.first]; found {
		return own
	}
	return set.shared
}

// readTilesets reads the tilesets that a map or a template lists.
func (t *tiledReader) readTilesets(from string, listed []tiledTileset) (all tilesets, err error) {
	for i := range listed {
		entry := &listed[i]
		var set *tileset
		if entry.Source == "" {
			set, err = t.newTileset(entry)
		} else {
			set, err = t.externalTileset(from, entry.Source)
			if err != nil {
				err = inPart("tileset", entry.Source, err)
			}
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
	file, err := follow[tiledTileset](t.reader, name)
	if err != nil {
		return nil, err
	}
	if keyword(cmp.Or(file.XMLName.Local, file.Type, "tileset")) != "tileset" {
		return nil, errors.New("this file is not a tileset; correct the path")
	}
	t.external[name], err = t.newTileset(file)
	return t.external[name], err
}

func (t *tiledReader) newTileset(source *tiledTileset) (_ *tileset, err error) {
	set := &tileset{alignment: keyword(source.Alignment), tiles: map[uint32]properties{}}
	set.shared, err = t.ownProperties(source.Properties, "")
	if err != nil {
		return nil, err
	}
	tiles := source.Tiles
	for _, id := range slices.Sorted(maps.Keys(source.OldTiles)) {
		tiles = append(tiles, tiledTile{ID: id, Properties: source.OldTiles[id]})
	}
	for _, tile := range tiles {
		own, err := t.ownProperties(tile.Properties, cmp.Or(tile.Type, tile.Class))
		if err != nil {
			return nil, err
		}
		if _, given := own[hitboxProperty]; !given && len(tile.Hitbox.Objects) > 0 {
			own[hitboxProperty] = "true"
		}
		set.tiles[tile.ID], err = t.inherit(set.shared, set.tiles[tile.ID], own)
		if err != nil {
			return nil, err
		}
		t.declared = append(t.declared, set.tiles[tile.ID])
	}
	t.declared = append(t.declared, set.shared)
	return set, nil
}

func (t *tiledReader) ownProperties(list tiledProperties, class string) (properties, error) {
	p := properties{}
	if class != "" {
		p[classProperty] = class
	}
	return p, t.addProperties(p, "", list)
}

func (t *tiledReader) addProperties(p properties, prefix string, list tiledProperties) (err error) {
	for _, item := range list {
		switch name := prefix + item.Name; {
		case len(item.Members) > 0 && len(name) <= maxName:
			err = t.addProperties(p, name+".", item.Members)
		case item.Value != nil:
			err = t.setJSON(p, name, item.Value)
		default:
			err = t.setProperty(p, name, *cmp.Or(item.Attribute, &item.Text))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
