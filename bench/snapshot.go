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
	return []figure{{"save", quantile(saves, 0.5), "ms"}, {"load", quantile(loads, 0.5), "ms"}}, nil
}
