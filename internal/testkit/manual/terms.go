package manual

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Term is a name that a reference page lists outside its blocks: a node, a port, a command or a flag.
type Term struct {
	Page string
	Line int
	// Name includes its owner's, as in "If abort" or "path --algo".
	Name    string
	Choices []string
}

var frozenTerm = regexp.MustCompile(`(?m)^(\S+):(\d+) ([^=\n]+?)(?: = (.+))?$`)

// ReleasedTerms reads a file of terms from the fixture of the repository at root.
func ReleasedTerms(t *testing.T, root, file string) []Term {
	t.Helper()
	terms, err := parseTerms(Read(t, filepath.Join(root, fixture, file)))
	if err != nil {
		t.Fatalf("%s/%s: %v", fixture, file, err)
	}
	return terms
}

// FreezeTerms writes a file of terms to the fixture.
func FreezeTerms(t *testing.T, root, file string, terms []Term) {
	t.Helper()
	writeFixture(t, root, file, formatTerms(terms))
}

// Missing reports each released term or choice that the present ones lack, at its place in its page.
func Missing(released, present []Term) (mistakes []error) {
	choices := map[string][]string{}
	for _, term := range present {
		choices[term.Name] = term.Choices
	}
	for _, term := range released {
		offered, ok := choices[term.Name]
		if !ok {
			mistakes = append(mistakes, fmt.Errorf("%s:%d: %q is gone", term.Page, term.Line, term.Name))
			continue
		}
		for _, choice := range term.Choices {
			if !slices.Contains(offered, choice) {
				mistakes = append(mistakes, fmt.Errorf("%s:%d: %q has lost the choice %q", term.Page, term.Line, term.Name, choice))
			}
		}
	}
	return mistakes
}

func formatTerms(terms []Term) string {
	var text strings.Builder
	text.WriteString(countLine(len(terms)))
	for _, term := range terms {
		fmt.Fprintf(&text, "\n%s:%d %s", term.Page, term.Line, term.Name)
		if len(term.Choices) > 0 {
			text.WriteString(" = " + strings.Join(term.Choices, " "))
		}
	}
	return text.String() + "\n"
}

func parseTerms(text string) (terms []Term, err error) {
	for _, match := range frozenTerm.FindAllStringSubmatch(text, -1) {
		line, err := strconv.Atoi(match[2])
		if err != nil {
			return nil, err
		}
		terms = append(terms, Term{match[1], line, match[3], strings.Fields(match[4])})
	}
	return terms, checkCount(text, len(terms))
}
