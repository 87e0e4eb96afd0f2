package donburiai_test

import (
	"math"
	"testing"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

type bodyData struct {
	x, y     int
	velocity gmath.Vec
	heading  gmath.Rad
}

var body = donburi.NewComponentType[bodyData]()

func wholePixels() donburiai.Option {
	return donburiai.Position(body,
		func(b *bodyData) gmath.Vec { return vec(float64(b.x), float64(b.y)) },
		func(b *bodyData, at gmath.Vec) { b.x, b.y = int(math.Round(at.X)), int(math.Round(at.Y)) })
}

func TestAnAccessorMayRound(t *testing.T) {
	l := newLevel(t, noumiso.NewDefinitions(), wholePixels())
	entry := l.walker(vec(50, 50))
	donburiai.Agent.Get(entry).Speed = 12 // a fifth of a pixel a frame
	l.run(60)
	if b := body.Get(entry); b.x != 62 || b.y != 50 || entry.HasComponent(transform.Transform) {
		t.Errorf("the body is %+v in %v", *b, entry)
	}
}

func TestTheGameMayMoveAnAgentItself(t *testing.T) {
	l := newLevel(t, noumiso.NewDefinitions())
	entry := l.walker(vec(50, 50))
	donburiai.Agent.Get(entry).GameMoves = true
	l.run(10)
	near(t, "the position with no physics", positionOf(entry), vec(50, 50))
	l.ecs.AddSystem(func(*ecs.ECS) { // wading at half the speed asked for
		step := gmath.Vec(donburiai.Intent.Get(entry).Velocity).Mulf(0.5 / 60)
		transform.SetWorldPosition(entry, dmath.Vec2(positionOf(entry).Add(step)))
	})
	l.run(60)
	near(t, "the position", positionOf(entry), vec(82, 50))
	near(t, "the measured velocity", l.Velocity(entry), vec(32, 0))
}

func TestVelocityFromAComponent(t *testing.T) {
	l := newLevel(t, noumiso.NewDefinitions(), donburiai.Velocity(body, func(b *bodyData) gmath.Vec { return b.velocity }))
	entry := l.Spawn(noumiso.Kind{}, vec(50, 50), body)
	body.Get(entry).velocity = vec(0, 9)
	l.run(2)
	near(t, "the velocity", l.Velocity(entry), vec(0, 9))
}

func TestATeleportIsNoticed(t *testing.T) {
	l := newLevel(t, noumiso.NewDefinitions())
	for y := range 30 {
		l.AI().Grid().SetWall(nav.Tile{X: 20, Y: y}, true)
	}
	entry, goal := l.Spawn(noumiso.Kind{With: components.HasRoute}, vec(100, 100)), vec(500, 100)
	player := l.Spawn(noumiso.Kind{}, vec(30, 600))
	donburiai.Route.Get(entry).Go(nav.Order{Goal: noumiso.Vec(goal)})
	l.run(10)
	transform.SetWorldPosition(entry, dmath.Vec2{X: 450, Y: 100})
	transform.SetWorldPosition(player, dmath.Vec2{X: 600, Y: 600})
	l.run(1)
	near(t, "the velocity of one who has jumped", l.Velocity(player), vec(0, 0))
	l.run(50) // too few to go back to the end of the wall
	if got := donburiai.Route.Get(entry).Progress(); got != nav.Arrived {
		t.Errorf("the route is %v at %v", got, positionOf(entry))
	}
}

func TestAMoveByTheGameDuringAFrameWins(t *testing.T) {
	e := ecs.NewECS(donburi.NewWorld())
	l := level{e, donburiai.New(e.World, newAI(t, noumiso.NewDefinitions()))}
	entry := l.walker(vec(50, 50))
	for s := range systems.Schedule() {
		if e.AddSystem(l.System(s)); s == systems.Trees {
			e.AddSystem(func(*ecs.ECS) {
				if l.AI().Frame() == 1 {
					transform.Transform.Set(entry, &transform.TransformData{LocalPosition: dmath.Vec2{X: 300, Y: 300}})
				}
			})
		}
	}
	l.run(61)
	near(t, "the position", positionOf(entry), vec(364, 300))
}

func TestAChildWalksOnItsParent(t *testing.T) {
	l := newLevel(t, noumiso.NewDefinitions())
	raft := l.ecs.World.Entry(l.ecs.World.Create(transform.Transform))
	transform.SetWorldPosition(raft, dmath.Vec2{X: 200, Y: 100})
	entry := l.walker(vec(10, 20))
	transform.AppendChild(raft, entry, false)
	l.run(30)
	transform.SetWorldPosition(raft, dmath.Vec2{X: 200, Y: 110})
	l.run(30)
	near(t, "the world position", positionOf(entry), vec(274, 130))
	near(t, "the position in the table", gmath.Vec(l.AI().Agents().Position(l.Entity(entry))), vec(274, 130))

	raft.Remove()
	l.run(30)
	near(t, "an orphan's position", gmath.Vec(l.AI().Agents().Position(l.Entity(entry))), vec(106, 20))
}

func TestFacingDecidesWhatIsSeen(t *testing.T) {
	for name, c := range map[string]struct {
		options  []donburiai.Option
		turnDown func(*donburi.Entry)
	}{
		"travel": {nil, func(e *donburi.Entry) { donburiai.Intent.Get(e).Move = noumiso.Vec{Y: 0.1} }},
		"rotation": {
			[]donburiai.Option{donburiai.FacingRotation()},
			func(e *donburi.Entry) { transform.SetWorldRotation(e, 90) },
		},
		"parent's rotation": {[]donburiai.Option{donburiai.FacingRotation()}, func(e *donburi.Entry) {
			parent := e.World.Entry(e.World.Create(transform.Transform))
			transform.SetWorldRotation(parent, 90)
			transform.AppendChild(parent, e, false)
		}},
		"accessor": {
			[]donburiai.Option{donburiai.Facing(body, func(b *bodyData) gmath.Rad { return b.heading })},
			func(e *donburi.Entry) { body.Get(e).heading = math.Pi / 2 },
		},
		"aim over rotation": {
			[]donburiai.Option{donburiai.FacingRotation()},
			func(e *donburi.Entry) { donburiai.Intent.Get(e).Aim = noumiso.Vec{Y: 5} },
		},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLevel(t, noumiso.NewDefinitions(), c.options...)
			eyes := components.Sensors{Sight: sensors.Sight{Range: 200, Cone: 1}}
			guard := l.Spawn(noumiso.Kind{Sensors: eyes, With: components.HasIntent}, vec(100, 100), body)
			l.Spawn(noumiso.Kind{Agent: components.Agent{Team: 1}}, vec(100, 200))
			l.run(10)
			before := len(donburiai.Sensors.Get(guard).Records())
			c.turnDown(guard)
			l.run(10)
			if after := len(donburiai.Sensors.Get(guard).Records()); before != 0 || after != 1 || !l.Facing(guard).EqualApprox(math.Pi/2) {
				t.Errorf("it saw %d and then %d, facing %v", before, after, l.Facing(guard))
			}
		})
	}
}

func TestAnAgentWithNoPositionStillThinks(t *testing.T) {
	defs := noumiso.NewDefinitions()
	thoughts := 0
	kind := thinker(t, defs, defs.Task("Think", func(*noumiso.Actor) bt.Status { thoughts++; return bt.Running }))
	l := newLevel(t, defs)
	mind := l.ecs.World.Entry(l.ecs.World.Create(donburiai.TreeCursor))
	donburiai.TreeCursor.Get(mind).Run(kind.Tree)
	l.run(5)
	if thoughts != 5 || l.AI().Agents().Position(l.Entity(mind)).IsFinite() {
		t.Errorf("%d thoughts, at %v", thoughts, l.AI().Agents().Position(l.Entity(mind)))
	}
}
