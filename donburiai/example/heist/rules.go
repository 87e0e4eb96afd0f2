package heist

import (
	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/donburiai"
)

const (
	throwButton = iota
	doorButton
)

// The buttons of the player's gamepad, which is its Intent.
const (
	Throw   = 1 << throwButton
	UseDoor = 1 << doorButton
)

// RippleTime is how many seconds a ripple lasts.
const RippleTime = 0.6

// Distances, in pixels.
const (
	armReach   = 16
	doorReach  = 40
	throwReach = 160
	stoneNoise = 130
	shoutNoise = 110
)

// keyboard is a tree too, so the player's cursor runs either it or the autopilot.
var keyboard = must(defs.Input("Keyboard", func(a *noumiso.Actor) noumiso.Intent {
	player, _ := donburiai.Entry(a)
	return Thief.Get(player).Keys
}))

// Control says which keys are held.
func (g *Game) Control(move gmath.Vec, pressed uint64) {
	Thief.Get(g.Player).Keys = noumiso.Intent{Move: noumiso.Vec(move), Buttons: pressed}
}

// Autopilot reports whether the AI has the player's gamepad.
func (g *Game) Autopilot() bool { return donburiai.TreeCursor.Get(g.Player).Tree() == autopilot }

// ToggleAutopilot hands the player's gamepad to the AI, or takes it back.
func (g *Game) ToggleAutopilot() {
	if cursor := donburiai.TreeCursor.Get(g.Player); g.Autopilot() {
		cursor.Run(keyboard)
	} else if cursor.Tree() == keyboard {
		cursor.Run(autopilot)
	}
}

// obeyButtons does not know whether a person or a tree pressed them.
func (g *Game) obeyButtons(*ecs.ECS) {
	if g.IsPaused() {
		return // the buttons stay as they were
	}
	pad := donburiai.Intent.Get(g.Player)
	if pad.Buttons&Throw != 0 {
		g.throw()
	}
	if pad.Buttons&UseDoor != 0 {
		g.useDoor()
	}
}

// throw sends a stone the way that the player faces, until it drops or hits a wall.
func (g *Game) throw() {
	const stride = 4
	at, step := g.Plugin.Position(g.Player), gmath.RadToVec(g.Plugin.Facing(g.Player)).Mulf(stride)
	for flown := 0; flown < throwReach && g.passable(at.Add(step)); flown += stride {
		at = at.Add(step)
	}
	g.makeNoise(at, stoneNoise, nil)
}

func (g *Game) steal(*ecs.ECS) {
	switch t, at := Thief.Get(g.Player), g.Plugin.Position(g.Player); {
	case at.DistanceTo(g.Loot) < armReach:
		t.HasLoot = true
	case at.DistanceTo(g.Exit) < armReach && t.HasLoot:
		finish(g.Player, Escaped)
	}
}

// finish takes the player out of play, and leaves the world running.
func finish(player *donburi.Entry, outcome Outcome) {
	if t := Thief.Get(player); t.Outcome == Playing {
		t.Outcome = outcome
		donburiai.TreeCursor.Get(player).Run(nil)
		donburiai.Agent.Get(player).Team = guardTeam // guards look only for other teams
	}
}

// raiseAlarm has a guard shout on seeing the player, which brings the others.
func (g *Game) raiseAlarm(_ donburi.World, e donburiai.SenseEvent) {
	if e.Other == g.Player {
		Thief.Get(g.Player).Spotted++
		g.makeNoise(g.Plugin.Position(e.Entry), shoutNoise, e.Entry)
	}
}

func (g *Game) makeNoise(at gmath.Vec, radius float64, source *donburi.Entry) {
	g.Plugin.MakeNoise(at, radius, source)
	Ripple.SetValue(g.World.Entry(g.World.Create(Ripple)), RippleData{at, radius, g.Plugin.AI().Now()})
}

func (g *Game) fadeRipples(*ecs.ECS) {
	var faded []*donburi.Entry // removing during a query would skip entities
	for entry := range Ripple.Iter(g.World) {
		if g.Plugin.AI().Now()-Ripple.Get(entry).Made > RippleTime {
			faded = append(faded, entry)
		}
	}
	for _, entry := range faded {
		entry.Remove()
	}
}
