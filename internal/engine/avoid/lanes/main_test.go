package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The crowd's own tests run the assembly against the Go.
func TestTheAssemblyIsUpToDate(t *testing.T) {
	want, err := translate("..")
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(filepath.Join("..", output))
	if err != nil || !bytes.Equal(bytes.ReplaceAll(got, []byte("\r"), nil), want) {
		t.Errorf("%s is stale (%v): run go generate ./internal/engine/avoid", output, err)
	}
}

func TestWhatAKernelCannotDoIsRefusedWithItsLine(t *testing.T) {
	for statement, says := range map[string]string{
		"for b.x[lane] > 0 {}":                    "ForStmt",
		"b.shared = b.x[lane]":                    "not the lane's own",
		"b.x[lane] = global":                      "use global",
		"b.x[lane] = float32(float64(b.x[lane]))": "convert float32 to float64",
	} {
		dir := t.TempDir()
		text := "package p\nvar global float32\ntype batch struct{ x [8]float32; shared float32 }\n" +
			"//lanes:kernel\nfunc f(b *batch, lane int) {\n" + statement + "\n}\n"
		if err := os.WriteFile(filepath.Join(dir, "p.go"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := translate(dir); err == nil || !strings.Contains(err.Error(), "p.go:6") || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v", statement, err)
		}
	}
}
