package components_test

import (
	"testing"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

const all = components.HasSquad<<1 - 1

func TestOnlyKeepsWhatItCan(t *testing.T) {
	full := components.Set{}.Only(all)
	for parts := range all + 1 {
		some := full.Only(parts)
		if some.Parts() != parts {
			t.Fatalf("Only(%b) has the parts %b", parts, some.Parts())
		}
		if again := some.Only(all); again.Only(parts) != some || (again == full) != (parts == all) {
			t.Fatalf("filling in %b must keep those and make the rest anew", parts)
		}
	}
}

func TestAKindBringsWhatItNeeds(t *testing.T) {
	for want, kind := range map[components.Parts]components.Kind{
		components.HasAgent:                             {Agent: components.Agent{Team: 3}},
		components.HasAgent | components.HasIntent:      {With: components.HasIntent},
		components.HasAgent | components.HasSmartObject: {Object: components.SmartObject{Type: 1}},
		components.TreeParts | components.HasAgent:      {Tree: new(bt.Tree)},
		components.HasAgent | components.HasSensors | components.HasBlackboard: {
			Sensors: components.Sensors{Hearing: sensors.Hearing{Range: 1}},
		},
	} {
		if kind.Parts() != want {
			t.Fatalf("%+v has the parts %b, want %b", kind, kind.Parts(), want)
		}
		set := components.Set{}.Only(all)
		if kind.Fill(set); *set.Agent != kind.Agent || *set.Sensors != kind.Sensors || set.TreeCursor.Tree() != kind.Tree {
			t.Errorf("%+v did not fill in its values", kind)
		}
	}
}

func TestZeroValuesAreIdle(t *testing.T) {
	s := components.Set{}.Only(all)
	_, answered := s.QueryBuffer.Best()
	if answered || s.QueryBuffer.Busy() || s.TreeCursor.Status() != bt.Idle || s.Route.Progress() != nav.Idle ||
		s.Route.AppendAhead(nil, nil) != nil || s.Sensors.Records() != nil {
		t.Error("a zero component reports progress")
	}
}

func TestOwnersCopyWhatIsShared(t *testing.T) {
	var owners components.Owners
	var none components.Set
	shared := none.Only(all)
	shared.Intent.Buttons = 5
	if owners.Swap(none, shared) != shared || owners.Swap(shared, shared) != shared {
		t.Fatal("the first owner did not keep its components")
	}
	second := owners.Swap(none, shared)
	if second.Intent == shared.Intent || second.Blackboard == shared.Blackboard || second.Sensors == shared.Sensors ||
		second.TreeCursor == shared.TreeCursor || second.Route == shared.Route || second.QueryBuffer == shared.QueryBuffer {
		t.Error("two entities share a component")
	}
	if second.Parts() != all || second.Intent.Buttons != 5 {
		t.Error("the copies lost something")
	}
	if owners.Swap(shared, none); owners.Swap(none, shared) != shared {
		t.Error("components that were given up were still copied")
	}
}
