package main

import (
	"bytes"
	"errors"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPrefixesChooseFigures(t *testing.T) {
	two := func() ([]figure, error) { return []figure{{"p50", 1.5, "ms"}, {"p99", 2, "ms"}}, nil }
	all := []suite{
		{"frame.10k", two}, {"frame.50k", two},
		{"broken", func() ([]figure, error) { return nil, errors.New("no scene") }},
		{"move.door", two}, {"move.army", func() ([]figure, error) { return nil, errNoMaps }},
	}
	for _, c := range []struct {
		args          string
		status, lines int
		says          string
	}{
		{"frame --json", 0, 4, `{"name":"frame.50k.p99","value":2,"unit":"ms"}`},
		{"--json frame.10k.p5", 0, 1, `{"name":"frame.10k.p50","value":1.5,"unit":"ms"}`},
		{"frame.50k", 0, 3, "frame.50k.p50"},
		{"frames", 2, 0, `no figure starts with "frames"`},
		{"--json frame.10k.p75", 1, 0, "no figure that starts with frame.10k.p75"},
		{"--json broken", 1, 0, "no scene"},
		{"--json move", 0, 2, "maps are absent"},
		{"--json move.army", 1, 0, "maps are absent"},
		{"--fast", 2, 0, "--fast"},
	} {
		var out, errs strings.Builder
		status := execute(strings.Fields(c.args), func(flags) []suite { return all }, &out, &errs)
		if status != c.status || strings.Count(out.String(), "\n") != c.lines || !strings.Contains(out.String()+errs.String(), c.says) {
			t.Errorf("%s: status %d, output %q, messages %q", c.args, status, &out, &errs)
		}
	}
}

func TestAPlotDrawsTheScaleFigures(t *testing.T) {
	var pictures [2][]byte
	for i := range pictures {
		file := filepath.Join(t.TempDir(), "plot.png")
		all := []suite{{"scale.agents.1k", func() ([]figure, error) { return []figure{{"p50", float64(90 + i), "ns/agent"}}, nil }}}
		status := execute([]string{"--plot", file}, func(flags) []suite { return all }, io.Discard, io.Discard)
		pictures[i], _ = os.ReadFile(file)
		if _, err := png.Decode(bytes.NewReader(pictures[i])); status != 0 || err != nil {
			t.Fatal(status, err)
		}
	}
	if bytes.Equal(pictures[0], pictures[1]) {
		t.Error("the picture does not follow the figures")
	}
}
