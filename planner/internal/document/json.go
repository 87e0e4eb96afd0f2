package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"
)

// maxNesting is what a tree of MaxDepth needs in YAML or JSON: up to three levels a node.
const maxNesting = 3*MaxDepth + 8

// parseJSON returns JSON as a YAML document, or nil. The YAML parser would take "// note" for text, and refuses some
// valid JSON.
func parseJSON(name string, text []byte, report *Report) *yaml.Node {
	place := newLocator(name, text)
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(text, new(json.RawMessage)), &syntax) {
		offset := max(int(syntax.Offset)-1, 0)
		report.Add(place.locate(offset), "%v%s", syntax, jsonAdvice(text, offset))
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	open := []*yaml.Node{{Kind: yaml.DocumentNode}}
	for values := 0; ; values++ {
		at := place.locate(len(text) - len(bytes.TrimLeft(text[decoder.InputOffset():], " \t\n,:")))
		token, err := decoder.Token()
		switch {
		case err != nil: // the text is valid, so this is its end
			return open[0]
		case len(open) > maxNesting:
			report.Add(at, tooDeep, MaxDepth)
			return nil
		case values > maxValues:
			report.Add(at, tooMany, maxValues)
			return nil
		}
		n, parent := &yaml.Node{Kind: yaml.ScalarNode, Line: at.Line, Column: at.Column}, open[len(open)-1]
		switch token {
		case json.Delim('}'), json.Delim(']'):
			open = open[:len(open)-1]
			continue
		case json.Delim('{'):
			n.Kind, open = yaml.MappingNode, append(open, n)
		case json.Delim('['):
			n.Kind, open = yaml.SequenceNode, append(open, n)
		case nil:
		default:
			n.Value = fmt.Sprint(token)
			if _, quoted := token.(string); quoted {
				n.Style = yaml.DoubleQuotedStyle
			}
		}
		parent.Content = append(parent.Content, n)
	}
}

func jsonAdvice(text []byte, offset int) string {
	switch c := text[offset]; {
	case c == '/' || c == '#':
		return "; JSON has no comments, but YAML does"
	case (c == '}' || c == ']') && bytes.HasSuffix(bytes.TrimSpace(text[:offset]), []byte(",")):
		return "; remove the comma before it"
	case c == '\'' || c >= 0x80:
		return `; text goes in straight double quotes`
	}
	return ""
}

// writeJSON puts a value with no list in it on one line, so that a leaf takes one.
func writeJSON(out *output, n *yaml.Node, depth int) {
	if n.Kind == yaml.ScalarNode {
		out.print(jsonScalar(n))
		return
	}
	opener, closer, step := "[", "]", 1
	if n.Kind == yaml.MappingNode {
		opener, closer, step = "{", "}", 2
	}
	first, between, last := "", ", ", ""
	if len(n.Content) > 0 && (depth < 2 || holdsList(n)) {
		last = "\n" + indent(depth)
		first, between = last+"  ", ","+last+"  "
	}
	out.print(opener, first)
	for i := 0; i < len(n.Content) && !out.full(); i += step {
		if i > 0 {
			out.print(between)
		}
		if step == 2 {
			out.print(quoteJSON(n.Content[i].Value), ": ")
		}
		writeJSON(out, n.Content[i+step-1], depth+1)
	}
	out.print(last, closer)
}

func holdsList(n *yaml.Node) bool {
	for _, child := range n.Content {
		if holdsList(child) {
			return true
		}
	}
	return n.Kind == yaml.SequenceNode
}

func jsonScalar(n *yaml.Node) string {
	if n.Tag == "" {
		return n.Value
	}
	return quoteJSON(n.Value)
}

func quoteJSON(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // any string can be encoded
	return strings.TrimSuffix(quoted.String(), "\n")
}
