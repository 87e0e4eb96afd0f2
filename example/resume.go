package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/noumiso/noumiso"
)

// resume starts a scene from a snapshot, whose seed and map take the place of the flags'.
func resume(f flags, with setup, log io.Writer) (scene, error) {
	var saved noumiso.Snapshot
	if err := saved.ReadFile(os.DirFS(filepath.Dir(f.Snapshot)), filepath.Base(f.Snapshot)); err != nil {
		return scene{}, err
	}
	config, err := saved.Config()
	if err != nil {
		return scene{}, fmt.Errorf("%s: %w", f.Snapshot, err)
	}
	with.config.Seed = config.Seed
	if f.entry().takes&takesMap != 0 && f.Map == "" {
		with.config.Grid, with.agents = config.Grid, new(int)
	}
	s, err := f.entry().start(with)
	if err != nil {
		return scene{}, err
	}
	changes, err := s.ai.Load(&saved)
	if err != nil {
		s.ai.Close()
		return scene{}, fmt.Errorf("%s does not fit the %s scene with these flags: %w", f.Snapshot, f.Scene, err)
	}
	if report := changes.String(); report != "" {
		fmt.Fprintf(log, "Since the save:\n%s\n", report)
	}
	return s, nil
}
