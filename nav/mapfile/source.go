package mapfile

import (
	"bytes"
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/noumiso/noumiso/internal/textfile"
	"github.com/noumiso/noumiso/nav"
)

// source walks the lines of decoded text.
type source struct {
	name  string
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
	line, column := textfile.Position(s.text, s.start+offset)
	return fmt.Errorf("%s:%d:%d: %s", s.name, line, column, message)
}

type terrain uint8

const (
	unknown terrain = iota
	floor
	wall
	water
)

// legend says what each character of a map stands for.
type legend struct {
	terrain [256]terrain
	advice  string // for one that is unknown
}

func newLegend(floors, walls, waters, advice string) *legend {
	key := &legend{advice: advice}
	for i, characters := range [...]string{floors, walls, waters} {
		for _, c := range characters {
			key.terrain[c], key.terrain[unicode.ToLower(c)] = floor+terrain(i), floor+terrain(i)
		}
	}
	return key
}

// readTiles makes a grid of the remaining lines.
func (s *source) readTiles(width, height int, key *legend, layout nav.Layout) (*nav.Grid, error) {
	// Checking first keeps a small file from allocating a large grid.
	check := *s
	if err := check.eachObstacle(width, height, key, func(nav.Tile, terrain) {}); err != nil {
		return nil, err
	}
	g, err := nav.NewGrid(width, height, layout)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	return g, s.eachObstacle(width, height, key, func(t nav.Tile, kind terrain) {
		g.SetWalkable(t, false)
		g.SetOpaque(t, kind == wall)
	})
}

func (s *source) eachObstacle(width, height int, key *legend, visit func(nav.Tile, terrain)) error {
	for y := range height {
		if !s.nextLine() {
			return s.fail(0, fmt.Sprintf("the file ends after %d of %d rows; add the rest, or correct the height", y, height))
		}
		x, excess := 0, len(s.line)
		for i := 0; i < len(s.line); i++ {
			kind := key.terrain[s.line[i]]
			if kind == unknown {
				r, size := utf8.DecodeRune(s.line[i:])
				if !isBlank(r) {
					return s.fail(i, fmt.Sprintf("%q is not a tile; %s", r, key.advice))
				}
				i += size - 1
				continue
			}
			if x == width {
				excess = i
			}
			if kind != floor {
				visit(nav.Tile{X: x, Y: y}, kind)
			}
			x++
		}
		if x != width {
			return s.fail(excess, fmt.Sprintf("this row is %d wide, but the width is %d; make them agree", x, width))
		}
	}
	if s.nextLine() {
		return s.fail(0, fmt.Sprintf("more follows the last of %d rows; remove it, or correct the height", height))
	}
	return nil
}
