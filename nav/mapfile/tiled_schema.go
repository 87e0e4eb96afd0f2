package mapfile

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
)

// Tiled's XML and JSON say the same things in nearly the same shape, so one set of types reads both.
// JSON matches a field's name in any letter case, and needs a tag only where the names differ.

type tiledMap struct {
	Type        string          `xml:"-"`
	Class       string          `xml:"class,attr"`
	Orientation string          `xml:"orientation,attr"`
	Width       int             `xml:"width,attr"`
	Height      int             `xml:"height,attr"`
	TileWidth   float64         `xml:"tilewidth,attr"`
	TileHeight  float64         `xml:"tileheight,attr"`
	Infinite    bool            `xml:"infinite,attr"`
	Properties  tiledProperties `xml:"properties>property"`
	Tilesets    []tiledTileset  `xml:"tileset"`
	Layers      []tiledLayer    `xml:",any"` // since their order matters across kinds
}

type tiledLayer struct {
	XMLName    xml.Name        `json:"-"`
	Type       string          `xml:"-"`
	Name       string          `xml:"name,attr"`
	Class      string          `xml:"class,attr"`
	Width      int             `xml:"width,attr"`
	Height     int             `xml:"height,attr"`
	OffsetX    float64         `xml:"offsetx,attr"`
	OffsetY    float64         `xml:"offsety,attr"`
	Properties tiledProperties `xml:"properties>property"`
	Objects    []tiledObject   `xml:"object"`
	Layers     []tiledLayer    `xml:",any"`
	Element    *tiledData      `xml:"data" json:"-"`
	tiledData  `xml:"-"`
}

// tiledData is an element of its own in XML, and part of the layer in JSON.
type tiledData struct {
	Encoding    string       `xml:"encoding,attr"`
	Compression string       `xml:"compression,attr"`
	Chunks      []tiledChunk `xml:"chunk"`
	tiledCells
}

type tiledChunk struct {
	X      int `xml:"x,attr"`
	Y      int `xml:"y,attr"`
	Width  int `xml:"width,attr"`
	Height int `xml:"height,attr"`
	tiledCells
}

type tiledCells struct {
	Data  json.RawMessage `xml:"-"`
	Text  string          `xml:",chardata" json:"-"`
	Tiles []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile" json:"-"`
}

type tiledTileset struct {
	XMLName    xml.Name `json:"-"`
	Type       string   `xml:"-"`
	FirstGID   uint32   `xml:"firstgid,attr"`
	Source     string   `xml:"source,attr"`
	Class      string   `xml:"class,attr"`
	TileWidth  float64  `xml:"tilewidth,attr"`
	TileHeight float64  `xml:"tileheight,attr"`
	RenderSize string   `xml:"tilerendersize,attr" json:"tilerendersize"`
	FillMode   string   `xml:"fillmode,attr"`
	Offset     struct {
		X float64 `xml:"x,attr"`
		Y float64 `xml:"y,attr"`
	} `xml:"tileoffset" json:"tileoffset"`
	Grid struct {
		Orientation string `xml:"orientation,attr"`
		tiledSize
	} `xml:"grid"`
	Alignment  string                     `xml:"objectalignment,attr" json:"objectalignment"`
	Properties tiledProperties            `xml:"properties>property"`
	Tiles      tiledTiles                 `xml:"tile"`
	OldTiles   map[uint32]tiledProperties `xml:"-" json:"tileproperties"`
}

type tiledSize struct {
	Width  float64 `xml:"width,attr"`
	Height float64 `xml:"height,attr"`
}

type tiledTile struct {
	tiledSize                   // of the part of its own image that it shows
	Image       tiledSize       `xml:"image" json:"-"`
	ImageWidth  float64         `xml:"-"`
	ImageHeight float64         `xml:"-"`
	ID          uint32          `xml:"id,attr"`
	Type        string          `xml:"type,attr"`
	Class       string          `xml:"class,attr"` // what Tiled 1.9 calls the type
	Properties  tiledProperties `xml:"properties>property"`
	Hitbox      struct {
		Objects []tiledObject `xml:"object"`
	} `xml:"objectgroup" json:"objectgroup"`
}

type tiledTiles []tiledTile

// UnmarshalJSON also reads the form before Tiled 1.2, where ids are keys.
func (t *tiledTiles) UnmarshalJSON(text []byte) error {
	if text[0] != '{' {
		return unplaced("tiles", json.Unmarshal(text, (*[]tiledTile)(t)))
	}
	var byID map[uint32]tiledTile
	err := json.Unmarshal(text, &byID)
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		tile := byID[id]
		tile.ID = id
		*t = append(*t, tile)
	}
	return unplaced("tiles", err)
}

type tiledTemplate struct {
	Tileset *tiledTileset `xml:"tileset"`
	Object  *tiledObject  `xml:"object"`
}

// tiledObject has pointers where an instance may override its template with a zero.
type tiledObject struct {
	ID         int             `xml:"id,attr"`
	Template   string          `xml:"template,attr"`
	Name       *string         `xml:"name,attr"`
	Type       string          `xml:"type,attr"`
	Class      string          `xml:"class,attr"`
	X          float64         `xml:"x,attr"`
	Y          float64         `xml:"y,attr"`
	Width      *float64        `xml:"width,attr"`
	Height     *float64        `xml:"height,attr"`
	Rotation   *float64        `xml:"rotation,attr"`
	GID        uint32          `xml:"gid,attr"`
	Ellipse    tiledMark       `xml:"ellipse"`
	Capsule    tiledMark       `xml:"capsule"`
	Point      tiledMark       `xml:"point"`
	Text       *struct{}       `xml:"text"`
	Polygon    *tiledPoints    `xml:"polygon"`
	Polyline   *tiledPoints    `xml:"polyline"`
	Properties tiledProperties `xml:"properties>property"`
}

// tiledMark is an empty element in XML, and a boolean in JSON.
type tiledMark bool

func (m *tiledMark) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	*m = true
	return d.Skip()
}

type tiledPoints struct {
	Text string `xml:"points,attr"`
	list []struct{ X, Y float64 }
}

func (p *tiledPoints) UnmarshalJSON(text []byte) error {
	return unplaced("points", json.Unmarshal(text, &p.list))
}

type tiledProperty struct {
	Name      string          `xml:"name,attr"`
	Type      string          `xml:"type,attr"`
	Class     string          `xml:"propertytype,attr" json:"propertytype"`
	Default   *string         `xml:"default,attr" json:"-"` // in a file of object types
	Items     tiledProperties `xml:"item" json:"-"`
	Attribute *string         `xml:"value,attr" json:"-"`
	Text      string          `xml:",chardata" json:"-"` // where the value has several lines
	Members   tiledProperties `xml:"properties>property" json:"-"`
	Value     json.RawMessage `xml:"-"`
}

type tiledProperties []tiledProperty

// UnmarshalJSON also reads the form before Tiled 1.2, where names are keys.
func (p *tiledProperties) UnmarshalJSON(text []byte) error {
	if text[0] != '{' {
		return unplaced("properties", json.Unmarshal(text, (*[]tiledProperty)(p)))
	}
	var byName map[string]json.RawMessage
	err := json.Unmarshal(text, &byName)
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		*p = append(*p, tiledProperty{Name: name, Value: byName[name]})
	}
	return unplaced("properties", err)
}

// unplaced replaces an error whose offset is within a part of the file, and so would point at the wrong line.
func unplaced(part string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("a list of %s is not as Tiled writes it; open the file there and save it again", part)
}
