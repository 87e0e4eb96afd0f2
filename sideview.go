package noumiso

import (
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// SideView describes a body that runs, jumps and climbs, for [Definitions.SideView].
type SideView = nav.SideView

// PatrolLedge walks a side-view agent to and fro, turning at each ledge and wall after a pause of some seconds.
// It runs until it is aborted.
func PatrolLedge(pause float64) bt.Node { return bt.Builtin("PatrolLedge").WithNumber("pause", pause) }
