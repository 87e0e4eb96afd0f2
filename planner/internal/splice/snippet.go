package splice

import (
	"errors"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/editing"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// snippet is a node on its way to a place. If it comes from a text, it keeps the way that it was written.
type snippet struct {
	editing.Node
	format document.Format
	// body has no dash, and its later lines are indented from its own start. beside is the comment after it.
	body, beside string
	flow         bool
	// above has the lines of comment before it, and inside all the others.
	above  string
	inside []string
}

func (f *File) take(at editing.Path) snippet {
	e := f.element(at)
	s := snippet{Node: f.nodes([]*document.Element{e})[0], format: f.format}
	var above, start, end int
	if f.format == document.XML {
		t := f.tagOf(e)
		above, start, end = f.xmlCommentsAbove(t.start), t.start, t.end
		s.body, s.beside = dedent(f.text[start:end], len(f.margin(start))), f.text[end:f.withXMLComment(end)]
	} else {
		v := f.valueOf(e)
		start, end = v.start, v.end
		s.flow, s.body = v.flow, dedent(f.text[start:end], len(f.padding(start)))
		if v.flow {
			s.body = dedent(f.text[start:end], len(f.margin(start)))
		}
		if v.parent.flow {
			end = f.afterComma(end)
		}
		if holder := v.entry(); holder.key == nil {
			start = holder.start
		}
		if !v.parent.flow || f.startsLine(start) {
			s.beside = f.text[end:f.withComment(end)]
		}
		above, s.inside = f.commentsAbove(start), f.commentsIn(start, end+len(s.beside))
	}
	if f.startsLine(start) {
		s.above = dedent("\n"+f.text[above:f.lineStart(start)], len(f.margin(start)))[1:]
	}
	return s
}

// clipboard returns a text that paste reads, and that a person could paste into the file.
func (s snippet) clipboard() string {
	if s.format == document.YAML {
		return s.above + item(s.body) + s.beside + "\n"
	}
	return s.above + s.body + s.beside + "\n"
}

// written returns a snippet for a list of this file. Comments cannot stay inside brackets, and are returned apart.
func (f *File) written(s snippet, flow bool) (text, comments string) {
	kept := s.body != "" && s.format == f.format
	switch {
	case f.format == document.XML && kept:
		return s.above + s.body + s.beside, ""
	case f.format == document.XML:
		return f.writeXML(s.Node), ""
	case !flow && kept:
		return s.above + item(s.body) + s.beside, ""
	case !flow:
		return item(f.write(s.Node, false)), ""
	case !kept:
		return f.write(s.Node, true), ""
	}
	comments = s.above
	for _, line := range s.inside {
		comments += line + "\n"
	}
	if s.flow && len(s.inside) == 0 {
		return s.body, comments
	}
	return f.write(s.Node, true), comments
}

// paste inserts the nodes of a text in any of the formats.
func (f *File) paste(at editing.Path, text string) error {
	var from *File
	switch {
	case strings.HasPrefix(strings.TrimSpace(text), "<"):
		from, _ = Open(`<root BTCPP_format="4"><BehaviorTree>`+"\n"+text+"\n</BehaviorTree></root>", document.XML, f.ports)
	case f.format == document.JSON:
		from, _ = Open(`{"version": 1, "trees": {"T": [`+"\n"+text+"\n]}}", document.JSON, f.ports)
	}
	if from == nil {
		from, _ = Open("version: 1\ntrees:\n  T:"+indent("\n"+text, "    "), document.YAML, f.ports)
	}
	if from == nil || len(at) == 0 || from.element(editing.Path{0, 0}) == nil {
		return errors.New("the clipboard holds no node")
	}
	at = slices.Clone(at)
	for i := range from.element(editing.Path{0}).Children {
		if err := f.insert(at, from.take(editing.Path{0, i})); err != nil {
			return err
		}
		at[len(at)-1]++
	}
	return nil
}
