package mapfile

import (
	"io/fs"

	"github.com/noumiso/noumiso/internal/textfile"
	"github.com/noumiso/noumiso/nav"
)

// Load returns the grid of a map file, as [Open] makes it with no option but the layout.
func Load(fsys fs.FS, name string, layout nav.Layout) (*nav.Grid, error) {
	m, err := Open(fsys, name, Options{Layout: layout})
	if err != nil {
		return nil, err
	}
	return m.Grid, nil
}

// Open is [Read] followed by [File.Map].
func Open(fsys fs.FS, name string, o Options) (*Map, error) {
	f, err := Read(fsys, name)
	if err != nil {
		return nil, err
	}
	return f.Map(o)
}

// Picture makes a grid from lines of text in which "#" is a wall, "." is floor, "~" is water, "H" is a ladder and "=" is
// a one-way platform. Spaces and blank lines are ignored.
func Picture(rows string, layout nav.Layout) (*nav.Grid, error) {
	m, err := OpenPicture(rows, Options{Layout: layout})
	if err != nil {
		return nil, err
	}
	return m.Grid, nil
}

// OpenPicture is like [Picture], but takes [Options] and gives the objects too. Each character of Options.Markers
// is floor with an [Object] on it, such as a spawn point.
func OpenPicture(rows string, o Options) (*Map, error) {
	const name = "picture"
	text, err := textfile.Decode(name, []byte(rows))
	if err != nil {
		return nil, err
	}
	l, err := (&source{text: text}).readPicture(newLegend(".", "#", "~", asciiAdvice+", or give it a meaning as a marker or in a rule"))
	if err != nil {
		return nil, inFile(name, err)
	}
	return (&File{name, []*level{l}}).Map(o)
}
