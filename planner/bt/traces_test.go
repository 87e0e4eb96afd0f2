package bt_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/planner/bt"
)

func describeRecorded(fields map[string]any) bt.Node {
	n := bt.Use(fields["type"].(string))
	for name, value := range fields {
		switch name {
		case "type":
		case "children":
			var children []bt.Node
			for _, child := range value.([]any) {
				children = append(children, describeRecorded(child.(map[string]any)))
			}
			n = n.Then(children...)
		default:
			n = n.With(name, fmt.Sprint(value))
		}
	}
	return n
}

func TestTracesRecordedFromBehaviorTreeCPP(t *testing.T) {
	data, err := os.ReadFile("../../../shared/data/bt-traces.jsonl")
	if err != nil {
		t.Skip("the recorded traces are not beside this checkout:", err)
	}
	count := 0
	for line := range strings.Lines(string(data)) {
		var trace struct {
			ID    int
			Tree  map[string]any
			Ticks []struct {
				Events []string
				Status string
			}
		}
		if err := json.Unmarshal([]byte(line), &trace); err != nil {
			t.Fatal(err)
		}
		count++
		t.Run(fmt.Sprint(trace.ID), func(t *testing.T) {
			var want []string
			for _, tick := range trace.Ticks {
				want = append(want, strings.Join(append(tick.Events, "=", tick.Status), " "))
			}
			w := newWorld(t)
			w.expect(w.start(describeRecorded(trace.Tree)), want...)
		})
	}
	if count != 240 {
		t.Errorf("replayed %d traces, want 240", count)
	}
}
