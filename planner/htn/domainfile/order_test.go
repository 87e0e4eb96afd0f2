package domainfile_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
)

// In this domain, each of the three orders differs from the alphabet's.
const (
	errand = `version: 1
domains:
  errand:
    main: Go
    types: {town: [Nara, Kyoto]}
    tasks:
      Go: {methods: %[1]swalk: {choose: %[1]sz: town, a: town%[2]s, if: z != a, do: "Walk(z, a, 3)"}, rest: []%[2]s}
      Walk: {params: %[1]sfrom: town, to: town, hours: float%[2]s, seconds: hours}
`
	walk = "Walk(Nara, Kyoto, 3)"
)

// resaved returns a file as Go's encoders save it, which is with sorted keys.
func resaved(t *testing.T, text string) map[string]string {
	var file map[string]any
	if err := yaml.Unmarshal([]byte(text), &file); err != nil {
		t.Fatal(err)
	}
	asJSON, _ := json.Marshal(file)
	asYAML, _ := yaml.Marshal(file)
	return map[string]string{"sorted.json": string(asJSON), "sorted.yaml": string(asYAML)}
}

func TestListsKeepTheirOrderWhenKeysAreSorted(t *testing.T) {
	files := resaved(t, fmt.Sprintf(errand, "[", "]"))
	files["lists.yaml"], files["mappings.yaml"] = fmt.Sprintf(errand, "[", "]"), fmt.Sprintf(errand, "{", "}")
	for name, text := range files {
		g := newGame()
		g.trees.OnWarning = func(err error) { t.Error(err) }
		d, err := g.load(name, text)
		if err != nil {
			t.Fatal(err)
		}
		wantPlan(t, d, walk, 3)
	}
}

func TestASortedFileOpensAndWarnsOfEachLostOrder(t *testing.T) {
	text := strings.NewReplacer("    main: Go\n", "", "hours: float", "weeks: float", "hours", "weeks").Replace(fmt.Sprintf(errand, "{", "}"))
	for name, text := range resaved(t, text+"  other: {tasks: {Idle: {seconds: 1}}}\n") {
		var warnings strings.Builder
		g := newGame()
		g.trees.OnWarning = func(err error) { fmt.Fprintln(&warnings, err) }
		if _, err := g.load(name, text); err != nil {
			t.Fatal(err)
		}
		for _, want := range []string{`"methods" may have lost`, `"choose" may have lost`, `"params" may have lost`, `"Go" may not be the task`, `"errand" may not be its first`} {
			if !strings.Contains(warnings.String(), want) {
				t.Errorf("%s lacks %s in\n%s", name, want, &warnings)
			}
		}
	}
}

func TestMistakesInAnOrderedList(t *testing.T) {
	for methods, want := range map[string]string{
		"[a: [], a: []]":  `"a" is given twice`,
		"[{a: , do: []}]": "indent what belongs to it",
		"[a]":             `each item of "methods" is one "name: value"`,
	} {
		_, err := newGame().load("a.yaml", "version: 1\ndomains: {d: {tasks: {Go: {methods: "+methods+"}}}}")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", methods, err)
		}
	}
}
