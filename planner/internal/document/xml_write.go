package document

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type xmlWriter struct {
	*output
	report Report
}

func writeXML(out *output, root *Element) error {
	w := &xmlWriter{output: out}
	if root.Get(XMLVersion) == "3" {
		// Version 3 is known by the attribute's absence.
		unmarked := *root
		unmarked.Attrs, root = root.Without(XMLVersion), &unmarked
	}
	w.print(declaration)
	w.element(root, 0)
	return w.report.Err()
}

var (
	escapeText = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;")
	escapeAttr = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;", "\n", "&#10;", "\t", "&#9;", `"`, "&quot;")
)

func (w *xmlWriter) element(e *Element, depth int) {
	name, margin := e.Name, indent(depth)
	w.comment(e.Before, margin)
	if !isXMLName(name) && e.Attr(ID) == nil {
		name = [...]string{"Action", "Decorator", "Control"}[min(len(e.Children), 2)]
		w.print(margin, "<", name, ` ID="`, w.escape(escapeAttr, e.Name, e.At), `"`)
	} else {
		w.print(margin, "<", w.name(name, e.At))
	}
	for _, a := range e.Attrs {
		w.print(" ", w.name(a.Name, a.At), `="`, w.escape(escapeAttr, a.Value, a.ValueAt), `"`)
	}
	switch text := w.escape(escapeText, e.Text, e.At); {
	case len(e.Children) > 0:
		w.print(">", text, "\n")
		for _, child := range e.Children {
			w.element(child, depth+1)
		}
		w.print(margin, "</", name, ">\n")
	case text != "":
		w.print(">", text, "</", name, ">\n")
	default:
		w.print("/>\n")
	}
	w.comment(e.After, margin)
}

func isXMLName(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return (first == '_' || unicode.IsLetter(first)) && strings.TrimLeftFunc(name, isNameRune) == ""
}

func (w *xmlWriter) name(name string, at Position) string {
	if !isXMLName(name) {
		w.report.Add(at, "XML cannot hold the name %q; use letters, digits and underscores", name)
	}
	return name
}

func (w *xmlWriter) escape(with *strings.Replacer, text string, at Position) string {
	for _, r := range text {
		if r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF {
			w.report.Add(at, "XML cannot hold the character %U; remove it", r)
		}
	}
	return with.Replace(text)
}

func (w *xmlWriter) comment(lines []string, margin string) {
	// A comment may not hold "--". One pass over "---" leaves a pair.
	safe := func(line string) string {
		return strings.ReplaceAll(strings.ReplaceAll(line, "--", "- -"), "--", "- -")
	}
	switch len(lines) {
	case 0:
	case 1:
		w.print(margin, "<!-- ", safe(lines[0]), " -->\n")
	default:
		w.print(margin, "<!--\n")
		for _, line := range lines {
			w.print(strings.TrimRight(margin+"  "+safe(line), " "), "\n")
		}
		w.print(margin, "-->\n")
	}
}
