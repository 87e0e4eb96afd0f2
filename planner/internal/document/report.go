package document

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/noumiso/noumiso/planner/bt"
)

// Position is a place in a file.
type Position = bt.Position

func compare(p, q Position) int {
	return cmp.Or(cmp.Compare(p.File, q.File), p.Line-q.Line, p.Column-q.Column)
}

// Report gathers up to [bt.MaxErrors] mistakes, and as many warnings. The zero value is ready to use.
type Report struct {
	found    bt.Errors
	seen     map[bt.Error]bool
	warnings *Report
}

// Warn records something that loads, but may not mean what its author meant.
func (r *Report) Warn(at Position, format string, args ...any) {
	if r.warnings == nil {
		r.warnings = new(Report)
	}
	r.warnings.Add(at, format, args...)
}

// Warnings returns them in the order of their places.
func (r *Report) Warnings() (all bt.Errors) {
	if r.warnings != nil {
		errors.As(r.warnings.Err(), &all)
	}
	return all
}

// Add records a mistake.
func (r *Report) Add(at Position, format string, args ...any) {
	r.Keep(bt.Error{At: at, Message: fmt.Sprintf(format, args...)})
}

// Keep records a mistake, unless it is known: an alias repeats its mistakes at each use.
func (r *Report) Keep(e bt.Error) {
	if r.seen[e] || len(r.found) == bt.MaxErrors {
		return
	}
	if r.seen == nil {
		r.seen = map[bt.Error]bool{}
	}
	r.found, r.seen[e] = append(r.found, &e), true
}

// Err returns the mistakes as [bt.Errors] in the order of their places, or nil.
func (r *Report) Err() error {
	if len(r.found) == 0 {
		return nil
	}
	slices.SortStableFunc(r.found, func(a, b *bt.Error) int { return compare(a.At, b.At) })
	return r.found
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
