package hosttest

import (
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

// piece is an agent as the referee of Turns knows it.
type piece struct {
	entity    noumiso.Entity
	team      uint8
	size      int
	speed     float64
	diagonals nav.Diagonals
	corner    nav.Tile // its least tile
	credit    float64  // the most points that it can have
	placed    bool     // by the game, since the last turn
	goal      nav.Tile // of its last order
	chases    bool
}

// referee follows a turn-based game by its own rules, on its own copy of the map.
type referee struct {
	testing.TB
	ai     *noumiso.AI
	host   Host
	random bt.Rand
	side   int
	costs  map[nav.Tile]float64 // of the floor
	pieces map[noumiso.Entity]*piece
	list   []*piece // the player is first
	rules  [nav.NoDiagonals + 1]components.Movement
	kinds  [nav.Slipped + 1]int
}

// Turns plays so many turns of a game in which monsters of all sizes, speeds and rules roam and chase a player, while
// the game moves that, spawns and removes monsters anywhere, and builds and razes walls. A referee checks every step.
// It returns some of the turns' hashes, which are the same for all hosts.
func Turns(tb testing.TB, seed uint64, monsters, turns int, newHost func(*noumiso.AI) Host) (hashes []uint64) {
	r := &referee{TB: tb, random: bt.Rand(seed), side: 4 * int(math.Sqrt(float64(monsters))), costs: map[nav.Tile]float64{}, pieces: map[noumiso.Entity]*piece{}}
	r.setUp(seed)
	defer r.ai.Close()
	r.host = newHost(r.ai)
	r.ai.Report(systems.Stuck)
	r.spawn(noumiso.Agent{Team: 2}, 0)
	for turn := range turns {
		r.meddle(monsters)
		r.ai.Step()
		r.judge()
		if turn%10 == 0 {
			hashes = append(hashes, r.ai.Hash())
		}
	}
	r.stroll()
	if arrivals := r.ai.Counters().Arrivals; arrivals < monsters*turns/200 || min(r.kinds[nav.Swapped], r.kinds[nav.MadeWay], r.kinds[nav.Displaced]) == 0 {
		tb.Errorf("only %d orders have arrived, by these kinds of steps: %v", arrivals, r.kinds)
	}
	tb.Logf("%d orders have arrived and %d were stuck, by these kinds of steps: %v", r.ai.Counters().Arrivals, r.ai.Counters().Stuck, r.kinds)
	return hashes
}

func (r *referee) setUp(seed uint64) {
	const tileSize = 16
	defs := noumiso.NewDefinitions()
	for rule := nav.CutCorners; rule <= nav.NoDiagonals; rule++ {
		r.rules[rule] = defs.Stepping(string('0'+rune(rule)), noumiso.Stepping{Diagonals: rule})
	}
	grid, err := nav.NewGrid(r.side, r.side, nav.Layout{TileSize: tileSize, Origin: noumiso.Vec{X: -3 * tileSize}})
	if err == nil {
		r.ai, err = noumiso.New(defs, noumiso.Config{Grid: grid, Turns: true, Seed: seed, Workers: 2})
	}
	if err != nil {
		r.Fatal(err)
	}
	for i := range r.side * r.side {
		t := nav.Tile{X: i % r.side, Y: i / r.side}
		wall := t.X%9 == 8 && t.Y%9 > 1+t.X/9%2 || t.Y%9 == 8 && t.X%9 > t.Y/9%2
		r.build(t, wall || r.random.IntN(25) == 0)
	}
}

func (r *referee) build(t nav.Tile, wall bool) {
	r.ai.Grid().SetWall(t, wall)
	delete(r.costs, t)
	if !wall {
		r.costs[t] = 1 + float64(r.random.IntN(20)/19*2)
		r.ai.Grid().SetCost(t, nav.Walking, r.costs[t])
	}
}

func (r *referee) anyTile() nav.Tile {
	return nav.Tile{X: r.random.IntN(r.side), Y: r.random.IntN(r.side)}
}

func (r *referee) spawn(a noumiso.Agent, rule nav.Diagonals) {
	tile := r.ai.Grid().TileSize()
	p := &piece{team: a.Team, size: max(int(2*a.Radius), 1), speed: max(a.Speed, 0.5), diagonals: rule, placed: true, credit: 1}
	a.Radius, a.Speed, a.Movement = a.Radius*tile, p.speed*tile, r.rules[rule]
	p.entity = r.host.Spawn(noumiso.Kind{Agent: a, With: components.HasRoute}, r.ai.Grid().Center(r.anyTile()))
	r.pieces[p.entity], r.list = p, append(r.list, p)
}

func (r *referee) meddle(monsters int) {
	if i := r.random.IntN(4 * monsters); i > 0 && i < len(r.list) {
		r.host.Remove(r.list[i].entity)
		delete(r.pieces, r.list[i].entity)
		r.list[i], r.list = r.list[len(r.list)-1], r.list[:len(r.list)-1]
	}
	for len(r.list) <= monsters {
		a := noumiso.Agent{Team: uint8(r.random.IntN(8) / 7), Speed: [...]float64{0.5, 1, 1, 1.5, 3}[r.random.IntN(5)], Radius: float64(r.random.IntN(10) / 9)}
		r.spawn(a, nav.Diagonals(r.random.IntN(len(r.rules))))
	}
	if r.random.IntN(3) == 0 {
		r.build(r.anyTile(), r.random.IntN(4) == 0)
	}
	player := r.list[0]
	if to := (nav.Tile{X: player.corner.X + r.random.IntN(3) - 1, Y: player.corner.Y + r.random.IntN(3) - 1}); r.costs[to] > 0 {
		r.host.Place(player.entity, r.ai.Grid().Center(to)) // whoever is there
		player.placed = true
	}
	for _, p := range r.list[1:] {
		if route := r.host.Get(p.entity).Route; !route.Progress().Active() && r.random.IntN(4) == 0 || r.random.IntN(100) == 0 {
			order := nav.Order{Goal: r.ai.Grid().Center(r.anyTile()), Partial: r.random.IntN(4) == 0}
			if r.random.IntN(10) == 0 {
				order.Target = player.entity
			}
			route.Go(order)
			p.goal, p.chases = r.ai.Grid().TileAt(order.Goal), order.Target != 0
		}
	}
}

// stroll has the player try steps between two turns.
func (r *referee) stroll() {
	player := r.list[0]
	for range 40 {
		dx, dy := r.random.IntN(3)-1, r.random.IntN(3)-1
		to := nav.Tile{X: player.corner.X + dx, Y: player.corner.Y + dy}
		want := r.fits(player, to) && r.legal(player, to) && r.ai.Occupant(to) == 0
		if want {
			player.corner = to
		}
		if _, moved := r.ai.TryStep(player.entity, dx, dy); moved != want || r.cornerAt(player, r.host.Position(player.entity)) != player.corner {
			r.Fatalf("the player's step to %v was taken: %v, and has left it at %v", to, moved, r.host.Position(player.entity))
		}
	}
}

func (r *referee) cornerAt(p *piece, middle noumiso.Vec) nav.Tile {
	at := r.ai.Grid().ToTiles(middle)
	half := float64(float64(p.size) / 2)
	x, y := at.X-half, at.Y-half
	if x != math.Floor(x) || y != math.Floor(y) {
		r.Fatalf("turn %d: %v is off its tiles, at %v", r.ai.Frame(), p.entity, at)
	}
	return nav.Tile{X: int(x), Y: int(y)}
}

func (p *piece) tiles(corner nav.Tile, visit func(nav.Tile)) {
	for i := range p.size * p.size {
		visit(nav.Tile{X: corner.X + i%p.size, Y: corner.Y + i/p.size})
	}
}

func (r *referee) fits(p *piece, corner nav.Tile) bool {
	fits := true
	p.tiles(corner, func(t nav.Tile) { fits = fits && r.costs[t] > 0 })
	return fits
}

// judge plays a turn's steps one by one, and must end where the host has everyone.
func (r *referee) judge() {
	steps := r.ai.StepsTaken()
	for len(steps) > 0 && steps[0].Kind == nav.Displaced {
		p := r.pieces[steps[0].Who]
		if !p.placed && r.fits(p, p.corner) {
			r.Fatalf("turn %d: %v was displaced for no reason", r.ai.Frame(), p.entity)
		}
		p.corner, p.placed, steps = r.cornerAt(p, steps[0].To), false, steps[1:]
		r.kinds[nav.Displaced]++
	}
	for _, s := range steps {
		if p := r.pieces[s.Who]; p.placed {
			p.corner, p.placed = r.cornerAt(p, s.From), false
		}
	}
	held := map[nav.Tile]*piece{}
	for _, p := range r.list {
		if p.placed {
			p.corner, p.placed = r.cornerAt(p, r.host.Position(p.entity)), false
		}
		p.credit = min(p.credit, 0.999) + p.speed
		r.enter(held, p, p.corner)
	}
	stuck := r.withAPath(held, r.stuck())
	for len(steps) > 0 {
		together := 1
		if steps[0].Kind == nav.Swapped {
			together = 2
		}
		for together < len(steps) && steps[together].Kind == nav.Displaced { // they are squeezed past
			together++
		}
		r.follow(held, steps[:together])
		steps = steps[together:]
		stuck = r.withAPath(held, stuck)
	}
	for _, p := range stuck {
		r.Errorf("turn %d: %+v has given up, though no foe has barred its way in this turn", r.ai.Frame(), *p)
	}
	for _, p := range r.list {
		if at := r.cornerAt(p, r.host.Position(p.entity)); at != p.corner || r.ai.Occupant(at) != p.entity {
			r.Fatalf("turn %d: %v is on %v with the occupant %v, but its steps have led to %v", r.ai.Frame(), p.entity, at, r.ai.Occupant(at), p.corner)
		}
	}
}

// stuck lists the pieces of one tile whose orders have ended so in this turn.
func (r *referee) stuck() (list []*piece) {
	for _, event := range r.ai.Events() {
		if p := r.pieces[event.Who]; p.size == 1 {
			list = append(list, p)
		}
	}
	return list
}

// withAPath keeps the pieces that could walk to their goals if their friends were not there.
func (r *referee) withAPath(held map[nav.Tile]*piece, list []*piece) []*piece {
	return slices.DeleteFunc(list, func(p *piece) bool {
		walker, seen := *p, map[nav.Tile]bool{p.corner: true}
		for queue := []nav.Tile{p.corner}; len(queue) > 0; queue = queue[1:] {
			walker.corner = queue[0]
			for i := range 9 {
				to := nav.Tile{X: queue[0].X + i%3 - 1, Y: queue[0].Y + i/3 - 1}
				if !seen[to] && r.fits(p, to) && r.legal(&walker, to) && (held[to] == nil || held[to].team == p.team) {
					seen[to], queue = true, append(queue, to)
				}
			}
		}
		return !seen[p.goal]
	})
}

func (r *referee) follow(held map[nav.Tile]*piece, steps []nav.Step) {
	for _, s := range steps {
		r.pieces[s.Who].tiles(r.pieces[s.Who].corner, func(t nav.Tile) { delete(held, t) })
	}
	for _, s := range steps {
		p := r.pieces[s.Who]
		to := r.cornerAt(p, s.To)
		if first := r.pieces[steps[0].Who]; s.Kind == nav.Displaced && (max(p.size, first.size) > 1 || p.chases || steps[0].Kind == nav.Slipped) && overlap(p, first) {
			r.enter(held, p, to)
			continue
		}
		if s.Kind == nav.Slipped && r.besideLargeFriend(p) && p.credit >= 1 {
			p.credit--
			r.enter(held, p, to)
			r.kinds[s.Kind]++
			continue
		}
		if r.cornerAt(p, s.From) != p.corner || !r.legal(p, to) || p.credit < 1 {
			r.Fatalf("turn %d: %+v, has taken the illegal step %+v", r.ai.Frame(), *p, s)
		}
		p.tiles(to, func(t nav.Tile) { p.credit -= r.costs[t] / float64(p.size*p.size) })
		r.enter(held, p, to)
		r.kinds[s.Kind]++
	}
}

// besideLargeFriend reports whether a piece touches a friend, and one of the two is large.
func (r *referee) besideLargeFriend(p *piece) bool {
	around := piece{corner: nav.Tile{X: p.corner.X - 1, Y: p.corner.Y - 1}, size: p.size + 2}
	return slices.ContainsFunc(r.list, func(other *piece) bool {
		return other != p && other.team == p.team && max(p.size, other.size) > 1 && overlap(&around, other)
	})
}

func overlap(a, b *piece) bool {
	dx, dy := a.corner.X-b.corner.X, a.corner.Y-b.corner.Y
	return -a.size < dx && dx < b.size && -a.size < dy && dy < b.size
}

func (r *referee) legal(p *piece, to nav.Tile) bool {
	dx, dy := to.X-p.corner.X, to.Y-p.corner.Y
	one, other := r.fits(p, nav.Tile{X: to.X, Y: p.corner.Y}), r.fits(p, nav.Tile{X: p.corner.X, Y: to.Y})
	diagonal := [...]bool{nav.ClearCorners: one && other, nav.CutCorners: one || other, nav.Squeeze: one || other || p.size == 1, nav.NoDiagonals: false}
	return dx*dx+dy*dy == 1 || dx*dx+dy*dy == 2 && diagonal[p.diagonals]
}

func (r *referee) enter(held map[nav.Tile]*piece, p *piece, corner nav.Tile) {
	p.corner = corner
	p.tiles(corner, func(t nav.Tile) {
		if held[t] != nil || r.costs[t] == 0 {
			r.Fatalf("turn %d: %v is on %v, which is a wall or held by %+v", r.ai.Frame(), p.entity, t, held[t])
		}
		held[t] = p
	})
}
