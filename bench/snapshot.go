package main

import (
	"time"

	"github.com/noumiso/noumiso"
)

// snapshotFigures rolls the scene back by five frames, again and again.
func snapshotFigures() ([]figure, error) {
	ai, err := warmScene(10_000, 0, false)
	if err != nil {
		return nil, err
	}
	defer ai.Close()
	var snapshot noumiso.Snapshot
	var saves, loads []float64
	for range 31 {
		began := time.Now()
		ai.Save(&snapshot)
		saves = append(saves, milliseconds(began))
		ai.Steps(5)
		began = time.Now()
		if err := ai.Restore(&snapshot); err != nil {
			return nil, err
		}
		loads = append(loads, milliseconds(began))
		ai.Step()
	}
	files, err := fileFigures(ai, &snapshot)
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
