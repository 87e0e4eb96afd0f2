package inspect

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
)

const claimTree = `keys:
  spot: vec
  post: {type: vec, default: "10.5, 6.5"}
  threat: {type: vec, default: "30, 6"}
trees:
  main:
    Sequence:
      - Wait: 0.5
      - Query: {result: spot, claim: 1.5}
        do:
          - Grid: {radius: 3, spacing: 1, around: post}
          - Near: {to: post, reach: 8}
          - Near: {to: threat, reach: 80, name: bold}
      - Wait: 99
`

func TestAQuerySaysWhichItIsAndWhatIsClaimed(t *testing.T) {
	g := playTree(t, noumiso.NewDefinitions(), claimTree, Options{})
	g.Post("select", fields{"Serial": 2})
	g.ai.Steps(45)
	for _, serial := range []int{2, 1} { // the second asked before it was chosen
		var q queryState
		g.Post("select", fields{"Serial": serial})
		g.Post("query", nil, &q)
		titles := make([]string, len(q.Steps))
		for _, s := range q.Steps {
			titles[s.Written] = s.Title
		}
		got := fmt.Sprintf("%s at %s:%d, %.1f s: %q %q", q.Title, q.At.File, q.At.Line, q.Asked, titles[1:], q.ContextNames)
		if got != `Query spot, claim: 1.5 at main.yaml:10, 0.5 s: ["Near post, reach: 8" "bold"] ["self" "post" "post" "threat"]` {
			t.Errorf("agent %d: %s", serial, got)
		}
		chosen := q.Points[slices.IndexFunc(q.Points, func(p queryPoint) bool { return p.Chosen })]
		if claim := g.state(nil).Agent.fact("Claim"); claim != fmt.Sprintf("(%.1f, %.1f), with radius 1.5", chosen.At[0], chosen.At[1]) {
			t.Errorf("agent %d has chosen %v, and claims %q", serial, chosen.At, claim)
		}
		if barred := slices.ContainsFunc(q.Points, func(p queryPoint) bool { return p.Claimed }); barred != (serial == 2) {
			t.Errorf("agent %d has met a friend's claim: %v", serial, barred)
		}
	}
}

func TestTheMapDrawsTheQueryThatThePageLists(t *testing.T) {
	g := playTree(t, noumiso.NewDefinitions(), strings.Replace(claimTree, "Wait: 99", "Script: post = post + vec(1, 0)", 1), Options{})
	picture := func(listed bool) string {
		_, shapes := g.Try("shapes", fields{"View": g.ai.Grid().Bounds(), "Layers": "queries", "Listed": listed})
		return string(shapes)
	}
	g.ai.Steps(45)
	g.Post("query", nil)
	before := picture(true)
	if g.ai.Steps(45); picture(true) != before || picture(false) == before {
		t.Error("the map has gone on without the list, or the agent has asked nothing new")
	}
}
