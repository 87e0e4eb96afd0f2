package strategy_test

import (
	"fmt"
	"testing"

	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/battle"
	"github.com/noumiso/noumiso/planner/strategy/economy"
	"github.com/noumiso/noumiso/planner/strategy/scouting"
	"github.com/noumiso/noumiso/planner/strategy/sites"
	"github.com/noumiso/noumiso/planner/strategy/waves"
)

// The last value of each type shows that its list of names is in step with its constants.
func TestEnumsHaveNames(t *testing.T) {
	for want, value := range map[string]fmt.Stringer{
		"train": strategy.Train, "custom": strategy.FirstCustom, "escape": battle.Escape, "retreat": battle.Retreat, "march": battle.March,
		"Melee|Fast|0x10000": battle.Melee | battle.Fast | battle.FirstCustomTrait, "army": economy.Army, "refused": economy.Refused,
		"informed": scouting.Informed, "search first": scouting.SearchFirst, "no site": sites.NoSite, "invalid": sites.Status(255),
		"raider": waves.Raider, "uncontrolled": waves.Uncontrolled,
	} {
		if got := value.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
