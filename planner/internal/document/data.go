package document

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/noumiso/noumiso/internal/suggest"
)

// ReadData parses a YAML or JSON file that holds no trees, and returns all of it as one field.
// It is false if the syntax is broken.
func ReadData(name string, text []byte, format Format, report *Report) (Field, bool) {
	parse := parseYAML
	if format == JSON && strings.TrimSpace(string(text)) != "" {
		parse = parseJSON
	}
	document := parse(name, text, report)
	if document == nil {
		return Field{}, false
	}
	r, top := &reader{name: name, report: report}, document.Content[0]
	return Field{At: r.at(top), reader: r, value: top}, true
}

// Form says how to read each field that a mapping may have.
type Form map[string]func(Field)

// Fill reads fields, whatever their letter case. Any mapping may have a "doc".
func (known Form) Fill(what string, fields []Field, report *Report) {
	seen := map[string]bool{}
	for _, f := range fields {
		switch name := strings.ToLower(strings.TrimSpace(f.Name)); {
		case seen[name]:
			report.Add(f.At, "%q is given twice", f.Name)
		case known[name] != nil:
			seen[name] = true
			known[name](f)
		case name != "doc":
			names := slices.Sorted(maps.Keys(known))
			report.Add(f.At, "%s has no %q%s", what, f.Name, cmp.Or(suggest.Hint(name, names), "; its fields are "+strings.Join(names, ", ")))
		}
	}
}

// Syntax returns the top value of YAML or JSON that [Read] has accepted, with its positions as the parser gives them.
func Syntax(text []byte, format Format) *yaml.Node {
	if format == JSON {
		return parseJSON("", text, new(Report)).Content[0]
	}
	documents, _ := loadYAML(text)
	return documents[0].Content[0]
}
