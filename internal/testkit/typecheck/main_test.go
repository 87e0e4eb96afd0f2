package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyAbsentImportsAreTolerated(t *testing.T) {
	const header = `package p
import ("github.com/quasilyte/gmath"; "` + root + `/geom")
`
	for body, want := range map[string]string{
		"func F(v gmath.Vec) float64 { return geom.Vec(v).Len() }":             "",
		"func F(v gmath.Vec) float64 { return geom.Vec{}.Size() }":             "Size undefined",
		"func F(v gmath.Vec) string { return geom.Degrees(90) }":               "cannot use",
		"func F(v gmath.Vec) float64 { return geom.Degrees(1, 2) }":            "too many arguments",
		"type T struct{ *gmath.Vec; V geom.Vec }; func F(t *T) { t.Len() }":    "",
		"type T struct{ *gmath.Vec; V geom.Vec }; func F(t *T) { t.V.Size() }": "Size undefined",
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "p.go"), []byte(header+body), 0o644); err != nil {
			t.Fatal(err)
		}
		if err := check([]string{dir}); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v; want %q", body, err, want)
		}
	}
}
