package document

import (
	"bytes"
	"errors"
	"path"
	"strings"
)

// Format is a way to write a file.
type Format uint8

// The formats.
const (
	YAML Format = iota
	JSON
	XML
)

// FormatOf tells the format from a file's extension.
func FormatOf(name string) (Format, error) {
	switch strings.ToLower(path.Ext(name)) {
	case ".yaml", ".yml":
		return YAML, nil
	case ".json":
		return JSON, nil
	case ".xml", ".btproj":
		return XML, nil
	}
	return 0, errors.New("the name of a tree file ends in .yaml, .yml, .json or .xml")
}

// Read parses text that package textfile has decoded, and reports its mistakes. It returns the root with as much as
// made sense, or nil if the syntax is broken.
func Read(name string, text []byte, format Format, report *Report) *Element {
	if len(bytes.TrimSpace(text)) == 0 {
		report.Add(Position{File: name, Line: 1, Column: 1}, "the file is empty")
		return nil
	}
	var root *Element
	switch format {
	case XML:
		root = parseXML(name, text, report)
	case JSON:
		root = readOutline(name, parseJSON(name, text, report), report)
	case YAML:
		root = readOutline(name, parseYAML(name, text, report), report)
	}
	if root != nil {
		checkStructure(root, report)
	}
	return root
}

// Write returns the text of a file. For XML, every [FirstPort] must have been given its name.
func Write(root *Element, format Format) ([]byte, error) {
	var out output
	var err error
	switch format {
	case XML:
		err = writeXML(&out, root)
	case JSON:
		writeJSON(&out, outline(root).Content[0], 0)
		out.print("\n")
	case YAML:
		err = writeYAML(&out, outline(root))
	}
	if out.full() {
		return nil, errTooLarge
	}
	return out.text, err
}

var errTooLarge = errors.New("the result would be larger than a tree file may be; split it with includes")

// output stops growing past MaxSize, since indentation can make a small file a huge one.
type output struct{ text []byte }

func (o *output) full() bool { return len(o.text) > MaxSize }

func (o *output) Write(p []byte) (int, error) {
	if o.full() {
		return 0, errTooLarge
	}
	o.text = append(o.text, p...)
	return len(p), nil
}

func (o *output) print(parts ...string) {
	for _, part := range parts {
		if !o.full() {
			o.text = append(o.text, part...)
		}
	}
}

func indent(depth int) string { return strings.Repeat("  ", depth) }
