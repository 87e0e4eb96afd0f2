package caves

import (
	"math"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// Jump is the button that is held to jump.
const Jump = 1

// The numbers that the physics runs on are also what noumiso is told.
var (
	heroMoves = noumiso.SideView{
		Width: 16, Height: 22, Speed: 170, Acceleration: 1600, ClimbSpeed: 100,
		Gravity: 1200, JumpSpeed: 460, JumpCut: 0.5, MaxFallSpeed: 600, JumpButton: Jump,
	}
	goblinMoves = noumiso.SideView{
		Width: 18, Height: 18, Speed: 110, Acceleration: 1200, ClimbSpeed: 60,
		Gravity: 1200, JumpSpeed: 390, MaxFallSpeed: 600, JumpButton: Jump,
	}
)

var (
	defs = noumiso.NewDefinitions()

	coins = noumiso.Points(defs, "coins").SharedBy(blackboard.World)
	prey  = noumiso.Key[noumiso.Entity](defs, "prey")

	autopilot = must(defs.Tree("autopilot", bt.Selector(noumiso.MoveToNearest(coins, 0), bt.Wait(0.2))))

	player = noumiso.Kind{
		Agent: noumiso.Agent{Movement: defs.SideView("hero", heroMoves), GameMoves: true},
		With:  components.TreeParts,
	}
	goblin = noumiso.Kind{
		Agent:   noumiso.Agent{Team: 1, Movement: defs.SideView("goblin", goblinMoves), GameMoves: true},
		Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 8 * TileSize, Cone: math.Pi}, Seen: prey},
		Tree: must(defs.Tree("goblin", bt.Selector(
			bt.If("prey").Aborts(bt.LowerPriority).Then(noumiso.MoveTo(prey, TileSize/2), bt.Wait(1.5)),
			noumiso.PatrolLedge(0.6).WithNumber("pace", 0.5),
		))),
	}
)

func must(tree *bt.Tree, err error) *bt.Tree {
	if err != nil {
		panic(err)
	}
	return tree
}
