package splice

import (
	"regexp"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/planner/internal/document"
)

// tag is the bytes that an element of XML spans.
type tag struct {
	start, end int
	// attrsEnd is after its last attribute. Its content is from open to close, which are both end if it has none.
	attrsEnd, open, close int
}

var attribute = regexp.MustCompile(`^[^=]*=\s*("[^"]*"|'[^']*')`)

func (f *File) startOf(e *document.Element) int { return f.offset(e.At.Line, e.At.Column) }

// attrSpan returns where an attribute starts, and where its value does and ends, with the quotes.
func (f *File) attrSpan(a document.Attr) (start, value, end int) {
	start = f.offset(a.At.Line, a.At.Column)
	m := attribute.FindStringSubmatchIndex(f.text[start:])
	return start, start + m[2], start + m[3]
}

func (f *File) tagOf(e *document.Element) tag {
	t := tag{start: f.startOf(e)}
	t.attrsEnd = t.start + len("<") + len(e.Name)
	for _, a := range e.Attrs {
		if a.At != e.At { // else the reader has supplied it
			_, _, t.attrsEnd = f.attrSpan(a)
		}
	}
	t.open = f.past(t.attrsEnd, ">")
	t.close, t.end = t.open, t.open
	if f.has(t.open-len("/>"), "/>") {
		return t
	}
	if len(e.Children) > 0 {
		t.close = f.tagOf(e.Children[len(e.Children)-1]).end
	}
	for t.close < len(f.text) && !f.has(t.close, "</") {
		switch {
		case f.has(t.close, "<!--"):
			t.close = f.past(t.close, "-->")
		case f.has(t.close, "<![CDATA["):
			t.close = f.past(t.close, "]]>")
		default:
			t.close++
		}
	}
	t.end = f.past(t.close, ">")
	return t
}

// xmlCommentsAbove returns the start of the lines of comment straight above a place, or else of its own line.
func (f *File) xmlCommentsAbove(at int) int {
	start := f.lineStart(at)
	for start > 0 && strings.HasSuffix(strings.TrimRight(f.text[:start-1], " \t"), "-->") {
		opened := strings.LastIndex(f.text[:start], "<!--")
		if opened < 0 || !f.startsLine(opened) || !f.endsLine(f.past(opened, "-->")) {
			break
		}
		start = f.lineStart(opened)
	}
	return start
}

// withXMLComment passes a comment that ends a place's line.
func (f *File) withXMLComment(at int) int {
	if next := f.skip(at, " \t"); f.has(next, "<!--") && f.endsLine(f.past(next, "-->")) {
		return f.past(next, "-->")
	}
	return at
}

func (f *File) insertElement(parent *document.Element, i int, text string) error {
	if len(parent.Children) == 0 {
		t := f.tagOf(parent)
		margin := f.margin(t.start)
		text = indent("\n"+text, margin+f.step()) + "\n" + margin
		if t.open == t.end {
			return f.splice(cut{t.attrsEnd, t.end, ">" + text + "</" + parent.Name + ">"})
		}
		return f.splice(cut{len(strings.TrimRight(f.text[:t.close], " \t\n")), t.close, text})
	}
	next := f.tagOf(parent.Children[min(i, len(parent.Children)-1)])
	margin := f.margin(next.start)
	at, text := next.start, indent(text, margin)
	switch own := f.startsLine(next.start); {
	case i == len(parent.Children) && own:
		at, text = f.withXMLComment(next.end), "\n"+margin+text
	case i == len(parent.Children):
		at = next.end
	case own:
		at, text = f.xmlCommentsAbove(next.start), margin+text+"\n"
	}
	return f.splice(cut{at, at, text})
}

func (f *File) removeElement(parent, e *document.Element) error {
	t, outer := f.tagOf(e), f.tagOf(parent)
	c := cut{t.start, t.end, ""}
	if end := f.withXMLComment(t.end); f.startsLine(t.start) && f.endsLine(end) {
		i := slices.Index(parent.Children, e)
		c = f.dropLines(f.xmlCommentsAbove(t.start), end, i == 0, i == len(parent.Children)-1)
	}
	if strings.TrimSpace(f.text[outer.open:c.start]+f.text[c.end:outer.close]) == "" {
		c = cut{outer.attrsEnd, outer.end, "/>"}
	}
	return f.splice(c)
}

func (f *File) renameElement(e *document.Element, name string) error {
	t := f.tagOf(e)
	cuts := []cut{{t.start, t.start + len("<") + len(e.Name), "<" + name}}
	if t.close < t.end {
		cuts = append(cuts, cut{t.close, t.end, "</" + name + ">"})
	}
	return f.splice(cuts...)
}

// setXMLAttr adds an attribute if a is nil, and removes it if the value is empty.
func (f *File) setXMLAttr(e *document.Element, a *document.Attr, name, value string) error {
	if a == nil {
		if value == "" {
			return nil
		}
		at := f.tagOf(e).attrsEnd
		return f.splice(cut{at, at, xmlAttr(name, value)})
	}
	start, quote, end := f.attrSpan(*a)
	if value == "" {
		return f.splice(cut{len(strings.TrimRight(f.text[:start], " \t\n")), end, ""})
	}
	return f.splice(cut{quote + 1, end - 1, xmlValue(value, f.text[quote:quote+1])})
}

// xmlSection returns the first of that name. If there is none, it adds one at an index.
func (f *File) xmlSection(name string, i int) (*document.Element, error) {
	if len(f.root.All(name)) == 0 {
		if err := f.insertElement(f.root, i, "<"+name+"/>"); err != nil {
			return nil, err
		}
	}
	return f.root.All(name)[0], nil
}
