// Package docs_test holds the manual to the code.
package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/manual"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func pages() []string { return append(must(filepath.Glob("*.md")), "../README.md") }

func TestEverySnippetCompiles(t *testing.T) {
	t.Parallel()
	m := manual.Present(t, "..")
	manual.Hold(t, m.Snippets(), manual.NewCompiler(t, m.Givens).Check)
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	link, heading, punctuation := regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`), regexp.MustCompile(`(?m)^#+ (.*)`), regexp.MustCompile(`[^\w -]`)
	for _, page := range pages() {
		prose := regexp.MustCompile("(?s)```.*?```").ReplaceAllString(manual.Read(t, page), "")
		prose = regexp.MustCompile("`[^`]*`").ReplaceAllString(prose, "")
		for _, m := range link.FindAllStringSubmatch(prose, -1) {
			target := page
			if m[1] != "" {
				target = filepath.Join(filepath.Dir(page), m[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if m[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(manual.Read(t, target), -1), func(h []string) bool {
				return strings.ReplaceAll(strings.ToLower(punctuation.ReplaceAllString(h[1], "")), " ", "-") == m[2]
			}) {
				t.Errorf("%s: %s has no heading %q", page, target, m[2])
			}
		}
		if page != "../README.md" && !strings.Contains(manual.Read(t, "../README.md"), "docs/"+page) {
			t.Errorf("the README does not lead to %s", page)
		}
	}
}
