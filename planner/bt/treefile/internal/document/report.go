package document

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"
)

// Position is a place in a file.
type Position struct {
	File         string
	Line, Column int
}

func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

func (p Position) compare(q Position) int {
	return cmp.Or(cmp.Compare(p.File, q.File), p.Line-q.Line, p.Column-q.Column)
}

// Error is a mistake.
type Error struct {
	At      Position
	Message string
}

func (e *Error) Error() string { return e.At.String() + ": " + e.Message }

// maxErrors keeps a file that is all mistakes from filling a log.
const maxErrors = 1000

// Report gathers mistakes. The zero value is ready to use.
type Report struct {
	found []Error
	seen  map[Error]bool
	more  bool
}

// Add records a mistake, unless it is known: a subtree or an alias repeats its mistakes at each use.
func (r *Report) Add(at Position, format string, args ...any) {
	e := Error{At: at, Message: fmt.Sprintf(format, args...)}
	if r.seen[e] {
		return
	}
	if r.more = len(r.found) == maxErrors; r.more {
		return
	}
	if r.seen == nil {
		r.seen = map[Error]bool{}
	}
	r.found, r.seen[e] = append(r.found, e), true
}

// Err joins the mistakes in the order of their places, or returns nil.
func (r *Report) Err() error {
	slices.SortStableFunc(r.found, func(a, b Error) int { return a.At.compare(b.At) })
	var all []error
	for _, e := range r.found {
		all = append(all, &e)
	}
	if r.more {
		all = append(all, fmt.Errorf("there are more mistakes than these %d", maxErrors))
	}
	return errors.Join(all...)
}

// locator finds the positions of offsets. It counts on from the last, so a pass over a file takes linear time.
type locator struct {
	text   []byte
	offset int
	at     Position
}

func newLocator(name string, text []byte) locator {
	return locator{text: text, at: Position{File: name, Line: 1, Column: 1}}
}

func (l *locator) locate(offset int) Position {
	if offset < l.offset {
		*l = newLocator(l.at.File, l.text)
	}
	for ; l.offset < min(offset, len(l.text)); l.offset++ {
		if c := l.text[l.offset]; c == '\n' {
			l.at.Line, l.at.Column = l.at.Line+1, 1
		} else if utf8.RuneStart(c) {
			l.at.Column++
		}
	}
	return l.at
}
