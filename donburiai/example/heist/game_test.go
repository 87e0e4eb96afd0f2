package heist

import (
	"fmt"
	"testing"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/planner/blackboard"
)

var up, right, still = gmath.Vec{Y: -1}, gmath.Vec{X: 1}, gmath.Vec{}

func newGame(tb testing.TB, seed int64) *Game {
	g, err := New(seed)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(g.Close)
	return g
}

// unguarded returns a game with the player at a point, and nobody else.
func unguarded(t *testing.T, at gmath.Vec) *Game {
	g := newGame(t, 1)
	for range beats {
		Guard.MustFirst(g.World).Remove()
	}
	place(g.Player, at)
	return g
}

// sentry adds a guard who stays at a point until disturbed, facing right.
func sentry(g *Game, at gmath.Vec) *donburi.Entry {
	g.post(guard, Guard, at, at)
	return Guard.MustFirst(g.World)
}

func cell(x, y float64) gmath.Vec { return gmath.Vec{X: x + 0.5, Y: y + 0.5}.Mulf(TileSize) }

func position(entry *donburi.Entry) gmath.Vec { return gmath.Vec(transform.WorldPosition(entry)) }

func place(entry *donburi.Entry, at gmath.Vec) { transform.SetWorldPosition(entry, dmath.Vec2(at)) }

// play presses some buttons once, and holds a direction.
func play(g *Game, seconds float64, move gmath.Vec, buttons uint64) {
	for range int(seconds * 60) {
		g.Control(move, buttons)
		g.Update()
		buttons = 0
	}
}

func expectDoing(t *testing.T, guard *donburi.Entry, want string) {
	t.Helper()
	if Doing.Get(donburiai.Blackboard.Get(guard)) != blackboard.NameOf(want) {
		t.Fatalf("the guard at %v does not %s", position(guard), want)
	}
}

func expectNear(t *testing.T, entry *donburi.Entry, want gmath.Vec, tiles float64) {
	t.Helper()
	if at := position(entry); at.DistanceTo(want) > tiles*TileSize {
		t.Fatalf("it is at %v; want within %v tiles of %v", at, tiles, want)
	}
}

func TestDoorBlocksOpensAndShuts(t *testing.T) {
	outside, doorway, inside := cell(40, 9), cell(40, 8), cell(40, 7)
	g := unguarded(t, cell(40, 12))
	play(g, 2, up, UseDoor) // too far off to reach it
	expectNear(t, g.Player, outside, 0.5)

	play(g, 0.15, up, UseDoor)
	expectNear(t, g.Player, doorway, 0.5)
	play(g, 0.2, up, UseDoor) // it cannot shut on anybody
	expectNear(t, g.Player, inside, 0.5)
	if !Door.Get(g.Door).Open {
		t.Fatal("the door shut on the player")
	}

	play(g, 0.1, still, UseDoor)
	play(g, 1, up.Neg(), 0)
	expectNear(t, g.Player, inside, 0.5)
}

func TestGuardUnlocksDoorToFollowNoise(t *testing.T) {
	g := unguarded(t, cell(2, 24))
	guard, noise := sentry(g, cell(40, 11)), cell(40, 6)
	play(g, 0.1, still, 0)
	g.makeNoise(noise, 4*stoneNoise, nil)
	play(g, 1.2, still, 0)
	if c, _ := g.Plugin.AI().Crossing(g.Plugin.Entity(guard)); c.Action != unlockAction || Door.Get(g.Door).Open {
		t.Fatalf("the guard at %v is not unlocking the door: %+v", position(guard), c)
	}
	play(g, 2, still, 0)
	expectNear(t, guard, noise, 1.1)
	if !Door.Get(g.Door).Open || !g.passable(Door.Get(g.Door).At) {
		t.Fatal("the guard has gone through a shut door")
	}
}

func TestStoneDrawsGuard(t *testing.T) {
	post := cell(20, 15)
	g := unguarded(t, cell(10, 11))
	guard := sentry(g, post)
	play(g, 1, still, 0)
	expectDoing(t, guard, "patrol")

	play(g, 0.1, still, Throw)
	place(g.Player, g.Exit)
	play(g, 2, still, 0)
	expectDoing(t, guard, "investigate")
	expectNear(t, guard, cell(10, 11).Add(right.Mulf(throwReach)), 1.1)
	if _, ok := Ripple.First(g.World); ok {
		t.Error("the ripple has not faded")
	}

	g.makeNoise(cell(22, 11), stoneNoise, nil) // a later noise takes over
	play(g, 1.5, still, 0)
	expectNear(t, guard, cell(22, 11), 1.1)

	play(g, 6, still, 0)
	expectDoing(t, guard, "patrol")
	expectNear(t, guard, post, 1.1)
}

func TestGuardChasesSearchesAndArrests(t *testing.T) {
	lastSeen := cell(20, 15)
	g := unguarded(t, lastSeen)
	guard := sentry(g, cell(15, 15))
	play(g, 0.3, still, 0)
	expectDoing(t, guard, "chase")
	if n := Thief.Get(g.Player).Spotted; n != 1 {
		t.Errorf("the player was spotted %d times; want 1", n)
	}

	place(g.Player, g.Exit)
	play(g, 1.1, still, 0)
	expectDoing(t, guard, "search")
	expectNear(t, guard, lastSeen, 1.5)
	play(g, 20, still, 0)
	expectDoing(t, guard, "patrol")

	place(g.Player, position(guard).Add(gmath.RadToVec(g.Plugin.Facing(guard)).Mulf(1.5*TileSize)))
	play(g, 1, still, 0)
	if Thief.Get(g.Player).Outcome != Caught {
		t.Error("the player stood before a guard and was not caught")
	}
}

func TestAutopilotGetsAway(t *testing.T) {
	const games = 36 // it wins two in three, which fewer would not show
	escapes := 0
	for seed := range int64(games) {
		g := newGame(t, seed)
		g.ToggleAutopilot()
		for g.Autopilot() && g.Plugin.AI().Now() < 120 {
			g.Update()
		}
		if thief := Thief.Get(g.Player); thief.Outcome == Escaped && thief.HasLoot {
			escapes++
		}
	}
	if escapes < games/2 {
		t.Errorf("it got away in only %d of %d games", escapes, games)
	}
}

func TestGamepadGoesToAutopilotAndBack(t *testing.T) {
	start := cell(15, 11)
	g := unguarded(t, start)
	g.ToggleAutopilot()
	play(g, 1, right.Neg(), 0)
	at := position(g.Player)
	if at.X < start.X+4*TileSize {
		t.Fatalf("the autopilot went from %v to %v; want it to ignore the keys and head for the vault", start, at)
	}
	g.ToggleAutopilot()
	play(g, 1, still, 0)
	expectNear(t, g.Player, at, 0.1)
}

func TestPauseAndSlowMotion(t *testing.T) {
	start := cell(15, 11)
	g := unguarded(t, start)
	g.Pause()
	play(g, 1, right, Throw)
	if _, thrown := Ripple.First(g.World); thrown || position(g.Player) != start {
		t.Fatal("the player acted during a pause")
	}
	g.Resume()
	g.Time.SetTimeScale(0.25)
	play(g, 4, right, 0)
	expectNear(t, g.Player, start.Add(right.Mulf(thief.Agent.Speed)), 0.1)
}

func TestRestartOwesNothingToEarlierGames(t *testing.T) {
	hash := func(seed int64) uint64 {
		g := newGame(t, seed)
		g.Reinforce(100)
		g.ToggleAutopilot()
		play(g, 3, still, 0)
		return g.Plugin.AI().Hash()
	}
	if first, other, again := hash(1), hash(2), hash(1); first != again || first == other {
		t.Errorf("seeds 1, 2 and 1 gave the hashes %x, %x and %x", first, other, again)
	}
}

func BenchmarkUpdate(b *testing.B) {
	for _, recruits := range []int{0, 2000, 6000} {
		b.Run(fmt.Sprint("recruits=", recruits), func(b *testing.B) {
			g := newGame(b, 1)
			g.Reinforce(recruits)
			play(g, 2, still, 0)
			for b.Loop() {
				g.Update()
			}
		})
	}
}
