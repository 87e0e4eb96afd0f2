package squads

import (
	"errors"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// A fighter sets its route aside and walks straight at its foe, so a fight needs no search and the order, with its
// tour, its queue and its spot in a convoy, is still there afterwards. Times are in seconds.
const (
	freshFor    = 1   // how long an enemy that is not in view counts as sensed
	chaseFor    = 3   // how long a chaser may get no nearer, before it goes on with its order
	restFor     = 2   // and how long it then turns aside for nobody
	chaseGain   = 0.5 // how many tiles nearer is headway
	closeShare  = 0.9 // the share of its reach to which a route takes it, so that it is engaged before that arrives
	blockedLag  = 0.6 // the lag at which a chaser steps round those who are in its way
	unarmedRank = 1e9 // tiles added to the distance of a foe that cannot strike back
)

var (
	errPilotedFighter = errors.New("an agent that flies, jumps or takes turns has a Weapon, which only walkers use: give it an attack task in its tree")
	errBlindFighter   = errors.New("an agent without Sensors has an attack-move or holds its position, but can find no enemy: give it a Sight")
	errBlindTower     = errors.New("an armed agent has no Sensors and no Route, so it can find no enemy by itself: give it a Sight")
	errNoFighter      = errors.New("an order has Fight: Attack, but no agent has a weapon: call Arm first")
)

// runFights takes every armed agent through a frame.
func (sq *System) runFights() {
	sq.dropDeadFighters()
	for i := range sq.fighters {
		if f := &sq.fighters[i]; sq.Settled(f.who) {
			sq.fight(f)
		}
	}
}

// strike tells the game of this frame's blows. It comes last, since the game may spawn and remove agents.
func (sq *System) strike() {
	blows := sq.blows
	sq.blows = blows[:0]
	for _, b := range blows {
		if sq.OnStrike != nil && sq.Alive(b.who) && sq.Alive(b.foe) {
			sq.OnStrike(b.who, b.foe)
		}
	}
}

func (sq *System) dropDeadFighters() {
	for i := range sq.fighters { // DeleteFunc copies each that it tries, and in most frames nobody has died
		if !sq.Alive(sq.fighters[i].who) {
			sq.fighters = slices.DeleteFunc(sq.fighters, func(f fighter) bool { return !sq.Alive(f.who) })
			return
		}
	}
}

func (sq *System) fight(f *fighter) {
	slot := f.who.Slot()
	r, foe, was := sq.Route(slot), f.foe, f.inReach
	switch flags := sq.Flags[slot]; {
	case flags&table.Piloted != 0:
		sq.Warn(errPilotedFighter)
		f.foe, f.inReach = 0, false
	case flags&(table.Aboard|table.OnLink) != 0, r != nil && r.Progress().Active() && r.Fight() == nav.Ignore:
		f.foe, f.inReach = 0, false
	case sq.reviews(f.who) || r != nil && r.Ticket() != f.ticket || foe != 0 && !sq.Alive(foe):
		sq.review(f, r)
	case foe != 0 && was != sq.inRange(f, foe):
		sq.review(f, r)
	case foe == 0 && r != nil && r.Fight() == nav.Attack && sq.Alive(r.Target()) && sq.inRange(f, r.Target()):
		sq.review(f, r)
	}
	if r != nil {
		f.ticket = r.Ticket()
		if r.Fight() == nav.Attack {
			sq.engage(f, r)
		}
	}
	if f.inReach != was || f.inReach && f.foe != foe {
		sq.showTarget(f)
	}
	if !f.inReach {
		return
	}
	if sq.Flags[slot]&(table.HostFaces|table.Aiming) == 0 && !(sq.Motion[slot].Acceleration > 0) {
		sq.Turn(slot, sq.Position[f.foe.Slot()].Sub(sq.Position[slot]))
	}
	if sq.Seconds >= f.ready {
		// Counting from the last deadline keeps the rate exact, whatever the length of a frame.
		if sq.Seconds-f.ready > sq.Delta {
			f.ready = sq.Seconds
		}
		for n := 0; f.ready <= sq.Seconds && n < mostBlows; n++ {
			f.ready, sq.blows = f.ready+f.Reload, append(sq.blows, blow{f.who, f.foe})
		}
	}
}

// mostBlows is how many one agent lands in a frame.
const mostBlows = 16

// engage has the route of an attack wait while there is a foe, and closes with that.
func (sq *System) engage(f *fighter, r *route.Route) {
	slot := f.who.Slot()
	if f.foe == 0 {
		if r.Fights() {
			r.Retry()
			sq.Flags[slot] |= table.Walking
		}
		return
	}
	at := sq.Position[f.foe.Slot()]
	if !r.Fights() || r.Failure().Blocker != f.foe {
		r.Engage(f.foe, sq.Map.TileAt(at))
		sq.LetGo(slot)
	}
	if f.inReach || sq.Flags[slot]&table.HoldsMove != 0 {
		return
	}
	b := sq.Body(f.who)
	way := at.Sub(b.Position)
	move := way.Unit()
	if f.blocked { // always to one side, so that it gets round
		side := float64(f.who.Serial()%2*2) - 1
		move = move.Add(geom.Vec{X: -move.Y, Y: move.X}.Scale(2 * side)).Unit()
	}
	if stride, left := float64(b.Speed*sq.Delta), way.Len()-sq.span(f, f.foe)+float64(f.Reach/2); stride > left && left > 0 {
		move = move.Scale(left / stride)
	}
	sq.drive(f.who, move)
}

// span returns the distance between centres at which a foe is in reach.
func (sq *System) span(f *fighter, foe table.Entity) float64 {
	return f.Reach + float64(float64(sq.Motion[f.who.Slot()].Radius+sq.Motion[foe.Slot()].Radius)*sq.Tile)
}

// inRange reports whether a foe is near enough to strike, walls aside.
func (sq *System) inRange(f *fighter, foe table.Entity) bool {
	return sq.Position[f.who.Slot()].Dist(sq.Position[foe.Slot()]) <= sq.span(f, foe)
}

// review chooses a fighter's foe: the order's target, or the one that it was told to prefer, or the one that it is at
// grips with, or else the nearest.
func (sq *System) review(f *fighter, r *route.Route) {
	attacks, last := r != nil && r.Fight() == nav.Attack, f.foe
	chase := 0.
	if attacks && sq.Seconds >= f.restUntil && sq.able(f.who) {
		chase = f.Chase
	}
	if !sq.Alive(f.preferred) || r != nil && r.Ticket() != f.ticket && f.preferred == last {
		f.preferred = 0
	}
	atGrips := f.inReach && sq.hostile(f, last) && sq.armed(last)
	f.foe, f.inReach = 0, false
	switch {
	case attacks && r.Target() != 0 && (r.Progress().Active() || sq.Alive(r.Target())):
		sq.hunt(f, r)
	case f.preferred != 0 && sq.take(f, f.preferred, chase):
	case atGrips && sq.take(f, last, 0):
		f.preferred = 0
	default:
		f.preferred = 0
		sq.takeNearest(f, r, chase)
	}
	sq.watchChase(f, last)
}

// hunt leaves the way to an order's target to its route, until that is in reach.
func (sq *System) hunt(f *fighter, r *route.Route) {
	target := r.Target()
	if !sq.Alive(target) || sq.take(f, target, 0) {
		return
	}
	o := r.Order()
	if within := sq.span(f, target) - float64((1-closeShare)*f.Reach); float32(o.Within) != float32(within) {
		o.Within = within
		r.Amend(o, nav.Once)
	}
	if r.Progress() == nav.Arrived && !r.FellShort() {
		r.Engage(target, nav.Tile{}) // so that it sets off again
	}
}

func (sq *System) takeNearest(f *fighter, r *route.Route, chase float64) {
	memory := sq.MemoryOf(f.who.Slot())
	if memory == nil {
		if r == nil {
			sq.Warn(errBlindTower)
		} else if r.Fight() != nav.Ignore {
			sq.Warn(errBlindFighter)
		}
		return
	}
	at, best, records := sq.Position[f.who.Slot()], math.Inf(1), memory.Records()
	for i := range records {
		foe := records[i].Who
		if records[i].Age(sq.Seconds) > freshFor || !sq.Alive(foe) {
			continue
		}
		gap := at.Dist(sq.Position[foe.Slot()]) - sq.span(f, foe)
		if !(gap <= max(chase, 0) && gap < best) || !sq.hostile(f, foe) {
			continue
		}
		if !sq.armed(foe) {
			gap += float64(unarmedRank * sq.Tile)
		}
		if gap < best && sq.take(f, foe, chase) {
			best = gap
		}
	}
}

func (sq *System) hostile(f *fighter, other table.Entity) bool {
	return sq.Alive(other) && sq.Scene.Relations.Of(sq.Team[f.who.Slot()], sq.Team[other.Slot()]) == sensors.Hostile
}

// take makes an agent the fighter's foe if that is in reach, or is within some distance of that by a straight walk.
func (sq *System) take(f *fighter, foe table.Entity, chase float64) bool {
	slot := f.who.Slot()
	at, there, span := sq.Position[slot], sq.Position[foe.Slot()], sq.span(f, foe)
	gap := at.Dist(there) - span
	if !(gap <= max(chase, 0)) || foe == f.who || sq.Flags[foe.Slot()]&table.Aboard != 0 {
		return false
	}
	from := at
	if gap > 0 {
		from = at.Add(there.Sub(at).Unit().Scale(gap + float64(f.Reach/8)))
	}
	floor := sq.Grid.Layer(nav.Mover{Class: sq.Motion[slot].Class})
	open := nav.Range{Center: there, Radius: span}.Holds(floor, from) ||
		gap <= 0 && tilemath.VisibleFromWalls(sq.Map, sq.Eye(f.who, at), sq.Eye(foe, there))
	if !open || gap > 0 && !sq.sees(f.who, from) {
		return false
	}
	f.foe, f.inReach = foe, gap <= 0
	return true
}

// watchChase has a chaser step round those in its way, and give up for a while if that gets it no nearer to anyone.
func (sq *System) watchChase(f *fighter, last table.Entity) {
	if f.foe == 0 || f.inReach {
		f.since, f.nearest, f.blocked = sq.Seconds, math.MaxFloat64, false
		return
	}
	b := sq.Body(f.who)
	f.blocked = last != 0 && f.nearest < math.MaxFloat64 && b.Velocity.Len() < (1-blockedLag)*b.Speed
	switch distance := b.Position.Dist(sq.Position[f.foe.Slot()]); {
	case distance < f.nearest-float64(chaseGain*sq.Tile) || !sq.Alive(last):
		f.since, f.nearest = sq.Seconds, distance
	case sq.Seconds-f.since > chaseFor:
		f.foe, f.restUntil = 0, sq.Seconds+restFor
	}
}

func (sq *System) showTarget(f *fighter) {
	board := sq.Board[f.who.Slot()]
	switch {
	case board == nil || f.Target.IsZero():
	case f.inReach:
		f.Target.Set(board, f.foe)
	default:
		f.Target.Clear(board)
	}
}
