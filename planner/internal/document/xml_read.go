package document

import (
	"bytes"
	"strings"
	"unicode"
)

// xmlParser reads XML as leniently as BehaviorTree.CPP does: an attribute may hold a bare "&" or "<" and keeps its
// line breaks, and a comment may hold "--". Package encoding/xml allows none of that, nor says where an attribute is.
type xmlParser struct {
	locator
	report   *Report
	next     int
	values   int
	comments []string // those that await an element
	broken   bool
}

func parseXML(name string, text []byte, report *Report) *Element {
	p := &xmlParser{locator: newLocator(name, text), report: report}
	var file Element
	p.content(&file, -1)
	switch tops := file.Children; {
	case p.broken:
	case len(tops) == 0:
		p.fail(Position{File: name, Line: 1, Column: 1}, "there is no <root> element")
	case !tops[0].Is(Root):
		p.fail(tops[0].At, "the outermost element is <%s>; in a tree file it is <root>", tops[0].Name)
	case len(tops) > 1:
		p.fail(tops[1].At, "<%s> follows the end of <root>; move it inside", tops[1].Name)
	default:
		if tops[0].Attr(XMLVersion) == nil {
			tops[0].Set(XMLVersion, "3")
		}
		tops[0].CPP = true
		noteOrigin(tops[0], text)
		return tops[0]
	}
	return nil
}

// fail reports the first syntax error, and ends the parse.
func (p *xmlParser) fail(at Position, format string, args ...any) {
	if !p.broken {
		p.report.Add(at, format, args...)
	}
	p.broken, p.next = true, len(p.text)
}

func (p *xmlParser) here() Position { return p.locate(p.next) }

func (p *xmlParser) eat(prefix string) bool {
	found := bytes.HasPrefix(p.text[p.next:], []byte(prefix))
	if found {
		p.next += len(prefix)
	}
	return found
}

func (p *xmlParser) while(holds func(rune) bool) string {
	start := p.next
	p.next = len(p.text) - len(bytes.TrimLeftFunc(p.text[start:], holds))
	return string(p.text[start:p.next])
}

// until returns the text before a closing mark, and moves past both.
func (p *xmlParser) until(mark string, opened Position, what string) string {
	inside, _, found := bytes.Cut(p.text[p.next:], []byte(mark))
	p.next += len(inside) + len(mark)
	if !found {
		p.fail(opened, "this %s is never closed with %s", what, mark)
	}
	return string(inside)
}

func isNameRune(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || strings.ContainsRune("_-.:", r)
}

// content reads up to and through the end tag of e. A depth of -1 is outside the root.
func (p *xmlParser) content(e *Element, depth int) {
	var text strings.Builder
	for closed := false; !closed; {
		text.WriteString(p.while(unicode.IsSpace))
		at := p.here()
		switch {
		case p.next == len(p.text):
			closed = true
			if depth >= 0 {
				p.fail(e.At, "<%s> is never closed; end it with /> or </%[1]s>", e.Name)
			}
		case p.eat("<!--"):
			p.comments = append(p.comments, commentLines(p.until("-->", at, "comment"))...)
		case p.eat("<?"):
			p.until("?>", at, "declaration")
		case depth >= 0 && p.eat("<![CDATA["):
			text.WriteString(p.until("]]>", at, "section"))
		case p.eat("<!"):
			if strings.Contains(p.until(">", at, "declaration"), "[") {
				p.fail(at, "a DOCTYPE may not define entities; write their text in place")
			}
		case p.eat("</"):
			name := strings.TrimSpace(p.until(">", at, "tag"))
			closed = true
			if depth < 0 {
				p.fail(at, "</%.40s> closes nothing", name)
			} else if !e.Is(name) {
				p.fail(at, "</%.40s> comes while <%s> of line %d is open", name, e.Name, e.At.Line)
			}
		case p.eat("<"):
			e.Children = append(e.Children, p.element(at, depth+1))
		case depth < 0:
			p.fail(at, "this text is outside <root>; is the file XML?")
		default:
			text.WriteString(unescape(p.while(func(r rune) bool { return r != '<' })))
		}
	}
	e.Text = strings.TrimSpace(text.String())
	if len(e.Children) > 0 {
		e = e.Children[len(e.Children)-1]
	}
	e.After, p.comments = append(e.After, p.comments...), nil
}

// element reads from just after a "<".
func (p *xmlParser) element(at Position, depth int) *Element {
	e := &Element{Name: p.while(isNameRune), At: at, Before: p.comments}
	p.comments = nil
	if e.Name == "" {
		p.fail(at, `a name must follow "<"; in text, write &lt;`)
	} else if depth > MaxDepth+1 {
		p.fail(at, tooDeep, MaxDepth)
	}
	for !p.broken {
		p.while(unicode.IsSpace)
		p.values++
		if p.values > maxValues {
			p.fail(at, tooMany, maxValues)
		}
		if p.eat("/>") {
			break
		}
		if p.eat(">") {
			p.content(e, depth)
			break
		}
		e.Attrs = append(e.Attrs, p.attribute(e))
	}
	if !p.broken {
		checkAttrs(e, p.report)
	}
	return e
}

func (p *xmlParser) attribute(of *Element) Attr {
	a := Attr{At: p.here()}
	a.Name = p.while(isNameRune)
	p.while(unicode.IsSpace)
	if a.Name == "" || !p.eat("=") {
		if n := len(of.Attrs); n > 0 && strings.Contains(of.Attrs[n-1].Value, "\n") && strings.HasSuffix(of.Attrs[n-1].Value, "=") {
			p.fail(of.Attrs[n-1].At, "the quote of %s is never closed", of.Attrs[n-1].Name)
		}
		p.fail(a.At, `expected name="value", ">" or "/>" in <%s> of line %d; is a quote missing?`, of.Name, of.At.Line)
	}
	p.while(unicode.IsSpace)
	a.ValueAt = p.here()
	switch {
	case p.eat(`"`):
		a.Value = p.until(`"`, a.ValueAt, "value")
	case p.eat(`'`):
		a.Value = p.until(`'`, a.ValueAt, "value")
	default:
		p.fail(a.ValueAt, `the value of %s needs straight quotes: %[1]s="..."`, a.Name)
	}
	a.Value = unescape(a.Value)
	a.ValueAt.Column++
	return a
}
