package spatial_test

import (
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/rng"
)

func TestFewOfAPileAreCandidatesForTheNearest(t *testing.T) {
	const agents, n = 5000, 9
	r := rng.New(1, 0)
	for _, side := range []float64{0, 0.1, 2} {
		columns := spatial.Columns{Size: make([]spatial.Size, agents), Team: make([]uint8, agents), PerUnit: 1, Width: 64, Height: 64}
		for range agents {
			columns.Position = append(columns.Position, geom.Vec{X: 30 + side*r.Float64(), Y: 30 + side*r.Float64()})
		}
		var index spatial.Index
		var teams spatial.Teams
		teams.Invert()
		index.Build(columns, spatial.Alone{})
		for _, at := range columns.Position[:50] {
			search := index.Circle(at, 3)
			if found, _ := index.AppendNearest(nil, &search, &teams, n); len(found) < n || len(found) > 6*n {
				t.Fatalf("a pile %v wide gives %d candidates", side, len(found))
			}
		}
	}
}
