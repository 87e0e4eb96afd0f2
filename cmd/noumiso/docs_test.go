package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestTheManualsExamples(t *testing.T) {
	files := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(get(t, "../../docs/tree-files.md"), -1)
	session := regexp.MustCompile(`(?s)\$ cat try.yaml\n(.*?)\$ noumiso trace try.yaml --ticks 3\n(.*?)` + "```").FindStringSubmatch(get(t, "../../docs/cli.md"))
	if len(files) == 0 || session == nil {
		t.Fatal("the examples were not found")
	}
	inFolder(t, "try.yaml", session[1])
	if got := must(t, "trace", "try.yaml", "--ticks", "3"); got != session[2] {
		t.Errorf("the trace is\n%s", got)
	}
	for _, file := range files {
		put(t, "example.yaml", file[1])
		must(t, "check", "example.yaml")
	}
}

func TestTheManualsMaps(t *testing.T) {
	shown := regexp.MustCompile("(?s)\\$ noumiso ((?:map|path) keep.tmx[^\n]*)\n(.*?)(?:…\n)?```").FindAllStringSubmatch(get(t, "../../docs/cli.md"), -1)
	if len(shown) != 2 {
		t.Fatal("the examples were not found")
	}
	t.Chdir("../../nav/mapfile/testdata")
	for _, example := range shown {
		if got := must(t, strings.Fields(example[1])...); !strings.HasPrefix(got, example[2]) {
			t.Errorf("noumiso %s gives\n%s", example[1], got)
		}
	}
}
