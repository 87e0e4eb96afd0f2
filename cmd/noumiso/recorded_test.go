package main

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func outside(t *testing.T, name string) string {
	path, err := filepath.Abs("../../../shared/data/" + name)
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		t.Skip("the public test files are not beside this checkout:", err)
	}
	return path
}

func TestTraceReproducesBehaviorTreeCPP(t *testing.T) {
	traces := get(t, outside(t, "bt-traces.jsonl"))
	inFolder(t)
	count := 0
	for line := range strings.Lines(traces) {
		var recorded struct {
			XML   string
			Ticks []json.RawMessage
		}
		if err := json.Unmarshal([]byte(line), &recorded); err != nil {
			t.Fatal(err)
		}
		want := ""
		for _, tick := range recorded.Ticks {
			want += string(tick) + "\n"
		}
		put(t, "t.xml", recorded.XML)
		files := []string{"t.xml"}
		if count%4 == 0 {
			must(t, "convert", "t.xml", "t.yaml")
			files = append(files, "t.yaml")
		}
		for _, file := range files {
			if diff := cmp.Diff(want, must(t, "trace", file, "--json", "--ticks", fmt.Sprint(len(recorded.Ticks)))); diff != "" {
				t.Errorf("trace %d, from %s: %s", count, file, diff)
			}
		}
		count++
	}
	if count != 240 {
		t.Errorf("replayed %d traces, want 240", count)
	}
}

// tokens reads XML with the standard library. It returns the markup, and the words of the comments.
func tokens(t *testing.T, name string) (markup, comments []string) {
	decoder := xml.NewDecoder(strings.NewReader(get(t, name)))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return markup, comments
		} else if err != nil {
			t.Fatal(name, err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			slices.SortFunc(token.Attr, func(a, b xml.Attr) int { return strings.Compare(a.Name.Local, b.Name.Local) })
			markup = append(markup, fmt.Sprintf("<%s %q>", token.Name.Local, token.Attr))
		case xml.EndElement:
			markup = append(markup, "</>")
		case xml.CharData:
			if text := strings.TrimSpace(string(token)); text != "" {
				markup = append(markup, text)
			}
		case xml.Comment:
			comments = append(comments, strings.Fields(string(token))...)
		}
	}
}

func TestPublicTreesSurviveEveryFormat(t *testing.T) {
	folder := outside(t, "bt-xml")
	shallow, _ := filepath.Glob(folder + "/*/*.xml")
	deep, _ := filepath.Glob(folder + "/*/*/*.xml")
	if len(shallow)+len(deep) < 14 {
		t.Fatalf("found only %q and %q", shallow, deep)
	}
	inFolder(t)
	for _, file := range append(shallow, deep...) {
		for _, step := range [][2]string{{file, "a.yaml"}, {"a.yaml", "a.json"}, {"a.json", "long.xml"}, {"a.yaml", "short.xml"}} {
			must(t, "convert", step[0], step[1])
		}
		markup, comments := tokens(t, file)
		long, _ := tokens(t, "long.xml")
		short, kept := tokens(t, "short.xml")
		if diff := cmp.Diff(markup, long) + cmp.Diff(markup, short) + cmp.Diff(comments, kept); diff != "" {
			t.Errorf("%s: %s", file, diff)
		}
	}
}
