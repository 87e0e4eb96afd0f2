package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/noumiso/noumiso/inspect"
	"github.com/noumiso/noumiso/inspect/watch"
)

// attach returns the inspector's watcher, or one for --layers, or nil if there is no need of any.
func attach(f flags, s scene, stdout, stderr io.Writer) (w *watch.Watcher, stop func() error, err error) {
	stop = func() error { return nil }
	switch {
	case f.live(stdout):
		in, err := inspect.Serve(s.ai, inspect.Options{Addr: f.Listen, Folder: f.Trees, Title: f.Scene, Draw: s.draw, Legend: s.legend, Caption: s.caption})
		if err != nil {
			return nil, nil, err
		}
		fmt.Fprintf(stderr, "The %s scene is running. Inspect it at %s and stop it with Ctrl+C.\n", f.Scene, in.URL())
		w, stop = in.Watcher(), in.Close
	case f.Layers != "" || f.Watch != 0:
		w, err = watch.New(s.ai)
		if err != nil {
			return nil, nil, err
		}
	}
	if f.Watch != 0 {
		w.Watch(w.Find(f.Watch))
		if w.Agent() == 0 {
			return nil, nil, errors.Join(fmt.Errorf("--watch: the scene has no agent %d", f.Watch), stop())
		}
	}
	return w, stop, nil
}

// runLive ticks 60 times a second, as the inspector allows, until it is done or interrupted.
func runLive(w *watch.Watcher, tick func(), done func() bool) {
	interrupted, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer release()
	clock := time.NewTicker(time.Second / 60)
	defer clock.Stop()
	for ; interrupted.Err() == nil && !done(); <-clock.C {
		w.Pace(func() {
			if !done() {
				tick()
			}
		})
	}
}
