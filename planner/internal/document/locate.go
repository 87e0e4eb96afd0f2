package document

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Values finds where a character of a port's value was typed, which line breaks, indentation and escapes all shift.
// The zero value is ready to use.
type Values struct {
	sources map[string]*source
}

type source struct {
	text   []byte
	format Format
	attrs  map[int][]Attr // by the line on which their values start
	starts []int          // of the lines, once a mistake needs them
}

// Source adds a file.
func (v *Values) Source(name string, text []byte, format Format) {
	if v.sources == nil {
		v.sources = map[string]*source{}
	}
	v.sources[name] = &source{text: text, format: format, attrs: map[int][]Attr{}}
}

// Add adds a port of one of the files.
func (v *Values) Add(a Attr) {
	if s := v.sources[a.ValueAt.File]; s != nil {
		s.attrs[a.ValueAt.Line] = append(s.attrs[a.ValueAt.Line], a)
	}
}

// Locate corrects a position that was reached by adding an offset to the column at which a value starts.
func (v *Values) Locate(at Position) Position {
	s := v.sources[at.File]
	if s == nil {
		return at
	}
	for _, a := range slices.Backward(s.attrs[at.Line]) {
		if offset := at.Column - a.ValueAt.Column; offset >= 0 && offset <= utf8.RuneCountInString(a.Value) {
			if found, ok := s.follow(a, offset); ok {
				return found
			}
		}
	}
	return at
}

// follow matches a value with what was typed, spaces aside. It is false if the value has been rewritten.
func (s *source) follow(a Attr, offset int) (Position, bool) {
	start := s.offsetOf(a.ValueAt)
	var quote byte
	if start > 0 {
		quote = s.text[start-1]
	}
	end, place := start, locator{text: s.text, offset: start, at: a.ValueAt}
	for i, want := range []rune(a.Value) {
		if unicode.IsSpace(want) {
			continue
		}
		got, size := s.character(end, quote)
		for unicode.IsSpace(got) {
			end += size
			got, size = s.character(end, quote)
		}
		if got != want {
			return Position{}, false
		}
		if i >= offset {
			break
		}
		end += size
	}
	return place.locate(end), true
}

func (s *source) offsetOf(at Position) int {
	if s.starts == nil {
		s.starts = []int{0}
		for line := range bytes.Lines(s.text) {
			s.starts = append(s.starts, s.starts[len(s.starts)-1]+len(line))
		}
	}
	offset := s.starts[min(max(at.Line, 1), len(s.starts))-1]
	for range at.Column - 1 {
		_, size := utf8.DecodeRune(s.text[offset:])
		offset += size
	}
	return offset
}

// character reads one character of a value, however it is escaped.
func (s *source) character(offset int, quote byte) (r rune, size int) {
	const longestEscape = 12
	next := string(s.text[offset:min(offset+longestEscape, len(s.text))])
	switch {
	case s.format == XML:
		if span := reference.FindStringIndex(next); span != nil && span[0] == 0 {
			r, _ = utf8.DecodeRuneInString(unescape(next[:span[1]]))
			return r, span[1]
		}
	case quote == '\'' && strings.HasPrefix(next, "''"):
		return '\'', 2
	case quote == '"':
		if r, _, rest, err := strconv.UnquoteChar(next, quote); err == nil {
			return r, len(next) - len(rest)
		}
	}
	return utf8.DecodeRuneInString(next)
}
