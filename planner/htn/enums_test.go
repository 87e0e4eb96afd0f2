package htn_test

import (
	"fmt"
	"testing"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn"
)

func TestEveryEnumPrintsAsWords(t *testing.T) {
	for want, values := range map[string][]fmt.Stringer{
		"[bool event own world]":                {blackboard.TypeBool, blackboard.TypeEvent, blackboard.Own, blackboard.World},
		"[idle failure None Both Linear Step]":  {bt.Idle, bt.Failure, bt.None, bt.Both, bt.Linear, bt.Step},
		"[task subtree text script]":            {bt.RoleTask, bt.RoleSubtree, bt.PortText, bt.PortScript},
		"[idle too large waiting running done]": {htn.Idle, htn.TooLarge, htn.Waiting, htn.Running, htn.Done},
	} {
		if got := fmt.Sprint(values); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	for _, unknown := range []fmt.Stringer{
		blackboard.Type(99), blackboard.Scope(99), bt.Status(99), bt.Abort(99), bt.Curve(99), bt.Role(99), bt.PortType(99), htn.Outcome(99), htn.Progress(99),
	} {
		if unknown.String() == "" {
			t.Errorf("an unknown %T prints as nothing", unknown)
		}
	}
}
