package nav_test

import (
	"fmt"
	"testing"

	"github.com/noumiso/noumiso/nav"
)

func TestEnumsPrintAsWords(t *testing.T) {
	for value, want := range map[fmt.Stringer]string{
		nav.Flying: "flying", nav.FirstCustomClass: "class 3",
		nav.Only(): "none", nav.AllClasses: "all", nav.Only(nav.Walking, 7): "walking|class 7",
		nav.JumpPoint: "jump point", nav.Method(255): "invalid",
		nav.Hold: "hold", nav.Fight(255): "invalid",
		nav.NoDiagonals: "no diagonals", nav.Diagonals(255): "invalid",
		nav.Platform: "platform", nav.Ladder | nav.Platform: "ladder|platform", nav.Footing(255): "invalid",
		nav.ByField: "field", nav.Way(255): "invalid",
		nav.BackAndForth: "back_and_forth", nav.Repeat(255): "invalid",
		nav.Waiting: "waiting", nav.Progress(255): "invalid",
		nav.Passing: "passing", nav.Stage(255): "invalid",
	} {
		if got := value.String(); got != want {
			t.Errorf("%T %d prints as %q, want %q", value, value, got, want)
		}
	}
}
