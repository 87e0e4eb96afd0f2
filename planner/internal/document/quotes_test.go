package document

import (
	"strings"
	"testing"
)

func TestAnUnclosedQuoteIsMarkedWhereItOpens(t *testing.T) {
	const head = "version: 1\ntrees:\n  T:\n"
	far := strings.Repeat("    - Wait: 1\n", 49)
	for _, c := range []struct {
		text, want string
		format     Format
	}{
		{head + "    - If: \"!a\n" + far + "    - If: \"!b\"\n", "4:11", YAML},
		{head + "    - If: '!a\n" + far + "    # it's late\n    - If: '!b'\n", "4:11", YAML},
		{head + "    - {If: \"a, do: [B]}\n" + far + "    - Script: m = \"calm\"\n", "4:12", YAML},
		{head + "    - {If: \"!a, do: [B]}\n" + far + "    - Script: m = \"calm\"\n", "4:12", YAML},
		{head + "    - If: \"!a\n" + far, "4:11", YAML},
		{head + "    - If: \"a\n        && b\"\n" + far + "   - Wait: 1\n", "55:4", YAML}, // this quote is meant to span lines
		{"<root>\n<BehaviorTree>\n<If condition=\"a/>\n" + strings.Repeat("<A/>\n", 49) + "<If condition=\"b\"/></BehaviorTree></root>", "3:5", XML},
	} {
		var report Report
		if Read("f", []byte(c.text), c.format, &report); report.Err() == nil || !strings.HasPrefix(report.Err().Error(), "f:"+c.want+":") {
			t.Errorf("%.50q: want %s, got %v", c.text, c.want, report.Err())
		}
	}
}
