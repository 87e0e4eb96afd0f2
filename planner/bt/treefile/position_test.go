package treefile_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestAMistakeIsPlacedWhereItWasTyped(t *testing.T) {
	const head = "version: 1\ntrees:\n  A:\n    - "
	for name, text := range map[string]string{
		"block.yaml":   head + "Script: |\n        hp = 1\n\n          hp = 2 + oops\n",
		"blank.yaml":   head + "Script: |\n\n        hp = oops\n",
		"folded.yaml":  head + "If: >\n        hp > 1 &&\n        hp < oops\n",
		"plain.yaml":   head + "If: hp > 1 &&\n        hp < oops\n",
		"single.yaml":  head + "If: 'hp > 0 && ''é'' == ''b'' &&\n        oops'\n",
		"double.yaml":  head + `Script: "hp = 1\nhp = \"a\" == 'b' ? 1 : oops"`,
		"subtree.yaml": head + "B: 1\n  B:\n    params: [amount]\n    do:\n      Script: |\n        hp = amount\n        hp = oops\n",
		"a.json":       `{"version": 1, "trees": {"A": {"Script": "hp = 1\n\thp = \u0031 + oops"}}}`,
		"lines.xml":    xmlTree("<Script name='a' code=\"\n  hp = 1;\n  hp = hp &lt; 2 ? 1 : oops\" _post='hp = 1'/>"),
		"escaped.xml":  xmlTree(`<Script code="hp = 1&#10;hp = hp &lt; 2 && true ? 1 : oops"/>`),
	} {
		t.Run(name, func(t *testing.T) {
			before, _, _ := strings.Cut(text, "oops")
			line, column := 1+strings.Count(before, "\n"), utf8.RuneCountInString("\n"+before[strings.LastIndex(before, "\n")+1:])
			g := newGame(t, name, strings.ReplaceAll(text, "\n", "\r\n"))
			refused(t, g.Check(g.files, name), fmt.Sprintf(`%s:%d:%d: … "oops"`, name, line, column))
		})
	}
}
