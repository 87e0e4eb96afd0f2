package mapfile

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/nav"
)

const headerAdvice = `a Moving AI map starts with the lines "type octile", "height N", "width N" and "map"`

func readMovingAI(src *source) (*level, error) {
	width, height, err := readHeader(src)
	if err != nil {
		return nil, err
	}
	key := newLegend(".GS", "@OT", "W", `use ".", "G" or "S" for floor, "@", "O" or "T" for a wall, or "W" for water`)
	return src.readRows(width, height, key)
}

func readHeader(src *source) (width, height int, err error) {
	for src.nextLine() {
		word, value := splitHeader(src.line)
		valueAt := len(src.line) - len(value)
		switch name := strings.ToLower(excerpt(word)); name {
		case "type":
			if !bytes.EqualFold(value, []byte("octile")) {
				err = src.fail(valueAt, fmt.Sprintf(`the type is %q, but only "octile" maps are read`, excerpt(value)))
			}
		case "width":
			err = readSide(src, name, valueAt, &width)
		case "height":
			err = readSide(src, name, valueAt, &height)
		case "map":
			switch {
			case width == 0:
				err = src.fail(0, `the width is missing; add a line "width N" before "map"`)
			case height == 0:
				err = src.fail(0, `the height is missing; add a line "height N" before "map"`)
			case len(value) > 0:
				err = src.fail(valueAt, `text follows "map"; start the rows on the next line`)
			}
			return width, height, err
		default:
			hint := suggest.Hint(name, []string{"type", "height", "width", "map"})
			if hint == "" {
				hint = "; " + headerAdvice
			}
			err = src.fail(0, fmt.Sprintf("%q is not a header line%s", excerpt(src.line), hint))
		}
		if err != nil {
			return 0, 0, err
		}
	}
	return 0, 0, src.fail(0, "the file ends before its rows; "+headerAdvice)
}

// splitHeader parts a line at its first blanks, colon or equals sign.
func splitHeader(line []byte) (word, value []byte) {
	separates := func(r rune) bool { return isBlank(r) || r == ':' || r == '=' }
	if at := bytes.IndexFunc(line, separates); at >= 0 {
		return line[:at], bytes.TrimLeftFunc(line[at:], separates)
	}
	return line, nil
}

func readSide(src *source, name string, valueAt int, side *int) error {
	value := excerpt(src.line[valueAt:])
	n, err := strconv.Atoi(value)
	switch {
	case err != nil || n < 1 || n > nav.MaxSide:
		return src.fail(valueAt, fmt.Sprintf("the %s is %q; it must be a whole number from 1 to %d", name, value, nav.MaxSide))
	case *side != 0 && *side != n:
		return src.fail(valueAt, fmt.Sprintf("the %s was already given as %d; remove one of the two", name, *side))
	}
	*side = n
	return nil
}

func excerpt(text []byte) string { return shorten(string(text[:min(len(text), 41)]), 40) }
