package document

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Many programs sort a mapping's keys when they save JSON or YAML. What depends on order can be written as a list,
// which they leave alone, and a mapping in a file that has been sorted gets a warning.

// looksSorted reports whether a file's sections are in alphabetical order. A person puts "version" first, and not last.
func looksSorted(sections []pair) bool {
	return slices.IsSortedFunc(sections, func(a, b pair) int { return strings.Compare(a.name, b.name) })
}

// SortedKeys starts the warnings about such a file.
const SortedKeys = "the file's keys have been sorted, as some programs do on saving, so "

// Sorted reports whether the keys of the field's file seem to have been sorted.
func (f Field) Sorted() bool { return f.reader.root.Sorted }

// Ordered is [Field.Fields] for entries whose order matters. The value may also be a list of mappings with one entry each.
func (f Field) Ordered(of string) (fields []Field) {
	r := f.reader
	if f.value.Kind != yaml.SequenceNode {
		fields = f.Fields(of)
		if len(fields) > 1 && f.Sorted() {
			r.report.Warn(f.At, SortedKeys+"%q may have lost its order; write it as a list, like [{%q: ...}, {%q: ...}]",
				f.Name, fields[0].Name, fields[1].Name)
		}
		return fields
	}
	seen := map[string]bool{}
	for _, item := range items(f.value) {
		if item.Kind != yaml.MappingNode || len(item.Content) != 2 {
			r.report.Add(r.at(item), `each item of %q is one "name: value"; indent what belongs to it further than the name`, f.Name)
			continue
		}
		for _, entry := range r.fields(item, of) {
			if seen[entry.Name] {
				r.report.Add(entry.At, "%q is given twice", entry.Name)
				continue
			}
			seen[entry.Name], fields = true, append(fields, entry)
		}
	}
	return fields
}
