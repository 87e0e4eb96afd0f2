package document

import "strings"

// directions maps the elements that declare a port to what YAML calls them.
var directions = map[string]string{
	"input_port": "input", "output_port": "output", "inout_port": "inout", "bidirectional_port": "bidirectional",
	"label_port": "label",
}

// IsPort reports whether a child of a palette's entry declares a port.
func (e *Element) IsPort() bool { return directions[strings.ToLower(e.Name)] != "" }

// checkStructure refuses what no format can mean, and what one of them could not hold.
func checkStructure(root *Element, report *Report) {
	if v := root.Attr(XMLVersion); v.Value != "3" && v.Value != "4" {
		report.Add(v.ValueAt, "%s is %q, but only 3 and 4 are known", XMLVersion, v.Value)
	}
	noText := func(e *Element) {
		if e.Text != "" {
			report.Add(e.At, "%s holds the stray text %.40q; remove it, or make it a comment", e.Name, e.Text)
		}
	}
	noText(root)
	for _, section := range root.Children {
		switch {
		case section.Is(Tree):
			section.Walk(noText)
		case section.Is(Include) && strings.TrimSpace(section.Get("path")) == "":
			report.Add(section.At, "this include has no path")
		case section.Is(Keys, Palette):
			noText(section)
			if len(section.Attrs) > 0 {
				report.Add(section.Attrs[0].At, "%s takes no attributes", section.Name)
			}
		}
		checkDepth(section, 0, report)
	}
	checkNames(root.All(Tree), "tree", ID, false, report)
	checkNames(root.Entries(Keys), "key", "name", true, report)
	for _, key := range root.Entries(Keys) {
		if !key.Is(Key) {
			report.Add(key.At, "%s holds only %s elements", Keys, Key)
		}
	}
	checkNames(root.Entries(Palette), "node", ID, true, report)
	for _, model := range root.Entries(Palette) {
		checkNames(model.Ports(), "port", "name", true, report)
	}
}

// Ports returns the ports that an entry of a palette declares.
func (e *Element) Ports() (ports []*Element) {
	for _, child := range e.Children {
		if child.IsPort() {
			ports = append(ports, child)
		}
	}
	return ports
}

func checkDepth(e *Element, depth int, report *Report) {
	if depth > MaxDepth {
		report.Add(e.At, tooDeep, MaxDepth)
		return
	}
	for _, child := range e.Children {
		checkDepth(child, depth+1, report)
	}
}

const (
	tooDeep = "nodes nest more than %d deep here"
	tooMany = "the file holds more than %d values; split it with includes"
)

func checkNames(elements []*Element, what, attr string, required bool, report *Report) {
	seen := map[string]*Element{}
	for _, e := range elements {
		name := e.Get(attr)
		switch first := seen[name]; {
		case name == "" && (required || len(elements) > 1):
			report.Add(e.At, "this %s has no %s", what, attr)
		case first != nil:
			report.Add(e.At, "%s %q is defined twice; the first is on line %d", what, name, first.At.Line)
		default:
			seen[name] = e
		}
	}
}

// checkAttrs refuses an attribute that is given twice, and drops the second.
func checkAttrs(e *Element, report *Report) {
	if len(e.Attrs) < 2 {
		return
	}
	seen, kept := make(map[string]bool, len(e.Attrs)), e.Attrs[:0]
	for _, a := range e.Attrs {
		if seen[a.Name] {
			report.Add(a.At, "%q is given twice", a.Name)
		} else {
			seen[a.Name], kept = true, append(kept, a)
		}
	}
	e.Attrs = kept
}
