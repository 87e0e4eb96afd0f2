// Package mapfile makes grids and objects from Tiled, LDtk, Moving AI and ASCII maps. See docs/map-files.md.
//
//   - [Load] gives a file's grid, and [Picture] that of a few lines of text.
//   - [Open] gives the objects too, and takes a level and [Rule]s that say what the tiles mean.
//     [OpenPicture] does so for lines of text.
//   - [Read] gives the layers as they are, and makes a [Map] of any level without reading the file again.
//
// docs/limits.md lists the limits on a file. The one on a side applies to a layer and to the span of its chunks. The one on
// elements counts XML tags or JSON objects, and applies separately to properties and points, and to markers. The one on
// levels of groups also applies to classes within classes.
//
// # Formats
//
// The content tells the formats apart. Text is UTF-8, with any line ends.
//
//   - Tiled, as TMX or JSON: cells in XML, CSV or base64, with gzip, zlib or zstd; groups; infinite maps; and external
//     tilesets and templates in either format. Hidden layers count. The offsets of a layer and its groups move its objects
//     exactly, and its tiles to the nearest cell.
//   - LDtk 0.8 and later: IntGrid, entity, Tiles and auto layers; enum tags and custom data of tiles; separate level files;
//     and several worlds. Each level is a map of its own, from 0,0. Where layers have cells of different sizes, the grid
//     takes the finest that means something.
//   - Moving AI: ".", "G" and "S" are floor, "@", "O" and "T" are walls, and "W" is water.
//   - ASCII: the characters of [Picture]. Blanks are ignored, except that in a grid with no "." the spaces within a row are
//     floor. Any other character needs a rule, or a place in [Options.Markers].
//
// An isometric map is navigated in tile space, and its objects are converted to match. A map whose tiles are not square must
// be given a TileSize. An infinite map's grid spans its chunks.
//
// # The usual names
//
// With no rules, a Tiled or LDtk map goes by these names, in any letter case. Each may be a property that is true, a tile's
// or an object's class, the name of an IntGrid value or of its group, an LDtk tile's enum tag, or the name of a layer or a
// group of layers. "Wall Layer 2", "wall_tiles" and "wall-line" count as "wall", and the property "IsSolid" counts as
// "solid".
//
//   - [Ladder]: ladder, ladders, climbable.
//   - [Platform]: platform, one_way, one_way_platform and their plurals; jump_through, semisolid.
//   - [Water]: water.
//   - [Pit]: pit, pits.
//   - [Floor], over water and pits: bridge, bridges.
//   - [Glass], for objects and their layers: fence, fences.
//   - [Wall], over everything: wall, solid, collision, collider, obstacle and their plurals; collide, collides, collidable,
//     blocked, blocking, impassable, unwalkable.
//   - No terrain, which keeps a tile from taking its layer's meaning: floor, floors, stairs, air.
//
// Properties come before the class, and the class before the layer. A property is true unless it is false, 0, no, none or
// off, so one with no value is true. An empty property of a tileset or of a class is ignored. Also:
//
//   - A tile with "walkable" or "passable" false is a wall. So are its collision shapes, even in a layer "Platforms".
//   - A tile's "cost" is its cost, and its "opaque" says whether it blocks sight.
//   - A point or a text does not take its layer's meaning.
//   - In an LDtk level with one IntGrid layer of one value, that value is a wall.
//   - The name of an LDtk auto layer counts only if no IntGrid in the level can hold that terrain. Its tiles' tags always
//     count.
//   - An LDtk tile's custom data is its properties if it is a JSON object, and otherwise its class.
//
// Rules for ladders and platforms add to the usual names, and do not replace them. A rule picks an LDtk Tiles or auto layer
// only by a Layer that names it or by a Property, and the ids of such a layer start at 0.
//
// # Shapes
//
// The usual names, and rules with a Layer or a Property but no Values, also pick objects.
//
//   - A box, an ellipse or a capsule covers the tiles whose centres are inside it, and counts as at least a tile wide.
//   - A polygon does the same, with a fence wherever an obstacle passes between two centres. One that holds no centre covers
//     the tiles that it crosses.
//   - A polyline covers the tiles that it crosses.
//   - Any shape that is no larger than a tile covers the tile at its middle.
//
// A tile with shapes from Tiled's collision editor covers what those do, in a layer or as an object. They lie where Tiled
// draws them: on large tiles, after flips, rotation and scaling, and with the tileset's offset. A shape's own class and
// properties come before its tile's. Points, texts, specks at a tile's edge, and shapes with the class or the property
// "sensor" or "trigger" are no obstacles. A tile without shapes covers its own cell, and so does one that a rule picks by
// Values.
//
// # Thin walls
//
// An obstacle that keeps within a quarter of a tile of the edges between tiles becomes a [nav.Fence] on those edges. It may
// be a stretch of a polyline, or a thin shape at least half a tile long. A Wall makes a fence that blocks sight, Glass makes
// one that does not, and a rule's Classes may cross it. A platform along an edge is put on the tile below. A polygon that is
// named a fence, or is in such a layer, is a pen, of which only the outline counts.
//
// These properties of a tile or an obstacle make fences that can be seen through. A side is left, right, up or down, or else
// top, bottom or a point of the compass. Sides flip with a tile.
//
//   - one_way = down, or a class, value or tag "one_way_down", can be crossed only downwards. On a whole tile the fence is
//     on that side. A stretch of fence that itself runs downwards is the side of the ledge, and is closed both ways.
//   - collide_up, solid_left, blocked_north, ge_collide_up and the like close that side of the tile both ways.
//   - enter_from = "left, up" closes the other sides inwards, and exit_from closes them outwards. An empty enter_from alone
//     is a wall.
//
// Under rules that replace the usual names, only one_way is read.
//
// # Tiled projects
//
// The defaults of Tiled's classes come from the nearest .tiled-project file, in the map's folder or above it, whose folders
// hold the map. They apply to objects, tiles, layers, tilesets, the map and properties. Embed that file with the maps. An
// object's own properties come before those of its template, its tile and its class, and its Type may come from its template
// or tile. A property that is a reference holds its target's ID.
//
// # Warnings and errors
//
// [Map.Warnings] has a line when under 2% of the tiles are open, when the usual names find no wall, when a layer that is
// named for walls or collisions gives none, when an IntGrid has no definition, when a rule for terrain picks no tile and is
// not Optional, and when an object's whole fence runs in the direction of its one_way.
//
// An error starts with the map's name, and gives the line and column, or the level, layer or file, at fault. A refusal at a
// limit gives the line as well. A referenced file must have a relative path that stays within the file system. Compressed
// cells are unpacked no further than the layer's size.
package mapfile
