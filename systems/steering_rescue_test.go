package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems"
)

// gait is a step rate and a level of detail.
type gait struct {
	rate   int
	detail components.Detail
}

var gaits = []gait{{60, components.Full}, {20, components.Full}, {60, components.Reduced}}

// plain is an open map.
type plain struct {
	*noumiso.World
	gait
	ai   *noumiso.AI
	grid *nav.Grid
}

func newPlain(t *testing.T, width, height int, g gait) *plain {
	t.Helper()
	grid, err := nav.NewGrid(width, height, nav.Layout{})
	if err != nil {
		t.Fatal(err)
	}
	config := noumiso.Config{Grid: grid, Workers: 1, Step: 1 / float64(g.rate)}
	config.Detail.Levels = []systems.DetailLevel{{Beyond: 64}}
	ai, err := noumiso.New(noumiso.NewDefinitions(), config)
	if err != nil {
		t.Fatal(err)
	}
	return &plain{noumiso.NewWorld(ai), g, ai, grid}
}

func (p *plain) add(a components.Agent, at vec) entity {
	a.Detail = p.detail
	return p.Spawn(kind{Agent: a, With: components.HasIntent | components.HasRoute}, at)
}

func (p *plain) wait(seconds float64) { p.ai.Steps(int(seconds * float64(p.rate))) }

// build walls up the tiles from (left, top) to just before (right, bottom).
func (p *plain) build(left, top, right, bottom int) {
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			p.grid.SetWall(tile(x, y), true)
		}
	}
}

func (p *plain) onFloor(e entity) bool { return p.grid.Walkable(p.grid.TileAt(p.Position(e))) }

// deepest returns the greatest overlap among agents of the usual size.
func (p *plain) deepest(all []entity) (overlap float64) {
	for i, a := range all {
		for _, b := range all[:i] {
			overlap = max(overlap, 0.8-p.Position(a).Dist(p.Position(b)))
		}
	}
	return overlap
}

func TestAnyoneUnderABuildingWalksOutAndGoesOn(t *testing.T) {
	t.Parallel()
	for _, g := range gaits {
		for _, side := range []int{3, 12, 50, 200} {
			for name, order := range map[string]int{"idle": -1, "walking": 30, "planning": 0, "ordered inside": -2} {
				t.Run(fmt.Sprint(g, side, name), func(t *testing.T) {
					p, far := newPlain(t, side+40, side+40, g), float64(20+side)
					e, goal := p.add(components.Agent{Radius: 0.4 + float64(side%3)/2}, xy(20+0.45*float64(side), 20+0.6*float64(side))), xy(far+10, 5)
					if order >= 0 {
						p.Get(e).Route.Go(nav.Order{Goal: goal})
						p.ai.Steps(order * g.rate / 300)
					}
					p.build(20, 20, 20+side, 20+side)
					if order == -2 {
						p.wait(0.1)
						p.Get(e).Route.Go(nav.Order{Goal: goal})
					}
					at := p.Position(e)
					depth := min(at.X-20, at.Y-20, far-at.X, far-at.Y)
					for began := p.ai.Now(); !p.onFloor(e); p.ai.Step() {
						if p.ai.Now()-began > depth/4+1 {
							t.Fatalf("it began %v deep, and is still at %v", depth, p.Position(e))
						}
					}
					p.wait(float64(side)/2 + 10)
					if order == -1 {
						near(t, "end", p.Position(e), at, depth+2)
					} else {
						equal(t, "progress", p.Get(e).Route.Progress(), nav.Arrived)
					}
				})
			}
		}
	}
}

func TestACrowdUnderABuildingComesOutAndSettles(t *testing.T) {
	t.Parallel()
	for _, g := range effort.Pick(gaits[1:2], gaits) {
		for _, ordered := range []bool{false, true} {
			p := newPlain(t, 80, 80, g)
			var all []entity
			for i := range 400 {
				all = append(all, p.add(components.Agent{}, xy(25.3+1.5*float64(i%20), 25.6+1.5*float64(i/20))))
				if ordered {
					p.Get(all[i]).Route.Go(nav.Order{Goal: xy(40, 10), Within: 9})
				}
			}
			p.wait(0.2)
			p.build(24, 24, 56, 56)
			p.wait(15)
			for _, e := range all {
				if progress := p.Get(e).Route.Progress(); !p.onFloor(e) || progress == nav.NoPath {
					t.Fatalf("%v: %v is %v at %v", g, e, progress, p.Position(e))
				}
			}
			if got := p.deepest(all); got > 0.06 {
				t.Errorf("%v, ordered %v: two overlap by %v", g, ordered, got)
			}
		}
	}
}

func TestAPileScattersFromAnyCorner(t *testing.T) {
	t.Parallel()
	sizes := effort.Pick([]int{4, 50}, []int{2, 3, 4, 5, 12, 50, 300})
	for _, g := range gaits {
		for _, size := range sizes {
			for _, corner := range []vec{xy(0.4, 0.4), xy(59.6, 0.4), xy(0.5, 59.5), xy(59.99, 59.99)} {
				for _, ordered := range []bool{false, true} {
					p := newPlain(t, 60, 60, g)
					var all []entity
					for i := range size {
						all = append(all, p.add(components.Agent{}, corner))
						if ordered {
							p.Get(all[i]).Route.Go(nav.Order{Goal: xy(30, 30)})
						}
					}
					p.wait(12 + math.Sqrt(float64(size)))
					failed := p.ai.Counters().Stuck
					if got := p.deepest(all); got > 0.06 || failed > 0 {
						t.Errorf("%v, %d at %v, ordered %v: two overlap by %v, and %d are stuck", g, size, corner, ordered, got, failed)
					}
				}
			}
		}
	}
}

// Creeps are spawned beside a corner faster than they can leave it, and go round a wall.
func TestCreepsGetThroughALaneInAnyDirection(t *testing.T) {
	t.Parallel()
	for _, g := range gaits {
		for turn := range 8 {
			if !effort.Full() && turn%5 != 0 {
				continue
			}
			place := func(x, y float64) vec {
				x, y = []float64{x, 40 - x}[turn&1], []float64{y, 40 - y}[turn>>1&1]
				return []vec{xy(x, y), xy(y, x)}[turn>>2]
			}
			p := newPlain(t, 40, 40, g)
			for y := range 38 {
				p.grid.SetWall(p.grid.TileAt(place(20.5, float64(y)+0.5)), true)
			}
			var creeps []entity
			through := 0
			for tenth := 0; tenth < 1200 && through < 100; tenth++ {
				if tenth < 100 {
					creeps = append(creeps, p.add(components.Agent{}, place(0.5, 1.5)))
					p.Get(creeps[tenth]).Route.Go(nav.Order{Goal: place(39.5, 1.5), Within: 0.5})
				}
				p.wait(0.1)
				for i, e := range creeps {
					if e != 0 && p.Get(e).Route.Progress() == nav.Arrived {
						p.Remove(e)
						creeps[i], through = 0, through+1
					}
				}
			}
			if through < 100 {
				t.Errorf("%v, turn %d: %d of 100 got through", g, turn, through)
			}
		}
	}
}

func TestASquadUnderABuildingWalksOutAndGoesOn(t *testing.T) {
	t.Parallel()
	for _, g := range gaits {
		for _, marched := range []float64{0, 1} {
			p, goal := newPlain(t, 100, 70, g), xy(90, 30)
			var members []entity
			for i := range 12 {
				members = append(members, p.add(components.Agent{}, xy(30+float64(i%4), 30+float64(i/4))))
			}
			squad := p.Get(p.Spawn(components.VirtualLeader(), xy(31, 31))).Squad
			if err := squad.Enlist(members...); err != nil {
				t.Fatal(err)
			}
			squad.Go(goal)
			p.wait(marched)
			p.build(15, 12, 55, 55)
			p.wait(90)
			equal(t, "progress", squad.Progress(), nav.Arrived)
			for _, e := range members {
				near(t, "member", p.Position(e), goal, 8)
			}
		}
	}
}

func TestAWalkOutOfAWallIsRestoredExactly(t *testing.T) {
	p := newPlain(t, 70, 70, gaits[0])
	for i := range 40 {
		p.Get(p.add(components.Agent{}, xy(15+float64(i), 30))).Route.Go(nav.Order{Goal: xy(65, 65)})
	}
	p.build(10, 10, 60, 60)
	p.wait(0.2)
	var saved noumiso.Snapshot
	p.ai.Save(&saved)
	p.wait(8)
	want := p.ai.Hash()
	if err := p.ai.Restore(&saved); err != nil {
		t.Fatal(err)
	}
	p.wait(8)
	equal(t, "hash", p.ai.Hash(), want)
}

func TestAnAgentPutInAnotherWallSeeksANewWayOut(t *testing.T) {
	p := newPlain(t, 100, 10, gaits[0])
	p.build(10, 0, 90, 10)
	e := p.add(components.Agent{}, xy(30, 5))
	p.wait(1)
	p.Place(e, xy(80, 5))
	p.wait(4)
	near(t, "end", p.Position(e), xy(90.4, 5), 1)
}

func TestAWalkerComesOutOnTheSideOfItsGoal(t *testing.T) {
	p := newPlain(t, 60, 40, gaits[0])
	p.build(19, 0, 20, 40)
	e := p.add(components.Agent{}, xy(20.5, 20))
	p.Get(e).Route.Go(nav.Order{Goal: xy(55, 20)})
	p.ai.Step()
	p.build(20, 8, 44, 32)
	p.wait(20)
	equal(t, "progress", p.Get(e).Route.Progress(), nav.Arrived)
}
