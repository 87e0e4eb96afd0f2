package watcher

import (
	"fmt"
	"log"
	"runtime/debug"
	"time"

	"github.com/noumiso/noumiso/systems"
)

// faults is the panics that have been kept from ending the game.
type faults struct {
	guarding bool // the page has changed the game, so any panic may be its doing
	latest   string
	when     time.Time
	fatal    bool // the latest has paused the game
	logged   map[string]bool
}

// Fault returns the panic that has paused the game, or one of the last few seconds, or "".
func (w *Watcher) Fault() string {
	if w.fatal && w.paused || time.Since(w.when) < 4*time.Second {
		return w.latest
	}
	return ""
}

// Try runs code for the page, and returns a panic in it as an error.
func (w *Watcher) Try(what string, do func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s panicked: %v", what, cause)
			w.report(what, err.Error(), cause)
		}
	}()
	do()
	return nil
}

func (t tool) Panicked(cause any, broken bool) {
	site, text := "the game", fmt.Sprint("The game panicked: ", cause)
	if p, ok := cause.(*systems.Panic); ok {
		site, text = p.Site.String(), p.Error()
	}
	if broken {
		t.Pause(true)
		text += ". That frame was left half done, and the game is paused."
	}
	t.report(site, text, cause)
	t.fatal = broken
}

// report shows a panic on the page, and logs the first from each site with its stack.
func (w *Watcher) report(site, text string, cause any) {
	if !w.fatal || !w.paused {
		w.latest, w.when, w.fatal = text, time.Now(), false
	}
	if w.logged[site] {
		return
	}
	w.logged[site] = true
	stack := debug.Stack()
	if p, ok := cause.(*systems.Panic); ok {
		stack = p.Stack
	}
	log.Printf("inspect: %s\n%s", text, stack)
}

// rescue is deferred round a whole game's update.
func (w *Watcher) rescue() {
	if !w.guarding || w.closed {
		return
	}
	if cause := recover(); cause != nil {
		tool{w}.Panicked(cause, true)
	}
}
