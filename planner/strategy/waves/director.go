package waves

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/fsm"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/scouting"
	"github.com/noumiso/noumiso/sensors/influence"
)

// Game is what a director needs of one side of a game.
type Game interface {
	// Friends appends the side's living units and buildings.
	Friends(dst []strategy.Unit) []strategy.Unit
	// Enemies appends the enemy's. If the game has a fog of war, and so is a [scouting.World] too, the director heeds
	// only those that it Sees, and remembers each until its place is seen without it. Otherwise it heeds them all.
	Enemies(dst []strategy.Unit) []strategy.Unit
	// Hidden is the strength that the enemy is thought to have besides.
	Hidden() float64
	// Rate is the combat model, for friends and enemies alike.
	Rate(*strategy.Unit) Rating
	// Rally is where troops wait, and where waves retreat to.
	Rally() geom.Vec
	// Order asks for a Move or an Advance. It is repeated in each round, so drop one that would change nothing.
	Order(strategy.Order)
}

// Rating is what a unit counts for.
type Rating struct {
	// Strength must add up over a group. The square root of damage a second times health does.
	Strength float64
	// Worth is how much it matters to defend it, or to destroy it.
	Worth float64
	Role  Role
}

// Role says what a unit can do in a wave.
type Role uint8

// The roles.
const (
	// Stays is for buildings, workers and scouts.
	Stays Role = iota
	Troop
	// Raider is a troop that is quick enough to harass.
	Raider
)

// String returns its name in lower case.
func (r Role) String() string {
	return [...]string{"stays", "troop", "raider", "invalid"}[min(r, Raider+1)]
}

// Options set up a director. A zero field means its default.
type Options struct {
	// Tokens is how many waves can exist at once, 4 by default.
	Tokens int
	// Radius is the size of a fight, in the game's units. It is 10 tiles by default.
	Radius float64
	// Odds is how many times the enemy's strength an attack needs, 1.3 by default.
	Odds float64
	// Rout is how many times its own side's strength makes an attack retreat, 1.2 by default.
	Rout float64
	// Smallest is the fewest units in a wave that the director sends to attack, 4 by default. A raid needs half.
	Smallest int
	// Stay is how many seconds a raid stays at its target, 12 by default.
	Stay float64
	// March is the least seconds that an attack advances before it may regroup, 6 by default, and Regroup the most that
	// it then waits, 10 by default.
	March, Regroup float64
	// Approach is the most seconds that a raid may take to reach its target, 120 by default, and Retreat the most that
	// any wave may take to reach the rally point, 60 by default.
	Approach, Retreat float64
	// Interval is the seconds between rounds, 1 by default.
	Interval float64
	// RoundWalls spreads influence by walking distance, at some twenty times the cost.
	RoundWalls bool
	// Scripted stops the director from forming waves, and from ordering troops that are in none.
	Scripted bool
	// Informed has it heed enemies that are in the fog.
	Informed bool
}

// The phases of a round.
const (
	resting = iota
	mapping
	directing
	commanding
)

// Director is the meta-AI above one side's waves.
type Director struct {
	game    Game
	grid    *nav.Grid
	fog     scouting.World // nil if there is none
	options Options
	machine *fsm.Machine[*turn]

	waves  []Wave // the first hold the tokens, and the rest wait in line
	lastID ID
	// A round's view of the field, and how far it has got.
	friends, enemies       []piece // friends are by ID
	threat, prizes, assets *influence.Map
	began                  float64
	phase, next            int

	turn   turn
	units  []strategy.Unit
	points []influence.Point
	spots  []spot
}

// piece is a rated unit.
type piece struct {
	strategy.Unit
	Rating
	busy bool // in a wave
}

// New returns a director with no waves.
func New(grid *nav.Grid, game Game, o Options) (d *Director, err error) {
	if grid == nil || game == nil {
		return nil, errors.New("waves: a director needs a grid and a game")
	}
	if !(min(o.Radius, o.Odds, o.Rout, o.Stay, o.Interval, o.March, o.Regroup, o.Approach, o.Retreat) >= 0) || min(o.Tokens, o.Smallest) < 0 {
		return nil, fmt.Errorf("waves: the options are %+v, but none may be negative or NaN", o)
	}
	o.Tokens, o.Radius, o.Smallest = cmp.Or(o.Tokens, 4), cmp.Or(o.Radius, 10*grid.TileSize()), cmp.Or(o.Smallest, 4)
	o.Odds, o.Rout, o.Stay, o.Interval = cmp.Or(o.Odds, 1.3), cmp.Or(o.Rout, 1.2), cmp.Or(o.Stay, 12), cmp.Or(o.Interval, 1)
	o.March, o.Regroup, o.Approach, o.Retreat = cmp.Or(o.March, 6), cmp.Or(o.Regroup, 10), cmp.Or(o.Approach, 120), cmp.Or(o.Retreat, 60)
	d = &Director{game: game, grid: grid, options: o, began: math.Inf(-1)}
	if !o.Informed {
		d.fog, _ = game.(scouting.World)
	}
	width, height := grid.Size()
	cell := max(int(min(o.Radius/grid.TileSize()/2.5, nav.MaxSide)), (max(width, height)+127)/128)
	for _, m := range d.maps() {
		*m, err = influence.New(grid, influence.Options{Cell: cell})
		if err != nil {
			return nil, err
		}
	}
	d.machine, err = fsm.New(states(o))
	if err != nil {
		return nil, err
	}
	return d, nil
}

// Threat returns the map of the enemy's strength, as of the last round. It must not be changed.
func (d *Director) Threat() *influence.Map { return d.threat }

func (d *Director) maps() [3]**influence.Map {
	return [...]**influence.Map{&d.threat, &d.prizes, &d.assets}
}

// Work goes on with a round, or begins one if it is due, for about grant work units. It returns how many it has spent.
func (d *Director) Work(now float64, grant int) (spent int) {
	for spent < grant {
		switch d.phase {
		case resting:
			if now < d.began+d.options.Interval {
				return spent
			}
			spent += d.muster()
			d.began, d.phase, d.next = now, mapping, 0
		case mapping:
			if d.next == len(d.friends)+len(d.enemies) {
				d.phase = directing
				continue
			}
			spent += d.stamp(d.next)
			d.next++
		case directing:
			spent += d.direct(now)
			d.phase, d.next = commanding, 0
		default:
			if d.next >= len(d.waves) {
				d.phase = resting
				return spent + d.rallyReserve()
			}
			w := &d.waves[d.next]
			d.next++
			spent += d.command(w, now)
		}
	}
	return spent
}

// Code saves or restores the director, even in mid-round.
func (d *Director) Code(c *wire.Coder) {
	wire.Resize(c, &d.waves)
	for i := range d.waves {
		d.waves[i].code(c)
	}
	wire.Int(c, &d.lastID)
	for _, side := range [...]*[]piece{&d.friends, &d.enemies} {
		wire.Resize(c, side)
		for i := range *side {
			p := &(*side)[i]
			p.Code(c)
			c.Float(&p.Strength)
			c.Float(&p.Worth)
			wire.Int(c, &p.Role)
			c.Bool(&p.busy)
		}
	}
	for _, m := range d.maps() {
		(*m).Code(c)
	}
	c.Float(&d.began)
	c.Int(&d.phase)
	c.Int(&d.next)
	if d.next < 0 || d.phase == mapping && d.next > len(d.friends)+len(d.enemies) {
		d.phase, d.next = resting, 0
		c.Fail(errors.New("a saved round of waves is damaged"))
	}
}
