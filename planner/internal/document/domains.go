package document

import (
	"go.yaml.in/yaml/v4"

	"github.com/noumiso/noumiso/planner/bt"
)

// Field is an entry of a mapping in a planning domain. Domains have no form in XML, so they are not made into
// elements, but handed on as they were typed. A field's methods report to the Report that its file was read with.
type Field struct {
	Name string
	At   Position

	reader *reader
	value  *yaml.Node
}

func (r *reader) fields(n *yaml.Node, of string) (fields []Field) {
	for _, p := range r.pairs(n, of) {
		fields = append(fields, Field{p.name, p.at, r, p.value})
	}
	return fields
}

// IsMapping reports whether the value has fields.
func (f Field) IsMapping() bool { return f.value.Kind == yaml.MappingNode }

// Fields returns the entries of the value, which must be a mapping or nothing.
func (f Field) Fields(of string) []Field { return f.reader.fields(f.value, of) }

// Texts returns the members of a list of texts. Any other text is a list of one.
func (f Field) Texts() (texts []Attr) {
	for _, item := range items(f.value) {
		if item.Kind == yaml.ScalarNode {
			texts = append(texts, f.reader.attr(f.Name, pair{at: f.At, value: item}))
		} else {
			f.reader.report.Add(f.reader.at(item), `expected text here; if it holds ": ", put it in quotes`)
		}
	}
	return texts
}

// Nodes returns the value as the nodes of a tree.
func (f Field) Nodes() []*Element {
	list := &Element{At: f.At, Children: f.reader.nodes(f.value)}
	checkDepth(list, 0, f.reader.report)
	return list.Children
}

// Domains is what a loader of trees hands to the compiler of domains, which loads both or neither.
type Domains struct {
	Fields []Field
	Trees  []bt.Definition
	// Describe turns the elements from [Field.Nodes] into nodes.
	Describe func([]*Element) []bt.Node
	// Values must be told of each text that a mistake may be found in.
	Values *Values
	Report *Report
}

// DomainCompiler compiles planning domains.
type DomainCompiler interface {
	// Has reports whether there is a domain of that name.
	Has(name string) bool
	// Compile changes nothing if it is dry, or if there is any mistake.
	Compile(d Domains, dry bool) error
}
