package main

import (
	"time"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/testkit/hostbench"
)

// snapshotFigures rolls the game back again and again.
func snapshotFigures() ([]figure, error) {
	g, err := warmGame(townOf(10_000, 0))
	if err != nil {
		return nil, err
	}
	defer g.AI.Close()
	var snapshot noumiso.Snapshot
	var saves, loads []float64
	for range 31 {
		save, load, err := g.RollBack(&snapshot, g.Play, hostbench.Time)
		if err != nil {
			return nil, err
		}
		saves, loads = append(saves, save/1e6), append(loads, load/1e6)
	}
	files, err := fileFigures(g.AI, &snapshot)
	return append([]figure{{"save", quantile(saves, 0.5), "ms"}, {"load", quantile(loads, 0.5), "ms"}}, files...), err
}

// fileFigures turns a snapshot into a file's bytes, and loads those.
func fileFigures(ai *noumiso.AI, snapshot *noumiso.Snapshot) (_ []figure, err error) {
	var writes, loads []float64
	var data []byte
	for range 5 {
		began := time.Now()
		data, err = snapshot.MarshalBinary()
		if err != nil {
			return nil, err
		}
		writes, began = append(writes, milliseconds(began)), time.Now()
		var file noumiso.Snapshot
		if err := file.UnmarshalBinary(data); err != nil {
			return nil, err
		}
		if _, err := ai.Load(&file); err != nil {
			return nil, err
		}
		loads = append(loads, milliseconds(began))
	}
	return []figure{
		{"file.write", quantile(writes, 0.5), "ms"}, {"file.load", quantile(loads, 0.5), "ms"}, {"file.bytes", float64(len(data)), "bytes"},
	}, nil
}
