package nav_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

const movingAI = "../../shared/data/movingai"

// publishedQueries returns a Moving AI map and at most n of its queries, evenly spread.
func publishedQueries(tb testing.TB, name string, n int) (*nav.Grid, []grids.Query) {
	tb.Helper()
	scenario, err := os.ReadFile(movingAI + "/" + name + ".map.scen")
	if err != nil {
		tb.Skipf("the Moving AI benchmarks are not beside the repository: %v", err)
	}
	g, err := mapfile.Load(os.DirFS(movingAI), name+".map", nav.Layout{})
	if err != nil {
		tb.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(scenario)), "\n")[1:]
	queries := make([]grids.Query, min(n, len(lines)))
	for i := range queries {
		q, fields := &queries[i], strings.Fields(lines[i*len(lines)/len(queries)])
		if _, err := fmt.Sscan(strings.Join(fields[4:], " "), &q.From.X, &q.From.Y, &q.To.X, &q.To.Y, &q.Length); err != nil {
			tb.Fatal(err)
		}
	}
	return g, queries
}

// seedCount returns n, or a third of it in a quick run.
func seedCount(n uint64) uint64 {
	if !effort.Full() {
		return n / 3
	}
	return n
}
