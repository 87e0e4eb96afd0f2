package mapfile

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// source walks the lines of decoded text.
type source struct {
	text  []byte
	line  []byte // the current one, without the blanks around it
	start int    // of line, within text
	next  int
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\u200B' || r == '\uFEFF' }

// nextLine moves to the next line that is not blank, and reports whether there is one.
func (s *source) nextLine() bool {
	rest := bytes.TrimLeftFunc(s.text[s.next:], isBlank)
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	s.start = len(s.text) - len(rest)
	s.line, s.next = bytes.TrimRightFunc(line, isBlank), s.start+len(line)
	return len(line) > 0
}

// fail returns an error at a byte of the current line.
func (s *source) fail(offset int, message string) error {
	return faultAt(s.text, s.start+offset, message)
}

// The cells of a text map.
const (
	floorCell = iota
	wallCell
	waterCell
)

// legend says what the characters of a map stand for.
type legend struct {
	cells  [utf8.RuneSelf]uint8 // 1 + the cell, or 0 for a character that is not in it
	open   bool                 // other characters are kept, for rules to explain
	advice string
}

func newLegend(floors, walls, waters, advice string) *legend {
	key := &legend{advice: advice}
	for cell, characters := range [...]string{floorCell: floors, wallCell: walls, waterCell: waters} {
		for _, c := range characters {
			key.cells[c], key.cells[unicode.ToLower(c)] = uint8(1+cell), uint8(1+cell)
		}
	}
	return key
}

func (key *legend) unevenAdvice() string {
	if key.cells[' '] != 0 {
		return `spaces at the ends of a row do not count, so if it has floor there, write all floor as "."`
	}
	return "make them agree"
}

// stranger is the first use of a character that the legend lacks.
type stranger struct {
	character rune
	fault     func() error
}

// maxStrangers is far more than a map has, and less than most text that is no map.
const maxStrangers = 256

// readRows makes a level of the remaining lines.
func (s *source) readRows(width, height int, key *legend) (*level, error) {
	l := &level{format: textFormat, orientation: orthogonal, cell: geom.Vec{X: 1, Y: 1}, area: area{width: width, height: height}}
	l.rows = *s
	if err := l.area.check(); err != nil {
		row := 0
		if width <= nav.MaxSide {
			row = nav.MaxSide
		}
		return nil, l.failAtRow(row, err)
	}
	// A small file must not allocate a large grid.
	cells := make([]uint32, 0, min(width*height, len(s.text)))
	for y := range height {
		if !s.nextLine() {
			return nil, s.fail(0, fmt.Sprintf("the file ends after %d of %d rows; add the rest, or correct the height", y, height))
		}
		x, excess := 0, len(s.line)
		for i, c := range string(s.line) {
			cell := uint32(c)
			switch {
			case c < utf8.RuneSelf && key.cells[c] != 0:
				cell = uint32(key.cells[c] - 1)
			case isBlank(c):
				continue
			default:
				if err := s.meet(l, c, i, key); err != nil {
					return nil, err
				}
			}
			if x < width {
				cells = append(cells, cell)
			} else if x == width {
				excess = i
			}
			x++
		}
		if x != width {
			return nil, s.fail(excess, fmt.Sprintf("this row is %d wide, but the width is %d; %s", x, width, key.unevenAdvice()))
		}
	}
	if s.nextLine() {
		return nil, s.fail(0, fmt.Sprintf("more follows the last of %d rows; remove it, or correct the height", height))
	}
	l.layers = []*layer{{
		Layer: Layer{Name: "map", Width: width, Height: height, Cells: cells},
		cell:  l.cell, tiles: func(uint32) properties { return nil },
	}}
	return l, nil
}

func (l *level) failAtRow(row int, err error) error {
	s := l.rows
	for range row + 1 {
		s.nextLine()
	}
	return s.fail(0, err.Error())
}

// meet notes a character that the legend lacks, or refuses it.
func (s *source) meet(l *level, c rune, offset int, key *legend) error {
	i, met := slices.BinarySearchFunc(l.strangers, c, func(s stranger, c rune) int { return cmp.Compare(s.character, c) })
	if met {
		return nil
	}
	here := *s
	fault := func() error { return here.fail(offset, fmt.Sprintf("%q is not a tile; %s", c, key.advice)) }
	if !key.open || unicode.IsControl(c) || len(l.strangers) == maxStrangers {
		return fault()
	}
	l.strangers = slices.Insert(l.strangers, i, stranger{c, fault})
	return nil
}
