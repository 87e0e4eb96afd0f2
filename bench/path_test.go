package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// toyMaps writes a small map under each of the names, with a query of a given length.
func toyMaps(t *testing.T, length string) string {
	folder := t.TempDir()
	for _, name := range pathMaps {
		for suffix, text := range map[string]string{
			".map":      "type octile\nheight 3\nwidth 3\nmap\n...\n@@.\n...\n",
			".map.scen": "version 1\n0 a.map 3 3 0 0 0 2 " + length,
		} {
			if err := os.WriteFile(filepath.Join(folder, name+suffix), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	return folder
}

func TestPathFiguresNeedMapsAndRightAnswers(t *testing.T) {
	for _, c := range []struct {
		prefix, folder string
		status         int
		says           string
	}{
		{"path", toyMaps(t, "6"), 0, `{"name":"path.exact.geomean"`},
		{"path", toyMaps(t, "5"), 1, "a length of 6, not 5"},
		{"path", t.TempDir(), 1, "maps are absent"},
		{"", t.TempDir(), 0, "maps are absent"},
	} {
		pathOnly := func(f flags) (some []suite) {
			for _, s := range suites(f) {
				if s.covers("path") {
					some = append(some, s)
				}
			}
			return some
		}
		var out strings.Builder
		args := append(strings.Fields(c.prefix), "--json", "--maps", c.folder)
		if status := execute(args, pathOnly, &out, &out); status != c.status || !strings.Contains(out.String(), c.says) {
			t.Errorf("%q: status %d, and %s", args, status, &out)
		}
	}
}
