package manual

import (
	"reflect"
	"strings"
	"testing"
)

func TestAFixtureRefusesToLoseABlock(t *testing.T) {
	blocks := []Block{{"docs/a.md", 3, "go", "f()\n\ng()\n"}, {"docs/b.md", 7, "yaml", "- Wait: 1\n"}}
	text := formatBlocks(blocks)
	if m, err := parseBlocks(text); err != nil || !reflect.DeepEqual(m.Blocks, blocks) {
		t.Fatalf("read back %v, %v", m.Blocks, err)
	}
	for damage, damaged := range map[string]string{
		"no place":              strings.Replace(text, " docs/a.md:3", "", 1),
		"no closing fence":      strings.Replace(text, "g()\n```", "g()", 1),
		"an unchecked language": strings.Replace(text, "yaml", "yml", 1),
		"no blocks":             formatBlocks(nil),
	} {
		if _, err := parseBlocks(damaged); err == nil {
			t.Errorf("a fixture with %s passes", damage)
		}
	}
}

func TestAFixtureRefusesToLoseATerm(t *testing.T) {
	terms := []Term{{"docs/a.md", 3, "if", []string{}}, {"docs/a.md", 7, "if abort", []string{"none", "both"}}}
	text := formatTerms(terms)
	if got, err := parseTerms(text); err != nil || !reflect.DeepEqual(got, terms) {
		t.Fatalf("read back %v, %v", got, err)
	}
	if _, err := parseTerms(strings.Replace(text, ":7", "", 1)); err == nil {
		t.Error("a term with no line passes")
	}
}
