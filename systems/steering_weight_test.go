package systems_test

import (
	"fmt"
	"testing"
	"unsafe"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

// press is a lane four tiles wide, with a line across it at x = 30 and a crowd that walks east into that.
type press struct {
	line, crowd components.Agent
	between     *components.Agent // of two idle ranks before the line
	resists     bool              // those ranks walk west instead
	rate        int
}

// run returns how far any of the line has strayed, and how many of the crowd are past it.
func (p press) run(t *testing.T, seconds int) (strayed float64, past int) {
	t.Helper()
	grid, err := nav.NewGrid(60, 4, nav.Layout{})
	if err != nil {
		t.Fatal(err)
	}
	config := noumiso.Config{Grid: grid, Workers: 1, Step: 1 / float64(p.rate)}
	config.Detail.Levels = []systems.DetailLevel{{Beyond: 64}}
	ai, err := noumiso.New(noumiso.NewDefinitions(), config)
	if err != nil {
		t.Fatal(err)
	}
	ai.Relations().Set(2, 0, sensors.Neutral)
	ai.Relations().Set(2, 1, sensors.Neutral)
	w := noumiso.NewWorld(ai)
	spawn := func(a components.Agent, at vec) entity {
		return w.Spawn(kind{Agent: a, With: components.HasIntent}, at)
	}
	var line, crowd []entity
	var posts []vec
	for radius, y := max(p.line.Radius, 0.4), 0.0; y < 3.9; y += 2 * radius {
		posts = append(posts, xy(30, y+radius))
		line = append(line, spawn(p.line, xy(30, y+radius)))
	}
	for i := 0; i < 8 && p.between != nil; i++ {
		if e := spawn(*p.between, xy(28.5-float64(i/4), 0.5+float64(i%4))); p.resists {
			w.Get(e).Intent.Move = xy(-0.2, 0)
		}
	}
	for i := range 80 {
		crowd = append(crowd, spawn(p.crowd, xy(26-float64(i/4), 0.5+float64(i%4))))
		w.Get(crowd[i]).Intent.Move = xy(1, 0)
	}
	ai.Steps(seconds * p.rate)
	for i, e := range line {
		strayed = max(strayed, w.Position(e).Dist(posts[i]))
	}
	for _, e := range crowd {
		if w.Position(e).X > 30 {
			past++
		}
	}
	return strayed, past
}

func TestAFirmLineDoesNotCreep(t *testing.T) {
	t.Parallel()
	type agent = components.Agent
	seconds := effort.Pick(15, 120)
	for name, p := range map[string]press{
		"enemies":                      {line: agent{Team: 1}},
		"right of way":                 {line: agent{RightOfWay: 1}},
		"giants":                       {line: agent{Radius: 1}},
		"holding":                      {line: agent{HoldPosition: true}, crowd: agent{RightOfWay: 9}},
		"enemies behind idlers":        {line: agent{Team: 1}, between: &agent{}},
		"enemies behind neutrals":      {line: agent{Team: 1}, between: &agent{Team: 2}},
		"enemies behind their friends": {line: agent{Team: 1}, between: &agent{Team: 1, RightOfWay: -1}},
		"enemies behind a sortie":      {line: agent{Team: 1}, between: &agent{Team: 1}, resists: true},
		"holding behind idlers":        {line: agent{HoldPosition: true}, between: &agent{}},
	} {
		const full, reduced = components.Full, components.Reduced
		for _, c := range []struct {
			rate        int
			line, crowd components.Detail
		}{{60, full, full}, {20, full, full}, {60, reduced, reduced}, {20, reduced, reduced}, {60, full, reduced}, {60, reduced, full}} {
			t.Run(fmt.Sprint(name, c), func(t *testing.T) {
				p.rate, p.line.Detail, p.crowd.Detail = c.rate, c.line, c.crowd
				if strayed, past := p.run(t, seconds); strayed > 0.02 || past > 0 {
					t.Errorf("the line strayed by %v, and %d got past", strayed, past)
				}
			})
		}
	}
}

func TestALineThatIsNotFirmMakesWay(t *testing.T) {
	t.Parallel()
	type agent = components.Agent
	for name, p := range map[string]press{
		"friends":            {},
		"neutrals":           {line: agent{Team: 2}},
		"outranked enemies":  {line: agent{Team: 1, RightOfWay: -1}},
		"somewhat larger":    {line: agent{Radius: 0.5}},
		"behind other idler": {between: &agent{}},
	} {
		p.rate = 60
		if _, past := p.run(t, 15); past < 40 {
			t.Errorf("%s: only %d got past", name, past)
		}
	}
}

func TestOneWhoHoldsPositionStillTakesOrders(t *testing.T) {
	r := newRig(t)
	e := r.Spawn(walker, west)
	r.Get(e).Agent.HoldPosition = true
	r.Get(e).Route.Go(nav.Order{Goal: east})
	r.run(600)
	near(t, "end", r.Position(e), east, 0.5)
}

func TestTwoWhoHoldPositionPartIfPutInEachOther(t *testing.T) {
	r := newRig(t)
	holder := kind{Agent: components.Agent{HoldPosition: true}, With: components.HasIntent}
	a, b := r.Spawn(holder, west), r.Spawn(holder, west.Add(xy(0.1, 0)))
	r.run(120)
	if got := r.Position(a).Dist(r.Position(b)); got < 0.79 {
		t.Errorf("they are %v apart", got)
	}
}

func TestAnAgentFitsOneCacheLine(t *testing.T) {
	if size := unsafe.Sizeof(components.Agent{}); size > 64 {
		t.Errorf("it takes %d bytes", size)
	}
}

// passage walls off all of a plain's middle but a passage from x = 30, and sends walkers from the west to a point on its axis.
func (p *plain) passage(width, length int, x float64) (walkers []entity, goal vec) {
	p.build(30, 0, 30+length, 15)
	p.build(30, 15+width, 30+length, 40)
	goal = xy(x, 15+float64(width)/2)
	for i := range 30 {
		walkers = append(walkers, p.add(components.Agent{}, xy(20-float64(i/6), goal.Y-2.5+float64(i%6))))
		p.Get(walkers[i]).Route.Go(nav.Order{Goal: goal})
	}
	return walkers, goal
}

func TestIdlersClearAPassageAndThenRest(t *testing.T) {
	t.Parallel()
	for _, g := range gaits {
		for _, c := range []struct{ width, length int }{{2, 6}, {2, 20}, {3, 20}, {5, 10}} {
			p := newPlain(t, 90, 40, g)
			all, _ := p.passage(c.width, c.length, 80)
			walkers := len(all)
			for i := range c.width * c.length {
				all = append(all, p.add(components.Agent{}, xy(30.5+float64(i/c.width), 15.45+float64(i%c.width)+0.05*float64(i%3))))
			}
			p.wait(45)
			for i, e := range all {
				if progress := p.Get(e).Route.Progress(); i < walkers && progress != nav.Arrived || p.ai.Agents().Velocity(e).Len() > 0.1 {
					t.Fatalf("%v, %v: %v is %v at %v", g, c, e, progress, p.Position(e))
				}
			}
		}
	}
}

func TestACrowdDoesNotCarryOffAnIdler(t *testing.T) {
	for _, g := range gaits {
		for _, c := range []struct{ width, aside float64 }{{24, 0}, {24, 0.2}, {8, -0.4}, {4, 0.05}} {
			p := newPlain(t, 90, 40, g)
			_, goal := p.passage(int(c.width), 1, 80)
			post := xy(28, goal.Y+c.aside)
			idler := p.add(components.Agent{}, post)
			p.wait(10)
			near(t, fmt.Sprint(g, c), p.Position(idler), post, 16) // the goal is 52 away
		}
	}
}

func TestThoseWhoHaveArrivedInAPassageAreNotSweptOn(t *testing.T) {
	p := newPlain(t, 90, 40, gaits[0])
	walkers, goal := p.passage(3, 20, 40)
	p.wait(20)
	for _, e := range walkers {
		near(t, "end", p.Position(e), goal, 6)
	}
}
