package document

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"
)

// parseYAML returns a document whose aliases are safe to follow, or nil.
func parseYAML(name string, text []byte, report *Report) *yaml.Node {
	s := screen{name: name, lines: bytes.Split(text, []byte("\n")), report: report, costs: map[*yaml.Node]cost{}}
	documents, err := loadYAML(text)
	var syntax *yaml.LoadError
	switch {
	case errors.As(err, &syntax):
		s.explain(syntax, text)
	case err != nil:
		report.Add(s.at(1, 1), "%v", err)
	case len(documents) == 0:
		report.Add(s.at(1, 1), "the file is empty")
	case len(documents) > 1:
		report.Add(s.at(documents[1].Line, documents[1].Column), `a second document starts here; put all trees under one "trees"`)
	default:
		s.measure(documents[0])
		if !s.refused {
			return documents[0]
		}
	}
	return nil
}

// laterVersion matches the directive "%YAML 1.2" at the top of a file.
var laterVersion = regexp.MustCompile(`^((?:\s|[#%].*\n)*?%YAML[ \t]+1\.)2\b`)

// loadYAML returns the first two documents that are not empty.
func loadYAML(text []byte) (documents []*yaml.Node, err error) {
	text = laterVersion.ReplaceAll(text, []byte("${1}1")) // the parser reads 1.2, but accepts only the directive of 1.1
	loader, err := yaml.NewLoader(bytes.NewReader(text), yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthValue(maxNesting))))
	for err == nil && len(documents) < 2 {
		n := new(yaml.Node)
		err = loader.Load(n)
		if err == nil && len(n.Content) > 0 && !isEmpty(n.Content[0]) {
			documents = append(documents, n)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return documents, err
}

// screen refuses the parts of YAML that would surprise a designer or swamp the reader.
type screen struct {
	name    string
	lines   [][]byte
	report  *Report
	costs   map[*yaml.Node]cost // of the anchors that are complete
	refused bool
}

// cost is the size of a value with its aliases expanded.
type cost struct{ values, bytes, nesting int }

func (s *screen) at(line, column int) Position {
	return Position{File: s.name, Line: max(line, 1), Column: max(column, 1)}
}

func (s *screen) refuse(n *yaml.Node, format string, args ...any) {
	if !s.refused {
		s.report.Add(s.at(n.Line, n.Column), format, args...)
	}
	s.refused = true
}

const quoteBang = `YAML takes a leading "!" for a tag; put the expression in quotes`

func (s *screen) measure(n *yaml.Node) cost {
	if n.Kind == yaml.AliasNode {
		c, complete := s.costs[n.Alias]
		if !complete {
			s.refuse(n, "the alias *%s is inside its own anchor", n.Value)
		}
		return c
	}
	if n.Style&yaml.TaggedStyle != 0 || n.Tag == "!" {
		s.report.Add(s.at(n.Line, n.Column), quoteBang)
		// The text is unknown. A harmless one keeps the port from being reported again.
		n.Value, n.Style = "true", 0
	}
	if n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 && n.Value != "" && n.Line < len(s.lines) {
		// A block's text starts on the line after its mark.
		next := s.lines[n.Line]
		n.Line, n.Column = n.Line+1, 1+len(next)-len(bytes.TrimLeft(next, " "))
	}
	total := cost{values: 1, bytes: len(n.Value)}
	for _, child := range n.Content {
		c := s.measure(child)
		total = cost{total.values + c.values, total.bytes + c.bytes, max(total.nesting, c.nesting+1)}
		switch {
		case total.nesting > maxNesting:
			s.refuse(child, tooDeep, MaxDepth)
		case total.values > maxValues || total.bytes > 2*MaxSize:
			s.refuse(child, "with its aliases expanded, "+tooMany, maxValues)
		}
		if s.refused {
			return cost{}
		}
	}
	if n.Anchor != "" {
		s.costs[n] = total
	}
	return total
}

// advice matches a line that the parser refused to the likely fix.
var advice = []struct {
	line *regexp.Regexp
	fix  string
}{
	{regexp.MustCompile(`^[ -]*\t`), "indent with spaces, not tabs"},
	{regexp.MustCompile(`\x{A0}`), "this line holds a no-break space; type plain ones"},
	{regexp.MustCompile("^```"), "remove the lines of ``` that fence the text"},
	{regexp.MustCompile(`^\s*<`), "if this is XML, end the file's name in .xml"},
	{regexp.MustCompile(`:\s+!`), quoteBang},
	{regexp.MustCompile(`^[^:{\[]*:\s+([@*&%>|].|[^{\[]*:\s|["'{].*["'}] *[^\s,#}\]])`), "YAML cannot read this value; if it is an expression, put all of it in quotes"},
}

func (s *screen) explain(syntax *yaml.LoadError, text []byte) {
	at := s.at(syntax.Mark.Line, syntax.Mark.Column)
	if syntax.Stage == yaml.ReaderStage {
		place := newLocator(s.name, text)
		s.report.Add(place.locate(syntax.Mark.Index), "%s", syntax.Message)
		return
	}
	if strings.Contains(syntax.Message, "depth") {
		s.report.Add(at, tooDeep, MaxDepth)
		return
	}
	// A quote, a bracket or a key that is never finished is noticed far from where it began.
	if began := syntax.ContextMark; began.Line > 0 && !strings.Contains(syntax.ContextMsg, "block") && !strings.Contains(syntax.ContextMsg, "plain") {
		at = s.at(began.Line, began.Column)
	}
	if opened, ok := s.openQuote(text, syntax.Mark.Line); ok {
		s.report.Add(opened, "this quote is never closed; quotes come in pairs")
		return
	}
	line := s.lines[min(at.Line, len(s.lines))-1]
	for _, a := range advice {
		if a.line.Match(line) {
			s.report.Add(at, "%s", a.fix)
			return
		}
	}
	for i, earlier := range s.lines[:min(at.Line, len(s.lines))] {
		if column := bytes.Index(earlier, []byte(":\u00a0")); column >= 0 { // which runs on into the next lines
			s.report.Add(s.at(i+1, column+2), "this is a no-break space; type a plain one")
			return
		}
	}
	s.report.Add(at, "%s; check the indentation, colons, brackets and quotes here and on the line above", strings.TrimSpace(syntax.Message+" "+syntax.ContextMsg))
}

// unclosed matches a line up to a quote that starts a value and does not end on it.
var unclosed = regexp.MustCompile(`^(?:[^"'#]|"(?:[^"\\]|\\.)*"|'[^']*')*?(?:[:,\[{-]\s+|[\[{])("(?:[^"\\]|\\.)*|'(?:[^']|'')*)$`)

// openQuote finds a quote that has swallowed the lines up to the next one, where the parser then failed. A text may
// span lines on purpose, so a quote is blamed only if the parser gets further without it.
func (s *screen) openQuote(text []byte, failed int) (Position, bool) {
	const mostTries = 4
	lines, tries := s.lines[:min(max(failed, 0), len(s.lines))], 0
	start := 0
	for i, line := range lines {
		if m := unclosed.FindSubmatchIndex(line); m != nil && tries < mostTries {
			tries++
			plain := bytes.Clone(text)
			plain[start+m[2]] = 'x'
			var later *yaml.LoadError
			if _, err := loadYAML(plain); !errors.As(err, &later) || later.Mark.Line > failed {
				return s.at(i+1, 1+utf8.RuneCount(line[:m[2]])), true
			}
		}
		start += len(line) + 1
	}
	return Position{}, false
}

func writeYAML(out io.Writer, top *yaml.Node) error {
	dumper, err := yaml.NewDumper(out, yaml.WithIndent(2), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1),
		yaml.WithQuotePreference(yaml.QuoteDouble))
	if err != nil {
		return err
	}
	return errors.Join(dumper.Dump(top), dumper.Close())
}
