package docs_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/testkit/manual"
	"github.com/noumiso/noumiso/planner/bt/treefile"
)

var alsoCalled = regexp.MustCompile(`also called ([\w ]+)\.`)

func aliases(text string) []string {
	if m := alsoCalled.FindStringSubmatch(text); m != nil {
		return strings.Split(m[1], " or ")
	}
	return nil
}

// nodeTerms lists the nodes and ports of a node reference under each of their names, so that a rename passes if it
// leaves an alias. The terms are in lower case, because files match names whatever their case.
func nodeTerms(reference string) (terms []manual.Term) {
	var nodes []string // the names of the node that is being read
	first := false     // whether the next port is the one that may follow the node's name
	for i, line := range strings.Split(strings.ToLower(strings.ReplaceAll(reference, `\_`, "_")), "\n") {
		add := func(name string, choices ...string) {
			terms = append(terms, manual.Term{Page: "docs/nodes.md", Line: i + 1, Name: name, Choices: choices})
		}
		cells := strings.Split(strings.TrimPrefix(line, "| "), " | ")
		switch {
		case line == "## ports of every node":
			nodes, first = []string{"*"}, false
		case strings.HasPrefix(line, "### "):
			nodes, first = []string{strings.TrimPrefix(line, "### ")}, true
			add(nodes[0])
		case len(cells) < 4:
			for _, alias := range aliases(line) {
				nodes = append(nodes, alias)
				add(alias)
			}
		case cells[1] != "type":
			ports := append([]string{cells[0]}, aliases(cells[3])...)
			var choices []string
			if strings.Contains(cells[1], ", ") {
				choices = strings.Split(cells[1], ", ")
			}
			for _, node := range nodes {
				if first {
					add(node+" (first port)", ports...)
				}
				for _, port := range ports {
					add(node+" "+port, choices...)
				}
			}
			first = false
		}
	}
	return terms
}

func TestTheReleasedNodesStillExist(t *testing.T) {
	if *freeze {
		manual.FreezeTerms(t, "..", "nodes.txt", nodeTerms(manual.Read(t, "nodes.md")))
	}
	present := nodeTerms(string(treefile.Reference(noumiso.NewDefinitions().Library())))
	for _, err := range manual.Missing(manual.ReleasedTerms(t, "..", "nodes.txt"), present) {
		t.Error(err)
	}
}

func TestABreakOfTheReleasedNodesIsReported(t *testing.T) {
	const (
		count = "| count | number | -1 | How often. Also called tries. |\n"
		abort = "| abort | None, Self, Both | None | When. |\n"
		page  = "### Retry\nRetries. Also called Again.\n| Port | Type | Default | Meaning |\n|---|---|---|---|\n" + count + abort +
			"## Ports of every node\n| \\_while | condition |  | A guard. |\n"
	)
	for _, c := range []struct {
		edits []string
		want  string
	}{
		{[]string{"Retry", "Redo"}, `docs/nodes.md:1: "retry" is gone`},
		{[]string{" Also called Again.", ""}, `docs/nodes.md:2: "again" is gone`},
		{[]string{" Also called tries.", ""}, `docs/nodes.md:5: "retry tries" is gone`},
		{[]string{count + abort, abort + count}, `docs/nodes.md:5: "retry (first port)" has lost the choice "count"`},
		{[]string{abort, ""}, `docs/nodes.md:6: "retry abort" is gone`},
		{[]string{", Both", ""}, `docs/nodes.md:6: "retry abort" has lost the choice "both"`},
		{[]string{"while", "until"}, `docs/nodes.md:8: "* _while" is gone`},
		{[]string{"Retry", "Redo", "Again", "Again or Retry", "Both", "Both, Other"}, "<nil>"},
	} {
		err := errors.Join(manual.Missing(nodeTerms(page), nodeTerms(strings.NewReplacer(c.edits...).Replace(page)))...)
		if !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("the edits %q give %v", c.edits, err)
		}
	}
}
