package bt

import (
	"fmt"
	"strings"
)

// Position is a place in a source file. Lines and columns count from 1; the zero value is nowhere.
type Position struct {
	File         string
	Line, Column int
}

// String returns "file:line:column", less the parts that are unknown.
func (p Position) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// after counts some characters on from p.
func (p Position) after(characters int) Position {
	if p.Column > 0 {
		p.Column += characters
	}
	return p
}

// Error is one mistake in a description.
type Error struct {
	// At is zero for a tree built in Go.
	At Position
	// Tree is the tree or subtree that was being compiled, and Path the way from its root to the node.
	// Both are empty for a mistake in the definition of a kind.
	Tree, Path string
	Message    string
	// UnknownKey is the key's name, if the mistake is that the schema lacks it.
	UnknownKey string
}

func (e *Error) Error() string {
	switch {
	case e.At != Position{}:
		return fmt.Sprintf("%v: %s", e.At, e.Message)
	case e.Path != "":
		return fmt.Sprintf("tree %q, at %s: %s", e.Tree, e.Path, e.Message)
	}
	return e.Message
}

// Errors is every mistake that was found, up to [MaxErrors]. All of a [Library]'s errors have this type.
type Errors []*Error

// Error returns a line for each.
func (list Errors) Error() string {
	lines := make([]string, len(list))
	for i, e := range list {
		lines[i] = e.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap returns the elements.
func (list Errors) Unwrap() []error {
	all := make([]error, len(list))
	for i, e := range list {
		all[i] = e
	}
	return all
}

func (list Errors) orNil() error {
	if len(list) == 0 {
		return nil
	}
	return list
}
