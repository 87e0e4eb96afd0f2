package mapfile

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/noumiso/noumiso/internal/textfile"
)

// document is the text of a map, or of a file that it refers to.
type document struct {
	name string
	text []byte
}

// place is the way to a part of a document. Decoding keeps no offsets, so its line is looked for only to report an error.
type place struct {
	document *document
	parent   *place // nil at the root
	key      string // the JSON list that holds it
	index    int
}

func (d *document) root() *place { return &place{document: d} }

func (p *place) child(key string, index int) *place { return &place{p.document, p, key, index} }

// limitError is a refusal at a limit, which is reported with its line.
type limitError struct {
	message  string
	document *document // nil until it is located
	offset   int
}

func overLimit(format string, args ...any) error {
	return &limitError{message: fmt.Sprintf(format, args...)}
}

func (e *limitError) Error() string { return e.message }

// locate gives a refusal at a limit this place, unless it has a closer one. A nil place gives none.
func (p *place) locate(err error) error {
	if p != nil && unlocated(err) != nil {
		return p.document.locate(err, p.offset())
	}
	return err
}

func (d *document) locate(err error, offset int) error {
	if limit := unlocated(err); limit != nil {
		limit.document, limit.offset = d, offset
	}
	return err
}

func unlocated(err error) *limitError {
	if err == nil {
		return nil
	}
	var limit *limitError
	if errors.As(err, &limit) && limit.document == nil {
		return limit
	}
	return nil
}

// inFile starts an error with the map's name, and with the line if it has one there.
func inFile(name string, err error) error {
	if _, placed := err.(*fault); placed { //nolint:errorlint // a wrapped fault is in another file
		return fmt.Errorf("%s:%w", name, err)
	}
	var limit *limitError
	if !errors.As(err, &limit) || limit.document == nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	line, column := textfile.Position(limit.document.text, limit.offset)
	if limit.document.name != name {
		return fmt.Errorf("%s: %w, at %s:%d:%d", name, err, path.Base(limit.document.name), line, column)
	}
	return fmt.Errorf("%s:%d:%d: %w", name, line, column, err)
}

// offset returns where the part starts, or else the nearest part round it that can be found.
func (p *place) offset() int {
	text := p.document.text
	if p.parent == nil {
		start := len(text) - len(bytes.TrimLeftFunc(text, isBlank))
		if bytes.HasPrefix(text[start:], []byte("<")) {
			return start + nthElement(text[start:], 0, 0, func(string) bool { return true })
		}
		return start
	}
	start := p.parent.offset()
	if text[start] == '{' {
		return start + nthItem(text[start:], p.key, p.index)
	}
	return start + nthElement(text[start:], 1, p.index, func(tag string) bool {
		if p.key == "layers" { // which holds whatever has no field of its own
			return tag != "properties" && tag != "tileset"
		}
		return tag+"s" == p.key
	})
}

// nthElement returns the offset of one of the XML elements at a depth, or 0.
func nthElement(text []byte, depth, n int, counts func(tag string) bool) int {
	d := xml.NewDecoder(bytes.NewReader(text))
	for {
		offset := int(d.InputOffset())
		token, err := d.RawToken()
		if err != nil {
			return 0
		}
		switch token := token.(type) {
		case xml.EndElement:
			depth++
		case xml.StartElement:
			if depth == 0 && counts(token.Name.Local) {
				if n == 0 {
					return offset
				}
				n--
			}
			depth--
		}
	}
}

// nthItem returns the offset of an item of a list in a JSON object, or 0.
func nthItem(text []byte, key string, n int) int {
	d := json.NewDecoder(bytes.NewReader(text))
	skip := func() bool { return d.Decode(&json.RawMessage{}) == nil }
	for _, err := d.Token(); err == nil && d.More(); {
		token, _ := d.Token()
		if name, _ := token.(string); !strings.EqualFold(name, key) {
			if !skip() {
				break
			}
			continue
		}
		token, _ = d.Token()
		for token == json.Delim('[') && n > 0 && skip() {
			n--
		}
		rest := bytes.TrimLeft(text[d.InputOffset():], ", \t\n")
		if n == 0 && bytes.HasPrefix(rest, []byte("{")) {
			return len(text) - len(rest)
		}
		break
	}
	return 0
}
