package splice

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/noumiso/noumiso/planner/internal/document"
)

// value is a value of YAML or JSON, with the bytes that it spans. One that is left out spans none.
type value struct {
	kind       yaml.Kind
	text       string // of a scalar
	start, end int
	// flow means that it is inside brackets or has its own, and bracketed the latter: "a: 1" in "[a: 1]" has none.
	flow, bracketed bool
	parent          *value
	entries         []entry
}

// entry is a pair of a mapping, or an item of a list, which has no key.
type entry struct {
	key, value *value
	// start is that of its key or its dash, and colon is just after its colon.
	start, colon int
}

var (
	properties = regexp.MustCompile(`^(?:[&!][^\s,\[\]{}]*\s*)*`)
	jsonScalar = regexp.MustCompile(`^[^\s,\]}]*`)
	quoted     = regexp.MustCompile(`^(?s:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')`)
)

// measure finds where a value ends, which the parser does not say. after is the end of what comes before it.
func (f *File) measure(n *yaml.Node, parent *value, after int) *value {
	v := &value{kind: n.Kind, text: n.Value, start: f.offset(n.Line, n.Column), parent: parent, flow: parent != nil && parent.flow}
	body := v.start + len(properties.FindString(f.text[v.start:]))
	switch {
	case n.Kind == yaml.AliasNode:
		v.end = v.start + len("*") + len(n.Value)
	case n.Kind != yaml.ScalarNode:
		f.measureEntries(n, v, body)
	case n.Value == "" && n.Style == 0 && f.format == document.YAML:
		v.start, v.end = after, after
	default:
		v.end, f.tokens[v.start] = f.scalarEnd(n, body), v
	}
	return v
}

func (f *File) scalarEnd(n *yaml.Node, at int) int {
	switch {
	case n.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0:
		return at + len(quoted.FindString(f.text[at:]))
	case f.format == document.JSON:
		return at + len(jsonScalar.FindString(f.text[at:]))
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		at = f.lineEnd(at)
	}
	// Nothing in it is escaped, so it differs from what was typed only in white space.
	for word := range strings.FieldsFuncSeq(n.Value, unicode.IsSpace) {
		at = f.past(at, word)
	}
	return at
}

func (f *File) measureEntries(n *yaml.Node, v *value, at int) {
	opener, step := "[", 1
	if n.Kind == yaml.MappingNode {
		opener, step = "{", 2
	}
	v.bracketed = f.has(at, opener)
	v.flow = v.flow || v.bracketed
	for i := 0; i < len(n.Content); i += step {
		var e entry
		if step == 2 {
			e.key = f.measure(n.Content[i], v, at)
			e.start, at = e.key.start, e.key.end
			if next := f.skipSpace(at); f.has(next, ":") {
				at = next + 1
			}
			e.colon = at
		} else if !v.flow {
			e.start = f.skipSpace(at)
			at = min(e.start+1, len(f.text))
		}
		e.value = f.measure(n.Content[i+step-1], v, at)
		if step == 1 && v.flow {
			e.start = e.value.start
		}
		v.entries, at = append(v.entries, e), e.value.end
	}
	if v.bracketed {
		if len(v.entries) == 0 {
			at++
		}
		at = min(f.skipSpace(f.afterComma(at))+1, len(f.text))
	}
	v.end = at
}

// skipSpace passes white space and comments.
func (f *File) skipSpace(at int) int {
	for at = f.skip(at, " \t\n"); f.has(at, "#"); {
		at = f.skip(f.lineEnd(at), " \t\n")
	}
	return at
}

// afterComma passes a comma if one comes next.
func (f *File) afterComma(at int) int {
	if next := f.skipSpace(at); f.has(next, ",") {
		return next + 1
	}
	return at
}

// token returns the scalar at a position that the reader has given.
func (f *File) token(at document.Position) *value { return f.tokens[f.offset(at.Line, at.Column)] }

// index returns that of the entry of its parent of which it is the key or the value.
func (v *value) index() int {
	return slices.IndexFunc(v.parent.entries, func(e entry) bool { return e.key == v || e.value == v })
}

func (v *value) entry() entry { return v.parent.entries[v.index()] }

// find returns the index of a key in a mapping, or -1.
func (v *value) find(key string) int {
	return slices.IndexFunc(v.entries, func(e entry) bool { return e.key != nil && strings.EqualFold(e.key.text, key) })
}

// isVacant reports whether it is left out, null, or a collection with nothing in it.
func (v *value) isVacant() bool {
	if v.kind == yaml.ScalarNode {
		return v.text == "" || v.text == "null" || v.text == "~"
	}
	return v.kind != yaml.AliasNode && len(v.entries) == 0
}

// isMapping is false for "{key}", which is meant as text.
func (v *value) isMapping() bool {
	braced := v.bracketed && len(v.entries) == 1 && v.entries[0].value.start == v.entries[0].value.end
	return v.kind == yaml.MappingNode && !braced
}

// commentsAbove returns the start of the lines of comment straight above a place, or else of its own line.
func (f *File) commentsAbove(at int) int {
	column, start := len(f.margin(at)), f.lineStart(at)
	for start > 0 {
		above := f.lineStart(start - 1)
		margin := len(f.margin(above))
		if margin > column || !f.has(above+margin, "#") {
			break
		}
		start = above
	}
	return start
}

// commentsIn returns those between two places, of which the first is inside no scalar.
func (f *File) commentsIn(start, end int) (comments []string) {
	for at := start; at < end; at++ {
		if token := f.tokens[at]; token != nil {
			at = max(at, token.end-1)
		} else if f.has(at, "#") {
			comments, at = append(comments, f.text[at:f.lineEnd(at)]), f.lineEnd(at)
		}
	}
	return comments
}

// withComment returns the end of the line if only a comment follows a place, or else the place.
func (f *File) withComment(at int) int {
	if f.has(f.skip(at, " \t"), "#") {
		return f.lineEnd(at)
	}
	return at
}
