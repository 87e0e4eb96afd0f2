package heist

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// keyholder is the guards' class. The shut door stays in their paths.
const keyholder = nav.FirstCustomClass

const (
	unlockAction = "unlock"
	unlockTime   = 0.8 // seconds
)

// opensDoors runs beside a guard's behaviour, whatever has brought it to the door.
var opensDoors = noumiso.OnLink(unlockAction,
	bt.Wait(unlockTime),
	donburiai.Task(defs, "OpenDoor", func(guard *donburi.Entry, _ *noumiso.Actor) bt.Status {
		Door.Get(Door.MustFirst(guard.World)).Open = true
		return bt.Success
	}),
)

// hangDoor adds the vault's door, and a link through it. That costs more than the floor, so it is taken only while the door is shut.
func (g *Game) hangDoor() (err error) {
	g.Door = g.World.Entry(g.World.Create(Door))
	door, grid := Door.Get(g.Door), g.mirror.Grid()
	door.At = g.find(shutDoor)
	at := grid.TileAt(noumiso.Vec(door.At))
	door.Link, err = grid.AddLink(nav.Link{
		From: nav.Tile{X: at.X, Y: at.Y - 1}, To: nav.Tile{X: at.X, Y: at.Y + 1}, Cost: 3, Walked: true, Classes: nav.Only(keyholder),
		Shut: true, Openers: nav.Only(keyholder), OpenCost: 3, Action: unlockAction,
	})
	return err
}

// useDoor is the player opening or shutting it.
func (g *Game) useDoor() {
	door := Door.Get(g.Door)
	if g.Plugin.Position(g.Player).DistanceTo(door.At) > doorReach {
		return
	}
	p, _ := g.mirror.TileAt(door.At)
	for agent := range donburiai.Agent.Iter(g.World) {
		if under, _ := g.mirror.TileAt(g.Plugin.Position(agent)); under == p {
			return // somebody is in the doorway
		}
	}
	door.Open = !door.Open
}

// swingDoor edits the tile grid and the link, whoever has used the door. Sight, paths and steering all follow from those.
func (g *Game) swingDoor(*ecs.ECS) {
	door, mark := Door.Get(g.Door), shutDoor
	if door.Open {
		mark = openDoor
	}
	p, _ := g.mirror.TileAt(door.At)
	if t, _ := g.tiles.At(p.X, p.Y); t.Value() != mark {
		g.tiles.WriteAt(p.X, p.Y, mark)
		g.mirror.Mark(p)
		g.mirror.Grid().SetLinkShut(door.Link, !door.Open)
	}
}
