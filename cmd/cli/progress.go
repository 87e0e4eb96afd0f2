package cli

import (
	"fmt"
	"io"
	"os"
	"time"
)

// Progress keeps a line up to date on a terminal, once a run has lasted long enough to need one.
type Progress struct {
	w           io.Writer // nil unless a terminal
	unit        string
	total       int
	began, next time.Time
	shown       bool
}

// NewProgress counts up to total, in a unit such as "tick". It writes nothing unless w is a terminal.
func NewProgress(w io.Writer, unit string, total int) *Progress {
	p := &Progress{unit: unit, total: total, began: time.Now(), next: time.Now().Add(time.Second / 2)}
	if IsTerminal(w) {
		p.w = w
	}
	return p
}

// NewStatus shows a line on a terminal until End, for work that cannot say how far it is.
func NewStatus(w io.Writer, text string) *Progress {
	p := NewProgress(w, "", 0)
	p.shown = p.w != nil
	if p.shown {
		fmt.Fprint(w, text)
	}
	return p
}

// IsTerminal reports whether a person is likely to be reading w as it is written.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	null, _ := os.Stat(os.DevNull)
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && !os.SameFile(info, null)
}

// Show says how many are done.
func (p *Progress) Show(done int) {
	if now := time.Now(); p.w != nil && now.After(p.next) {
		left := now.Sub(p.began).Seconds() * float64(p.total-done) / float64(done)
		fmt.Fprintf(p.w, "\r%s %d of %d, %.0f s left   ", p.unit, done, p.total, left)
		p.next, p.shown = now.Add(time.Second/5), true
	}
}

// End wipes the line.
func (p *Progress) End() {
	if p.shown {
		fmt.Fprintf(p.w, "\r%60s\r", "")
	}
}
