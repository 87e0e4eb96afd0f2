package document

import (
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"
)

// commentLines returns a comment's lines without their common margin, and without what a format would take for
// a line end or refuse.
func commentLines(text string) []string {
	text = strings.Map(func(r rune) rune {
		if r == '\n' || unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, text)
	lines := strings.Split(strings.TrimRightFunc(text, unicode.IsSpace), "\n")
	margin := len(text)
	for _, line := range lines[1:] {
		if words := strings.TrimLeft(line, " "); words != "" {
			margin = min(margin, len(line)-len(words))
		}
	}
	lines[0] = strings.TrimSpace(lines[0])
	for i, line := range lines[1:] {
		lines[i+1] = strings.TrimRight(line[min(margin, len(line)):], " ")
	}
	for len(lines) > 0 && lines[0] == "" {
		lines = lines[1:]
	}
	return lines
}

func fromYAMLComment(comment string) []string {
	if comment == "" {
		return nil
	}
	lines := strings.Split(comment, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(strings.TrimSpace(line), "#")
	}
	return commentLines("\n" + strings.Join(lines, "\n"))
}

func toYAMLComment(lines []string) string {
	marked := make([]string, len(lines))
	for i, line := range lines {
		marked[i] = strings.TrimSpace("# " + line)
	}
	return strings.Join(marked, "\n")
}

// attachComments gives each comment of a YAML document to the element that it stands by.
func attachComments(document *yaml.Node, root *Element) {
	var elements []*Element
	root.Walk(func(e *Element) {
		if e.At.Line > 0 {
			elements = append(elements, e)
		}
	})
	slices.SortStableFunc(elements, func(a, b *Element) int { return compare(a.At, b.At) })
	// from returns the index of the first element at or after a place.
	from := func(line, column int) int {
		at := Position{File: root.At.File, Line: line, Column: column}
		i, _ := slices.BinarySearchFunc(elements, at, func(e *Element, p Position) int { return compare(e.At, p) })
		return i
	}
	var visit func(*yaml.Node)
	visit = func(n *yaml.Node) {
		owner := elements[max(from(n.Line, n.Column+1)-1, 0)]
		// A comment above a line that starts no element, such as a port's, belongs to the element around it.
		below := owner
		if i := from(n.Line, n.Column); i < len(elements) && (elements[i].At.Line == n.Line || n.Column == 1) {
			below = elements[i]
		}
		below.Before = append(below.Before, fromYAMLComment(n.HeadComment)...)
		owner.Before = append(owner.Before, fromYAMLComment(n.LineComment)...)
		for _, child := range n.Content {
			visit(child)
		}
		owner.After = append(owner.After, fromYAMLComment(n.FootComment)...)
	}
	visit(document)
}
