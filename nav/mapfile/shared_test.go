package mapfile_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noumiso/noumiso/nav/mapfile"
)

// TestPublicMapsMatchTheirTable compares every layer of files from Tiled, LDtk and other readers with recorded sums.
func TestPublicMapsMatchTheirTable(t *testing.T) {
	data := os.DirFS("../../../shared/data")
	table, err := fs.ReadFile(data, "map-layers.tsv")
	if err != nil {
		t.Skip("the public maps are not beside this checkout:", err)
	}
	want, orientations := map[string][]string{}, map[string]string{}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		c := strings.Split(row, "\t")
		if strings.HasPrefix(c[0], "tiled/") {
			orientations[c[0]], c[1] = c[1], ""
		}
		// The count of flagged cells is left out: a flag that remained would show in the sum.
		want[c[0]] = append(want[c[0]], fmt.Sprint(c[1], ":", c[2], c[4:9], c[10:]))
	}
	if len(want) == 0 {
		t.Fatal("the table is empty")
	}
	for name, rows := range want {
		f, err := mapfile.Read(data, name)
		if err != nil {
			t.Error(err)
			continue
		}
		var got []string
		for _, l := range f.Layers() {
			var count, sum, sumX, sumY int
			for i, cell := range l.Cells {
				if cell != 0 {
					count, sum, sumX, sumY = count+1, sum+int(cell), sumX+l.X+i%l.Width, sumY+l.Y+i/l.Width
				}
			}
			got = append(got, fmt.Sprint(l.Level, ":", l.Name, []int{l.X, l.Y, l.Width, l.Height, count}, []int{sum, sumX, sumY}))
		}
		if diff := cmp.Diff(rows, got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
		for _, level := range f.Levels() {
			_, err := f.Map(mapfile.Options{Level: level})
			switch shape := orientations[name]; {
			case shape == "hexagonal" || shape == "staggered":
				if !errors.Is(err, mapfile.ErrOrientation) || !strings.Contains(err.Error(), "is "+shape) {
					t.Errorf("%s is %s, and gives %v", name, shape, err)
				}
			case err != nil && (shape == "" || !errors.Is(err, mapfile.ErrNoWalls)):
				t.Error(err)
			}
		}
	}
}
