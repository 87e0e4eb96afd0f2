package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/cmd/cli"
)

// many joins n copies of a text, in which # is the copy's number and + the next.
func many(n int, text string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.NewReplacer("#", fmt.Sprint(i), "+", fmt.Sprint(i+1)).Replace(text)
	}
	return strings.Join(parts, ", ")
}

// Each file has its mistake on line 4.
func TestCheckNamesTheLineOfWhatCouldOnlyFail(t *testing.T) {
	const keys, grid, near = "version: 1\nkeys: {spot: vec, foe: entity, n: float}\n", "{Grid: self, radius: 2, spacing: 1}, ", "{Near: {reach: 5}}"
	tree := func(node string) string { return keys + "trees:\n  T: " + node + "\n" }
	query := func(key, steps string) string { return tree("{Query: " + key + ", do: [" + steps + "]}") }
	domain := func(parts string) string { return keys + "domains:\n  d: {" + parts + "}\n" }
	campaign := func(first string) string {
		return "version: 1\nwaves:\n  a: {units: {orc: 1}, from: gate, " + first + "}\n  b: {units: {orc: 1}, from: gate, follows: a, if: alarm}\n"
	}
	for _, c := range []struct{ text, want string }{
		{query("spot", grid+many(63, near)), ""},
		{query("spot", grid+many(64, near)), "over 64 steps"},
		{query("spot", grid+"{SubTree: S}, {From: foe, do: [S]}") + "  S: [" + many(32, near) + "]", "over 64 steps"},
		{query("spot", grid+"{Selector: [{Steps: ["+many(64, near)+"]}, "+near+"]}"), ""},
		{query("spot", grid+"{If: n > 0, do: ["+many(64, near)+"]}"), ""},
		{query("spot", near), "generates no items"},
		{query("spot", "{Slot: items}, "+near), ""},
		{query("foe", grid+near), "only points"},
		{query("foe", grid+"{Entities: 5}"), ""},
		{query("spot", "{Grid: self, radius: 64, spacing: 1, height: n}"), "over 16384 points"},
		{query("spot", "{Grid: self, radius: 64, spacing: n}, {Grid: self, radius: n, spacing: 0.001}"), ""},
		{query("spot", "{Line: [16384, 0], from: [0, 0], spacing: 1}"), "over 16384 points"},
		{query("spot", "{Line: [16383, 0], from: [0, 0], spacing: 1}, {Line: [99999, 0], spacing: 1}"), ""},
		{tree("[" + many(17, "A") + "]\n  A: [" + many(64, "B") + "]\n  B: [" + many(64, "AlwaysSuccess") + "]"), "65536 nodes"},
		{tree("{If: " + strings.Repeat("n+", 4100) + "n > 0}"), "8192"},
		{tree("{StateMachine: [" + strings.ReplaceAll(many(8, "{State: s#, do: ["), "[, ", "[") + "{Wait: 1}" + strings.Repeat("]}", 9)), "at most 7 deep"},
		{"version: 1\ntrees: {T: {Wait: 1}}\nkeys:\n  {" + many(4097, "k#: int") + "}", "4096"},
		{domain("limits: {size: 4}, tasks: {T: {do: [A, A, A]}, A: {seconds: 1}}"), ""},
		{domain("limits: {size: 4}, tasks: {T: {do: [A, A, A, A]}, A: {seconds: 1}}"), "at least 5 tasks"},
		{domain("limits: {depth: 3}, tasks: {" + many(3, "T#: {do: [T+]}") + ", T3: {seconds: 1}}"), ""},
		{domain("limits: {depth: 3}, tasks: {" + many(4, "T#: {do: [T+]}") + ", T4: {seconds: 1}}"), "at least 4 deep"},
		{domain("tasks: {T: {do: [A, T]}, A: {seconds: 1}}"), "can never be planned"},
		{domain("tasks: {T: {methods: {again: {do: [A, T]}, last: {do: [A]}}}, A: {seconds: 1}}"), ""},
		{domain("types: {t: [" + many(500, "o#") + "]}, facts: ['f(t, t, t)'], tasks: {A: {seconds: 1}}"), "67108864 cases"},
		{domain("types: {t: [" + many(200, "o#") + "]}, fixed: [f(t)], tasks: {A: {if: 'all(x: t, all(y: t, all(z: t, f(z))))'}}"), "4194304 terms"},
		{campaign("every: 5, times: 2"), ""},
		{campaign("every: 5"), "can never start"},
		{"version: 1\nstart: hall\nbuildings: {hall: {size: 3}}\nunits: {orc: {from: hall}}", ""},
		{"version: 1\nstart: hall\nbuildings: {hall: {size: 3}}\nunits: {orc: {health: 5}}", "nothing can make it"},
	} {
		inFolder(t, "a.yaml", c.text)
		status, _, log := call("check", "a.yaml")
		if c.want == "" && status != cli.Succeeded || c.want != "" && !regexp.MustCompile(`^a.yaml:4:\d+: .*`+c.want).MatchString(log) {
			t.Errorf("%.200s\ngives %.300q, want %q", c.text, log, c.want)
		}
	}
}

func TestWhatToolsWriteIsReadAsItWasMeant(t *testing.T) {
	inFolder(t, "sorted.json", `{"domains": {"d": {"tasks": {"Chop": {"seconds": 1}, "Work": {"do": ["Chop"]}}}}, "version": 1}`,
		"a.yaml", "version: 1\nkeys: {n: {type: int, default: 2.0}}\ntrees: {A: {SubTree: B, go: True}, B: {If: go && n == 2}}")
	if _, _, log := call("check", "sorted.json"); !strings.Contains(log, `"Chop", is a part of "Work"`) {
		t.Errorf("a sorted domain gives %q", log)
	}
	if got := must(t, "trace", "a.yaml", "--ticks", "1"); !strings.Contains(got, "success") {
		t.Errorf("the tree gives %q", got)
	}
}
