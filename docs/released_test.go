package docs_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/manual"
)

var freeze = flag.Bool("freeze", false, "make the present manual the released one, in testdata/released")

func TestTheReleasedManualStillWorks(t *testing.T) {
	if *freeze {
		manual.Freeze(t, "..")
	}
	m := manual.Released(t, "..")
	t.Run("snippets", func(t *testing.T) { manual.Hold(t, m.Snippets(), manual.NewCompiler(t, m.Givens).Check) })
	t.Run("files", func(t *testing.T) { manual.Hold(t, m.Files(), loadBlock) })
	if len(m.Programs()) > 0 { // the first release had no guides
		t.Run("guides", func(t *testing.T) { runGuides(t, m, t.TempDir()) })
	}
}

func TestABreakOfTheReleasedManualIsReported(t *testing.T) {
	compile := manual.NewCompiler(t, manual.Released(t, "..").Givens).Check
	for _, c := range []struct {
		name       string
		check      func(manual.Block) error
		text, says string
		line       int
	}{
		{"removed function", compile, "ai.Step()\nnoumiso.Gone()\n", "undefined: noumiso.Gone", 41},
		{"renamed method", compile, "ai.Step()\nai.OldStep()\n", "no field or method OldStep", 41},
		{"renamed field", compile, "_ = noumiso.Config{\nThreads: 1}\n", "unknown field Threads", 41},
		{"changed parameters", compile, "ai.Step(1.5)\n", "too many arguments", 40},
		{"gone node", loadBlock, "- Wiat: 1\n", `unknown node "Wiat"`, 40},
		{"gone port", loadBlock, "- {Wait: 1, jitter: 2}\n", "jitter", 40},
		{"gone choice", loadBlock, "- {If: 1 < 2, abort: Everything}\n", "Everything", 40},
	} {
		err := c.check(manual.Block{Page: "docs/old.md", Line: 40, Text: c.text})
		if !manual.IsAt(err, "docs/old.md", c.line) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("a %s gives %v", c.name, err)
		}
	}
}
