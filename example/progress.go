package main

import (
	"fmt"
	"io"
	"os"
	"time"
)

// progress keeps a line up to date on a terminal, once a run has lasted long enough to need one.
type progress struct {
	w           io.Writer // nil unless a terminal
	total       int
	began, next time.Time
	shown       bool
}

func newProgress(w io.Writer, total int) *progress {
	p := &progress{total: total, began: time.Now(), next: time.Now().Add(time.Second / 2)}
	if file, ok := w.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
			p.w = w
		}
	}
	return p
}

func (p *progress) show(done int) {
	if now := time.Now(); p.w != nil && now.After(p.next) {
		left := now.Sub(p.began).Seconds() * float64(p.total-done) / float64(done)
		fmt.Fprintf(p.w, "\rtick %d of %d, %.0f s left   ", done, p.total, left)
		p.next, p.shown = now.Add(time.Second/5), true
	}
}

func (p *progress) end() {
	if p.shown {
		fmt.Fprintf(p.w, "\r%60s\r", "")
	}
}
