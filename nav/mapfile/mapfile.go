// Package mapfile makes grids from map files and from pictures in text.
package mapfile

import (
	"bytes"
	"fmt"
	"io/fs"

	"github.com/noumiso/noumiso/internal/textfile"
	"github.com/noumiso/noumiso/nav"
)

// maxFileSize holds the largest grid in UTF-16, with room to spare.
const maxFileSize = 160 << 20

// Load reads a map in the .map format of the Moving AI benchmarks:
//
//	type octile
//	height 2
//	width 4
//	map
//	..@.
//	.WW.
//
// The tiles ".", "G" and "S" are walkable, "@", "O" and "T" are walls, and "W" blocks walking but not sight.
// Letter case, spaces, blank lines, the order of the header, the line ends and the encoding do not matter.
// A file may have up to 160 MiB, and a side up to [nav.MaxSide] tiles. Errors give the file, line and column.
func Load(fsys fs.FS, name string, layout nav.Layout) (*nav.Grid, error) {
	text, err := textfile.Read(fsys, name, maxFileSize)
	if err != nil {
		return nil, err
	}
	return readMovingAI(&source{name: name, text: text}, layout)
}

// Picture makes a grid from lines of text in which "#" is a wall and "." is floor. Spaces and blank lines are ignored.
func Picture(rows string, layout nav.Layout) (*nav.Grid, error) {
	const name = "picture"
	text, err := textfile.Decode(name, []byte(rows))
	if err != nil {
		return nil, err
	}
	src := &source{name: name, text: text}
	key := newLegend(".", "#", "", `use "#" for a wall and "." for floor`)
	width, height := 0, 0
	for ahead := *src; ahead.nextLine(); height++ {
		if height == 0 {
			width = len(bytes.Join(bytes.Fields(ahead.line), nil))
		}
	}
	if height == 0 {
		return nil, fmt.Errorf("%s: there are no rows; %s", name, key.advice)
	}
	return src.readTiles(width, height, key, layout)
}
