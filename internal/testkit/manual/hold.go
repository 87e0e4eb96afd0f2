package manual

import (
	"fmt"
	"strings"
	"testing"
)

// Hold fails a test for each block that check refuses. It then adds a mistake to each block, and fails the test unless
// check reports it with page and line: a block that is passed over must not count as checked.
func Hold(t *testing.T, blocks []Block, check func(Block) error) {
	t.Helper()
	if len(blocks) == 0 {
		t.Fatal("there are no blocks to check")
	}
	for _, b := range blocks {
		if err := check(b); err != nil {
			t.Error(err)
			continue
		}
		// A file's mistake is reported at the start of its block, and a snippet's at its own line.
		mistake, line := "<: [\n", b.Line // neither YAML, JSON nor XML
		if b.Language == "go" {
			mistake, line = "var _ = noumiso.Gone\n", b.Line+strings.Count(b.Text, "\n")
		}
		b.Text += mistake
		if err := check(b); !IsAt(err, b.Page, line) {
			t.Errorf("%s:%d: with %q added, the check gives %v", b.Page, b.Line, mistake, err)
		}
	}
	t.Logf("%d blocks checked", len(blocks))
}

// IsAt reports whether an error starts with a page and a line.
func IsAt(err error, page string, line int) bool {
	// On Windows, the type checker's paths have backslashes.
	return err != nil && strings.HasPrefix(strings.ReplaceAll(err.Error(), `\`, "/"), fmt.Sprintf("%s:%d:", page, line))
}
