package hddl

import (
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn/internal/spec"
)

// form is a word, or a list in parentheses.
type form struct {
	spec.Text // empty for a list
	items     []*form
}

func (f *form) isList() bool { return f.Value == "" }

// word returns a word in lower case, or "" for a list.
func (f *form) word() string { return strings.ToLower(f.Value) }

// head returns the word that a list starts with, or "".
func (f *form) head() string {
	if len(f.items) == 0 {
		return ""
	}
	return f.items[0].word()
}

// members returns the parts of "(and ...)", none for "()", and otherwise the form itself.
func (f *form) members() []*form {
	switch {
	case f == nil || f.isList() && len(f.items) == 0:
		return nil
	case f.head() == "and":
		return f.items[1:]
	}
	return []*form{f}
}

func fault(at bt.Position, format string, args ...any) error {
	return bt.Errors{{At: at, Message: fmt.Sprintf(format, args...)}}
}

func ends(r rune) bool { return r == '(' || r == ')' || r == ';' || unicode.IsSpace(r) }

// tokens yields each word and parenthesis with its place.
func tokens(name, text string) iter.Seq2[bt.Position, string] {
	return func(yield func(bt.Position, string) bool) {
		at := bt.Position{File: name, Line: 1, Column: 1}
		for rest := text; rest != ""; {
			r, length := utf8.DecodeRuneInString(rest)
			switch {
			case r == '\n':
				at.Line, at.Column = at.Line+1, 0
			case r == ';':
				length = strings.IndexByte(rest, '\n')
			case !ends(r) && r != '-': // no name starts with a dash, so "-type" is two words
				length = strings.IndexFunc(rest, ends)
			}
			if length < 0 {
				length = len(rest)
			}
			if r != ';' && !unicode.IsSpace(r) && !yield(at, rest[:length]) {
				return
			}
			rest, at.Column = rest[length:], at.Column+utf8.RuneCountInString(rest[:length])
		}
	}
}

// countForms refuses a text with too many, before they take any memory.
func countForms(name, text string) error {
	forms := 0
	for at, token := range tokens(name, text) {
		if token != ")" {
			forms++
		}
		if forms > maxWords {
			return fault(at, "the file has over %d words and lists", maxWords)
		}
	}
	return nil
}

// parse returns the one list that a file holds.
func parse(name, text string) (*form, error) {
	if err := countForms(name, text); err != nil {
		return nil, err
	}
	open := []*form{{}}
	for at, token := range tokens(name, text) {
		switch inner := open[len(open)-1]; {
		case token == ")" && len(open) == 1:
			return nil, fault(at, `this ")" closes nothing`)
		case token == ")":
			open = open[:len(open)-1]
		case len(open) > maxDepth:
			return nil, fault(at, "lists are nested more than %d deep", maxDepth)
		case token == "(":
			open = append(open, &form{Text: spec.Text{At: at}})
			inner.items = append(inner.items, open[len(open)-1])
		default:
			inner.items = append(inner.items, &form{Text: spec.Text{Value: token, At: at}})
		}
	}
	switch top := open[0].items; {
	case len(open) > 1:
		return nil, fault(unclosed(open).At, `this "(" is never closed`)
	case len(top) == 0:
		return nil, fault(bt.Position{File: name, Line: 1, Column: 1}, "the file is empty")
	case top[0].head() != "define" || len(top[0].items) < 2:
		return nil, fault(top[0].At, `an HDDL file starts with "(define (domain name)" or "(define (problem name)"`)
	case len(top) > 1:
		return nil, fault(top[1].At, `this comes after the end of "(define"; there is one ")" too many before it`)
	}
	return open[0].items[0], nil
}

// unclosed finds the likely culprit: the section that has swallowed the next one, or else the innermost open list.
func unclosed(open []*form) *form {
	for _, section := range open[1].items {
		for _, item := range section.items {
			if strings.HasPrefix(item.head(), ":") && section.head() != ":requirements" {
				return section
			}
		}
	}
	return open[len(open)-1]
}
