package splice

import (
	"strings"
	"unicode/utf8"
)

// source is a text, with the ways to find one's place in it. A place is an offset in bytes.
type source struct {
	text  string
	lines []int // where each starts
}

func newSource(text string) source {
	s := source{text: text, lines: []int{0}}
	for line := range strings.Lines(text) {
		s.lines = append(s.lines, s.lines[len(s.lines)-1]+len(line))
	}
	return s
}

func (s source) offset(line, column int) int {
	at := s.lines[min(max(line, 1), len(s.lines))-1]
	for range column - 1 {
		_, size := utf8.DecodeRuneInString(s.text[at:])
		at += size
	}
	return at
}

func (s source) has(at int, prefix string) bool { return strings.HasPrefix(s.text[at:], prefix) }

// past returns the place after the next mark, or the end.
func (s source) past(at int, mark string) int {
	if i := strings.Index(s.text[at:], mark); i >= 0 {
		return at + i + len(mark)
	}
	return len(s.text)
}

func (s source) skip(at int, characters string) int {
	return len(s.text) - len(strings.TrimLeft(s.text[at:], characters))
}

func (s source) lineStart(at int) int { return strings.LastIndexByte(s.text[:at], '\n') + 1 }

func (s source) lineEnd(at int) int {
	line, _, _ := strings.Cut(s.text[at:], "\n")
	return at + len(line)
}

func (s source) nextLine(at int) int { return s.past(at, "\n") }

// margin returns the indentation of a place's line.
func (s source) margin(at int) string { return s.text[s.lineStart(at):s.skip(s.lineStart(at), " \t")] }

// padding returns the spaces that reach a place's column.
func (s source) padding(at int) string {
	return strings.Repeat(" ", utf8.RuneCountInString(s.text[s.lineStart(at):at]))
}

func (s source) startsLine(at int) bool { return s.skip(s.lineStart(at), " \t") == at }

func (s source) endsLine(at int) bool { return s.skip(at, " \t") == s.lineEnd(at) }

// blankAbove reports whether an empty line comes before a place's line.
func (s source) blankAbove(at int) bool {
	at = s.lineStart(at)
	return at > 0 && s.endsLine(s.lineStart(at-1))
}

// dropLines cuts whole lines, and of the empty lines on their two sides keeps only as many as still part something.
func (s source) dropLines(start, end int, first, last bool) cut {
	start, end = s.lineStart(start), s.nextLine(end)
	blankBelow := end < len(s.text) && s.endsLine(end)
	switch {
	case s.blankAbove(start) && (blankBelow || last):
		start = s.lineStart(start - 1)
	case blankBelow && first && !last:
		end = s.nextLine(end)
	}
	return cut{start, end, ""}
}

// indent puts a margin before each line but the first.
func indent(text, margin string) string {
	lines := strings.Split(text, "\n")
	for i := 1; i < len(lines); i++ {
		if lines[i] != "" {
			lines[i] = margin + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}

// dedent takes up to so much white space from each line but the first.
func dedent(text string, width int) string {
	lines := strings.Split(text, "\n")
	for i := 1; i < len(lines); i++ {
		lines[i] = lines[i][min(width, len(lines[i])-len(strings.TrimLeft(lines[i], " \t"))):]
	}
	return strings.Join(lines, "\n")
}
