package mapfile

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/noumiso/noumiso/geom"
)

const (
	asciiTiles  = ".#~" // indexed by cell
	asciiAdvice = `use "#" for a wall, "." for floor or "~" for water`
)

func readASCII(src *source) (*level, error) {
	// A maze that is drawn with no dots has spaces for its floor.
	floors := "."
	if bytes.Contains(src.text, []byte("#")) && !bytes.Contains(src.text, []byte(".")) {
		floors = " "
	}
	key := newLegend(floors, "#", "~", asciiAdvice+", or give it a meaning as a marker or in a rule")
	return src.readPicture(key)
}

// readPicture takes the width from the first row.
func (s *source) readPicture(key *legend) (*level, error) {
	key.open = true
	width, height := 0, 0
	for ahead := *s; ahead.nextLine(); height++ {
		if height > 0 {
			continue
		}
		for _, c := range string(ahead.line) {
			if !isBlank(c) || c < utf8.RuneSelf && key.cells[c] != 0 {
				width++
			}
		}
	}
	if height == 0 {
		return nil, errors.New("there are no rows; " + asciiAdvice)
	}
	return s.readRows(width, height, key)
}

// asciiCell returns the cell of a text map that a rule's value stands for.
func asciiCell(c uint32) uint32 {
	if c <= 9 {
		return '0' + c
	}
	if i := strings.IndexRune(asciiTiles, rune(c)); i >= 0 {
		return uint32(i)
	}
	return c
}

// usualCharacters returns the terrain of the characters that neither a rule nor a marker explains, and refuses one that has none.
func (l *level) usualCharacters(o Options) (map[uint32]Terrain, error) {
	explained := map[rune]bool{}
	for _, rule := range o.Rules {
		for _, value := range rule.Values {
			explained[rune(asciiCell(uint32(value)))] = true
		}
	}
	terrains := map[uint32]Terrain{wallCell: Wall, waterCell: Water}
	for _, s := range l.strangers {
		switch {
		case explained[s.character] || strings.ContainsRune(o.Markers, s.character):
		case s.character == 'H':
			terrains['H'] = Ladder
		case s.character == '=':
			terrains['='] = Platform
		default:
			return nil, s.fault()
		}
	}
	return terrains, nil
}

// markers returns an object for each marker of a text map.
func (l *level) markers(o Options) (objects []object, _ error) {
	if len(l.strangers) == 0 || o.Markers == "" {
		return nil, nil
	}
	rows, count := l.layers[0], quota{limit: maxElements, of: "markers"}
	for i, cell := range rows.Cells {
		if cell > waterCell && strings.ContainsRune(o.Markers, rune(cell)) {
			if err := count.take(1); err != nil {
				return nil, l.failAtRow(i/rows.Width, err)
			}
			at := geom.Vec{X: float64(i%rows.Width) + 0.5, Y: float64(i/rows.Width) + 0.5}
			objects = append(objects, object{Object: Object{Type: string(rune(cell)), Layer: rows.Name, Position: at}})
		}
	}
	return objects, nil
}
