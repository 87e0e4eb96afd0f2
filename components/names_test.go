package components_test

import (
	"fmt"
	"testing"

	"github.com/noumiso/noumiso/components"
)

func TestEnumsPrintAsWords(t *testing.T) {
	got := fmt.Sprint(components.Detail(0), components.Full, components.Reduced+1, components.Parts(0), components.HasAgent|components.TreeParts|components.HasSquad)
	if want := "by distance full reduced+1 none Agent|Intent|Blackboard|TreeCursor|Route|QueryBuffer|Squad"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
