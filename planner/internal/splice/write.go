package splice

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/editing"
	"github.com/noumiso/noumiso/planner/internal/document"
)

const (
	number      = `-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?`
	childrenKey = "do"
)

var (
	literal = regexp.MustCompile(`^(?:true|false|` + number + `)$`)
	point   = regexp.MustCompile(`^` + number + `(?:, ` + number + `)+$`)
	// notPlain matches what YAML would take for something else than this text.
	notPlain = regexp.MustCompile("^[-?:](\\s|$)|^[\\s!&*{}\\[\\]|>'\"%@`#,]|:\\s|\\s#|[:\\s]$|[\\pC\\x{2028}\\x{2029}]|^(null|Null|NULL|~|<<|)$")
)

// scalar writes a value in YAML or JSON, with quotes only if it needs them.
func (f *File) scalar(text string, flow bool) string {
	switch {
	case literal.MatchString(text):
		return text
	case point.MatchString(text):
		return "[" + text + "]"
	}
	return f.word(text, flow)
}

// word is scalar for what must stay a text.
func (f *File) word(text string, flow bool) string {
	if f.format == document.YAML {
		if !notPlain.MatchString(text) && (!flow || !strings.ContainsAny(text, ",[]{}?:")) {
			return text
		}
		if strings.Contains(text, `"`) && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == '\'' }) {
			return "'" + text + "'"
		}
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // any string can be encoded
	return strings.TrimSpace(out.String())
}

// pair writes a key before a value that has been written.
func (f *File) pair(key, value string) string {
	return strings.TrimSuffix(f.word(key, true)+": "+value, " ")
}

func (f *File) portPair(p editing.Port, flow bool) string {
	if strings.EqualFold(p.Name, childrenKey) {
		p.Name = "." + p.Name
	}
	return f.pair(p.Name, f.scalar(p.Value, flow))
}

// nothing writes an empty value, which outside a block needs brackets.
func nothing(flow bool, brackets string) string {
	if flow {
		return brackets
	}
	return ""
}

// write returns the YAML or JSON of a node, with no dash.
func (f *File) write(n editing.Node, flow bool) string {
	if len(n.Ports)+len(n.Children) == 0 {
		return f.word(n.Kind, flow)
	}
	var pairs, parts []string
	if first := slices.IndexFunc(n.Ports, func(p editing.Port) bool { return f.isFirst(n.Kind, p.Name) }); first >= 0 {
		pairs = append(pairs, f.pair(n.Kind, f.scalar(n.Ports[first].Value, flow)))
		for _, p := range slices.Delete(slices.Clone(n.Ports), first, first+1) {
			pairs = append(pairs, f.portPair(p, flow))
		}
	} else if len(n.Ports) > 0 {
		for _, p := range n.Ports {
			parts = append(parts, f.portPair(p, true))
		}
		pairs, parts = append(pairs, f.pair(n.Kind, "{"+strings.Join(parts, ", ")+"}")), nil
	}
	for _, child := range n.Children {
		parts = append(parts, f.write(child, flow))
	}
	holder := childrenKey
	if len(pairs) == 0 {
		holder = n.Kind
	}
	if flow {
		if len(parts) > 0 {
			pairs = append(pairs, f.pair(holder, "["+strings.Join(parts, ", ")+"]"))
		}
		return "{" + strings.Join(pairs, ", ") + "}"
	}
	if len(parts) > 0 {
		pairs = append(pairs, f.pair(holder, ""))
	}
	for _, part := range parts {
		pairs = append(pairs, f.step()+indent(item(part), f.step()))
	}
	return strings.Join(pairs, "\n")
}

// item puts a dash before a node.
func item(text string) string { return "- " + indent(text, "  ") }

var xmlEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", "\n", "&#10;", "\t", "&#9;")

func xmlValue(text, quote string) string {
	return strings.ReplaceAll(xmlEscapes.Replace(text), quote, map[string]string{`"`: "&quot;", "'": "&apos;"}[quote])
}

func xmlAttr(name, value string) string { return " " + name + `="` + xmlValue(value, `"`) + `"` }

func (f *File) writeXML(n editing.Node) string {
	text := "<" + n.Kind
	for _, p := range n.Ports {
		text += xmlAttr(p.Name, p.Value)
	}
	if len(n.Children) == 0 {
		return text + "/>"
	}
	text += ">"
	for _, child := range n.Children {
		text += indent("\n"+f.writeXML(child), f.step())
	}
	return text + "\n</" + n.Kind + ">"
}
