package mapfile

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/geom"
)

type ldtkTileset struct {
	UID          int
	TileGridSize float64
	EnumTags     []struct {
		EnumValueID string
		TileIDs     []uint32
	}
	CustomData []struct {
		TileID uint32
		Data   string
	}
}

// ldtkTile is a tile that is placed. Several may share a cell, and one of an auto layer may lie across cells.
type ldtkTile struct {
	Px [2]float64
	T  uint32
	F  uint8 // 1 flips it across, and 2 up and down
}

// ldtkTiles gives a tile its enum tags as properties that are true. Custom data is its properties if it is a JSON object,
// and otherwise its class.
func (r *reader) ldtkTiles(set *ldtkTileset) (ldtkValues, error) {
	tiles := ldtkValues{byValue: map[uint32]properties{}, size: set.TileGridSize}
	of := func(id uint32) properties {
		if tiles.byValue[id] == nil {
			tiles.byValue[id] = properties{}
		}
		return tiles.byValue[id]
	}
	for _, tag := range set.EnumTags {
		for _, id := range tag.TileIDs {
			if err := r.setProperty(of(id), tag.EnumValueID, "true"); err != nil {
				return tiles, err
			}
		}
	}
	for _, custom := range set.CustomData {
		var members map[string]json.RawMessage
		if json.Unmarshal([]byte(custom.Data), &members) != nil && strings.TrimSpace(custom.Data) != "" {
			of(custom.TileID)[classProperty] = shorten(strings.TrimSpace(custom.Data), maxName)
		}
		for _, name := range slices.Sorted(maps.Keys(members)) {
			if err := r.setJSON(of(custom.TileID), name, members[name]); err != nil {
				return tiles, err
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(tiles.byValue)) {
		tiles.all = append(tiles.all, tiles.byValue[id])
	}
	return tiles, nil
}

// addTiles makes a layer of the tiles that an LDtk layer shows.
func (l *layer) addTiles(source *ldtkLayer, set ldtkValues, pivot geom.Vec) {
	l.placed = slices.Concat(source.GridTiles, source.AutoLayerTiles)
	l.tiles, l.declared = set.properties, set.all
	side := cmp.Or(set.size, l.cell.X)
	// A tile that is larger or smaller than a cell is placed by the layer's pivot.
	middle := pivot.Scale(l.cell.X - side).Add(geom.Vec{X: side, Y: side}.Scale(0.5))
	l.tileShape = shape{frame: shifting(l.offset.Add(middle)), size: geom.Vec{X: side, Y: side}}
}

func (c *canvas) paintPlaced(l *layer, effects map[uint32]effect) error {
	for _, tile := range l.placed {
		if e, picked := effects[tile.T]; picked {
			e = e.flipped([...]flips{0, flipX, flipY, flipX | flipY}[tile.F&3])
			if err := c.paintShape(l.tileShape.through(shifting(geom.Vec{X: tile.Px[0], Y: tile.Px[1]})), &e, false); err != nil {
				return err
			}
		}
	}
	return c.work.take(len(l.placed))
}
