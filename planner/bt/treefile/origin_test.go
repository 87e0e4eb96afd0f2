package treefile_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/planner/bt"
)

// corners returns what the first release made of corners.yaml.
func corners(t *testing.T) string {
	text, err := os.ReadFile("testdata/corners-v1.xml")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r", "")
}

// warningsOf starts a file, and returns what loading it has warned of.
func (g *game) warningsOf(name string) (warnings bt.Errors) {
	g.t.Helper()
	g.OnWarning = func(err error) { warnings = append(warnings, err.(*bt.Error)) } //nolint:errorlint // the type is promised
	g.start(name)
	return warnings
}

func TestXMLFromTheFirstConverterKeepsItsMeaning(t *testing.T) {
	source, err := os.ReadFile("testdata/corners.yaml")
	if err != nil {
		t.Fatal(err)
	}
	old := newGame(t, "old.xml", corners(t))
	for name, text := range map[string]string{
		"source.yaml":  string(source),
		"old.xml":      corners(t),
		"windows.xml":  strings.ReplaceAll(corners(t), "\n", "\r\n"),
		"renewed.xml":  old.convert("old.xml", "renewed.xml"),
		"renewed.yaml": old.convert("old.xml", "renewed.yaml"),
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, name, text)
			if warnings := g.warningsOf(name); warnings != nil {
				t.Error(warnings)
			}
			g.expect("chain escape float success")
		})
	}
}

func TestXMLOfDoubtfulOriginIsWarnedOf(t *testing.T) {
	keys := regexp.MustCompile(`(?s)  <Keys>.*</Keys>\n`)
	edited := corners(t) + "\n"
	for name, text := range map[string]string{"edited": edited, "without keys": keys.ReplaceAllString(corners(t), "")} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, "keys.xml", `<root BTCPP_format="4">`+keys.FindString(edited)+`<BehaviorTree ID="K"><Wait seconds="1"/></BehaviorTree></root>`, "a.xml", text)
			if !keys.MatchString(text) {
				g.start("keys.xml")
			}
			refused(t, g.warningsOf("a.xml"), "a.xml: … a chain of comparisons", "a.xml: … no escapes", "a.xml: … floats within")
			g.expect("wrong wrong wrong success")
		})
	}
	g := newGame(t, "a.xml", strings.Replace(edited, ` encoding="UTF-8"`, "", 1))
	if warnings := g.warningsOf("a.xml"); warnings != nil {
		t.Errorf("without its encoding: %v", warnings)
	}
}

func TestASortedFileWarnsOfItsMainTree(t *testing.T) {
	const trees = `"trees": {"A": "AlwaysFailure", "B": "AlwaysSuccess"}`
	refused(t, newGame(t, "a.json", `{`+trees+`, "version": 1}`).warningsOf("a.json"), `a.json:1:1: … "A" may not be the main tree`)
	for _, text := range []string{`{"version": 1, ` + trees + `}`, `{"main": "B", ` + trees + `, "version": 1}`} {
		if warnings := newGame(t, "a.json", text).warningsOf("a.json"); warnings != nil {
			t.Errorf("%s: %v", text, warnings)
		}
	}
}
