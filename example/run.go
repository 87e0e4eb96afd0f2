package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/cmd/cli"
)

func run(f flags, stdout, stderr io.Writer) error {
	// A mistyped folder should not cost a long run.
	if err := errors.Join(cli.CheckOutput(f.PNG), cli.CheckOutput(f.GIF), cli.CheckOutput(f.Save)); err != nil {
		return err
	}
	s, err := newScene(f, stderr)
	if err != nil {
		return err
	}
	defer s.ai.Close()

	w, stop, err := attach(f, s, stdout, stderr)
	if err != nil {
		return err
	}
	film, spent, ticks := newFilm(s, f, w), time.Duration(0), 0
	tick := func() {
		began := time.Now()
		s.step()
		spent, ticks = spent+time.Since(began), ticks+1
		film.record()
	}
	if f.live(stdout) {
		runLive(w, tick, func() bool { return f.Ticks != nil && ticks >= *f.Ticks })
	} else {
		progress := cli.NewProgress(stderr, "tick", f.ticks())
		for ticks < f.ticks() {
			tick()
			progress.Show(ticks)
		}
		progress.End()
	}
	return errors.Join(summarize(stdout, f, s, spent/time.Duration(max(ticks, 1))), film.save(), stop(), save(s.ai, f.Save))
}

func save(ai *noumiso.AI, path string) error {
	if path == "" {
		return nil
	}
	var saved noumiso.Snapshot
	ai.Save(&saved)
	return saved.WriteFile(path)
}

type summary struct {
	Scene     string         `json:"scene"`
	Agents    int            `json:"agents"`
	Tick      int            `json:"tick"`
	Hash      string         `json:"hash"`
	Counters  map[string]int `json:"counters"`
	MsPerTick float64        `json:"ms_per_tick"`
}

func summarize(w io.Writer, f flags, s scene, perTick time.Duration) error {
	c := s.ai.Counters()
	counters := []counter{
		{"sightings", c.Sightings}, {"noises_heard", c.NoisesHeard}, {"queries", c.Queries},
		{"aborts", c.Aborts}, {"paths", c.Paths}, {"arrivals", c.Arrivals},
	}
	if s.score != nil {
		counters = append(counters, s.score()...)
	}
	sum := summary{
		Scene: f.Scene, Agents: s.ai.Agents().Len(), Tick: s.ai.Frame(), Hash: fmt.Sprintf("%016x", s.ai.Hash()),
		Counters: map[string]int{}, MsPerTick: perTick.Seconds() * 1000,
	}
	if s.units != nil {
		sum.Agents += s.units()
	}
	if f.JSON {
		for _, c := range counters {
			sum.Counters[c.name] = c.count
		}
		return json.NewEncoder(w).Encode(sum)
	}
	width, height := s.ai.Grid().Size()
	fmt.Fprintf(w, "%s: %d agents on %d×%d tiles, %d ticks at %.2f ms each\n",
		sum.Scene, sum.Agents, width, height, sum.Tick, sum.MsPerTick)
	for _, c := range counters {
		fmt.Fprintf(w, "  %-13s %d\n", c.name, c.count)
	}
	fmt.Fprintf(w, "  %-13s %s\n", "hash", sum.Hash)
	if f.PNG == "" && f.GIF == "" {
		fmt.Fprintf(w, "To watch it, add --gif %s.gif\n", f.Scene)
	}
	return nil
}
