package battle

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
)

// Game is what a commander needs of a game.
type Game interface {
	strategy.Combat
	Now() float64
	// Survey fills in what the side knows. The field comes with its time set and its lists empty.
	Survey(*Field)
	// Obey carries out an order, or offers it to a [strategy.Limiter]. The unit or the target may have died since
	// the survey; then it returns false.
	Obey(strategy.Order) bool
}

// repeatAfter is the seconds after which a standing order is given again, in case the game has dropped it.
const repeatAfter = 3

// Commander runs the four parts in rounds. Its parts may be set up until the first, and read at any time.
type Commander struct {
	Analyst   Analyst
	Planner   Planner
	Roster    Roster
	Tactics   *Tactics
	Conflicts Conflicts

	game     Game
	interval float64

	field  Field
	stage  stage
	cursor int     // the next detachment to manoeuvre
	due    float64 // the next round
	rounds int
	given  []standing // by unit
	give   func(strategy.Order)
}

type stage uint8

const (
	surveying stage = iota
	analysing
	planning
	assigning
	manoeuvring
	resolving
)

type standing struct {
	strategy.Order
	since float64
}

func (s standing) id() strategy.ID { return s.Unit }

// Options set up a commander.
type Options struct {
	// Grid and Near are those of its [Field].
	Grid *nav.Grid
	Near float64
	// Interval is the least seconds from one round to the next. Zero means 0.5.
	Interval float64
}

// New returns a commander with the built-in tactics and analysers. Give it to the AI's Employ and Keep.
func New(game Game, o Options) (*Commander, error) {
	switch {
	case game == nil:
		return nil, errors.New("battle: the game is nil")
	case !(o.Near >= 0) || math.IsInf(o.Near, 1):
		return nil, fmt.Errorf("battle: Options.Near is %v, but must be a distance of 0 or more", o.Near)
	case !(o.Interval >= 0) || math.IsInf(o.Interval, 1):
		return nil, fmt.Errorf("battle: Options.Interval is %v, but must be 0 or more seconds", o.Interval)
	}
	c := &Commander{
		Tactics: NewTactics(), Conflicts: Conflicts{Analysers: Analysers(game)},
		game: game, interval: cmp.Or(o.Interval, 0.5), field: Field{Grid: o.Grid, Near: o.Near},
	}
	c.give = c.order
	c.Roster.Disbanded = func(d *Detachment) { c.Tactics.Stop(&c.field, d) }
	return c, nil
}

// Work carries the round on for about so many work units, and returns how many it spent: none between rounds.
func (c *Commander) Work(units int) (spent int) {
	for spent < units && (c.stage != surveying || c.game.Now() >= c.due) {
		spent += c.step()
	}
	return spent
}

// Rounds returns how many rounds have been finished.
func (c *Commander) Rounds() int { return c.rounds }

// WipedOut reports whether the last survey found no friends. That round ends every objective, task and
// detachment. The commander carries on if it is reinforced.
func (c *Commander) WipedOut() bool { return c.rounds > 0 && len(c.field.Friends) == 0 }

func (c *Commander) step() (units int) {
	f, detachments := &c.field, c.Roster.Detachments()
	switch c.stage {
	case surveying:
		units = c.survey()
	case analysing:
		units = c.Analyst.Analyse(f)
	case planning:
		units = c.Planner.Plan(f, c.Analyst.Objectives())
	case assigning:
		units, c.cursor = c.Roster.Assign(f, c.Planner.Tasks()), 0
	case manoeuvring:
		if c.cursor < len(detachments) {
			c.cursor++
			return c.Tactics.Update(f, &detachments[c.cursor-1])
		}
		c.Conflicts.begin(f)
	case resolving:
		units, done := c.Conflicts.step(f, detachments, c.give)
		if done {
			c.stage, c.rounds = surveying, c.rounds+1
		}
		return units
	}
	c.stage++
	return units
}

func (c *Commander) survey() (units int) {
	f := &c.field
	f.Now, f.Friends, f.Enemies, f.Places, f.Gates = c.game.Now(), f.Friends[:0], f.Enemies[:0], f.Places[:0], f.Gates[:0]
	// The next round must lie ahead even where the interval is lost in rounding.
	c.due = max(f.Now+c.interval, math.Nextafter(f.Now, math.Inf(1)))
	c.game.Survey(f)
	units = 2 * f.tidy()
	c.given = slices.DeleteFunc(c.given, func(s standing) bool { return f.Now-s.since >= repeatAfter })
	return units
}

// order passes an order on, unless the unit has much the same one already.
func (c *Commander) order(o strategy.Order) {
	i, found := find(c.given, o.Unit)
	if found {
		if old := &c.given[i]; old.Verb == o.Verb && old.Target == o.Target && (o.Target != 0 || within(old.At, o.At, c.field.Near/8)) {
			return
		}
	}
	if !c.game.Obey(o) {
		return
	}
	if !found {
		c.given = slices.Insert(c.given, i, standing{})
	}
	c.given[i] = standing{o, c.field.Now}
}

// Code saves or restores the commander, at any point of a round.
func (c *Commander) Code(w *wire.Coder) {
	wire.Int(w, &c.stage)
	w.Int(&c.cursor)
	w.Float(&c.due)
	w.Int(&c.rounds)
	c.field.Code(w)
	c.Analyst.Code(w)
	c.Planner.Code(w)
	c.Roster.Code(w)
	codeList(w, &c.given, func(s *standing, w *wire.Coder) {
		s.Code(w)
		w.Float(&s.since)
	})
	if c.stage == resolving {
		c.Conflicts.code(w, &c.field)
	}
	if c.stage > resolving || c.cursor < 0 {
		w.Fail(errDamaged)
	}
	if w.Err() != nil {
		c.stage, c.cursor = surveying, 0
	}
}
