package turns

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tiles"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
)

const (
	// What it is worth to miss a friend who would give way, and anyone else who stands. The second is enough to go round
	// a target and its attackers in a room.
	yielderToll = 3 * tiles.StepCost / 2
	standerToll = 8 * tiles.StepCost

	// Within so many steps a chaser heeds its target's every move. Farther off it looks up more seldom, down to once
	// in so many turns.
	closeRange, longestPeriod = 12, 16

	// After waiting so many turns an agent looks for any way round those who stand, and again whenever that has doubled.
	// A chaser does so at that interval.
	patience, chasersPatience = 4, 16
	// With no such way it gives up after the first of these, unless the one in its way is a friend or is itself waiting to
	// move on, and in any case after the second. A chaser never does.
	blockedAfter, jammedAfter = 8, 32
)

// planning is the scratch memory of searches.
type planning struct {
	search   tiles.Search
	tolls    tolls
	requests []request
	ends     []nav.Tile
	corners  []geom.Vec
}

// request is an agent that needs a path. Those with one key share a search.
type request struct {
	key  [3]uint64
	slot int32
	rank int32
}

// plan finds the paths that are needed, and reports whether that has left anything more to decide.
func (s *System) plan() (more bool) {
	s.noticeEdits()
	s.requests = s.requests[:0]
	for i, slot := range s.actors {
		if b := &s.bodies[slot]; b.going && b.placed && !b.there && s.needsPath(b) {
			s.requests = append(s.requests, request{s.keyOf(b), slot, int32(i)})
		}
	}
	slices.SortFunc(s.requests, func(a, b request) int {
		if a.key == b.key {
			return cmp.Compare(a.rank, b.rank)
		}
		return slices.Compare(a.key[:], b.key[:])
	})
	for rest := s.requests; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].key == rest[0].key {
			n++
		}
		more, rest = s.serve(rest[:n]) || more, rest[n:]
	}
	return more
}

// noticeEdits drops the paths that the grid no longer allows.
func (s *System) noticeEdits() {
	if s.version == s.Grid.Version() {
		return
	}
	s.version = s.Grid.Version()
	for slot := range s.bodies {
		if b := &s.bodies[slot]; b.ground != nil && !b.Path.Intact(b.ground, b.At) {
			b.Path.Clear()
			s.Counters.Reroutes++
		}
	}
}

// needsPath is asked in every pass of a round, but looks for reasons to replace a path only in the first.
func (s *System) needsPath(b *body) bool {
	first := !b.planned
	b.planned = true
	switch {
	case b.Path.Len() == 0:
		return true
	case !first:
		return false
	case b.target != 0:
		return s.chaserNeedsPath(b)
	case b.Waited == 0 || s.round > 0 || !b.Points.Ready():
		return tiles.Distance(b.Aim, b.goal.Min) > b.slack()/4
	case b.Waited >= patience && b.Waited&(b.Waited-1) == 0:
		b.Firm = true
		return true
	}
	return (b.Waited <= 2 || b.Waited%4 == 0 || b.Aim != b.goal.Min) && !s.hemmedIn(b)
}

// chaserNeedsPath has those who are far off all seek their ways in the same turns, so that they share the search.
func (s *System) chaserNeedsPath(b *body) bool {
	strayed, slack := tiles.Distance(b.Aim, b.goal.Min), b.slack()
	period := min(1<<bits.Len(uint(slack/4)), longestPeriod)
	beats := func(period int) bool {
		if !s.TurnBased { // agents act in different frames
			return int(b.Waited)%period == 0
		}
		return s.round == 0 && s.Number%period == 0
	}
	switch {
	case b.Waited == 0:
		return strayed > slack/2 || beats(period) && (strayed > slack/8 || !b.Path.Whole() && b.Path.Len() <= 2*period)
	case s.hemmedIn(b):
		return false
	case b.Waited >= chasersPatience && beats(chasersPatience):
		b.Firm = true
		return true
	}
	return strayed > slack/2 || slack == 0 && b.Waited <= 2 || beats(max(period, 4))
}

// slack returns by how many steps an agent is beyond close range of its goal.
func (b *body) slack() int { return max(tiles.Distance(b.tile, b.goal.Min)-closeRange, 0) }

// hemmedIn reports whether an agent has no free tile to step to.
func (s *System) hemmedIn(b *body) bool {
	for d := range tiles.Directions {
		if to := d.From(b.tile); b.ground.Open(to) && s.blocker(b, to) == nil && b.ground.Allows(b.tile, d) {
			return false
		}
	}
	return true
}

// keyOf packs all that a search and its tolls depend on.
func (s *System) keyOf(b *body) [3]uint64 {
	bit := func(set bool) uint64 {
		if set {
			return 1
		}
		return 0
	}
	sharers := uint64(b.target)
	for _, p := range b.points {
		sharers = rng.Mix(rng.Mix(sharers+math.Float64bits(p.X)) + math.Float64bits(p.Y))
	}
	if b.ground.Size > 1 && !b.moving() { // its own tiles are an obstacle to all but itself
		sharers = uint64(b.who)
	}
	slot := b.slot()
	return [3]uint64{
		uint64(uint16(b.goal.Min.X))<<48 | uint64(uint16(b.goal.Min.Y))<<32 | uint64(math.Float32bits(float32(b.within))),
		uint64(b.build)<<32 | uint64(s.Team[slot])<<16 | uint64(uint8(s.Motion[slot].Priority))<<8 |
			bit(b.Shuns)<<2 | bit(b.Firm)<<1 | bit(b.solid),
		sharers,
	}
}

// serve finds the paths of those who share a search, and reports whether any has none.
func (s *System) serve(group []request) (failed bool) {
	first := &s.bodies[group[0].slot]
	starts := nav.Area{Min: first.tile, Max: first.tile}
	for _, r := range group[1:] {
		t := s.bodies[r.slot].tile
		starts = nav.Area{
			Min: nav.Tile{X: min(starts.Min.X, t.X), Y: min(starts.Min.Y, t.Y)},
			Max: nav.Tile{X: max(starts.Max.X, t.X), Y: max(starts.Max.Y, t.Y)},
		}
	}
	s.listEnds(first)
	s.begin(first, starts, nil)
	lost := group[:0]
	for _, r := range group {
		if !s.find(&s.bodies[r.slot]) {
			lost = append(lost, r)
		}
	}
	for _, r := range lost {
		s.fallBack(&s.bodies[r.slot])
	}
	return len(lost) > 0
}

// goRound looks for a way past one who has turned out to be in the way.
func (s *System) goRound(b, blocker *body) {
	b.setBack()
	s.listEnds(b)
	s.begin(b, nav.Area{Min: b.tile, Max: b.tile}, blocker)
	s.find(b)
}

func (s *System) listEnds(b *body) {
	s.ends = s.ends[:0]
	if len(b.points) == 0 {
		s.ends = b.ground.AppendEnds(s.ends, &b.goal)
	}
	if b.goal.Held { // so that it waits at a link whose far end its target stands on
		s.ends = b.ground.AppendArrivals(s.ends, b.goal.Area)
	}
	for _, p := range b.points {
		goal := b.ground.GoalAt(p, b.within)
		s.ends = b.ground.AppendEnds(s.ends, &goal)
	}
}

func (s *System) begin(b *body, starts nav.Area, blocker *body) {
	s.tolls = tolls{s, b, blocker, b.Firm, b.Shuns}
	s.search.Begin(b.ground, &s.board, &s.tolls, starts, s.ends)
}

// find gives an agent its path from the search, and reports whether there is any.
func (s *System) find(b *body) bool {
	if b.target == 0 && b.Waited >= jammedAfter || !b.ground.MayReach(b.tile, s.ends) || !s.search.Find(b.tile, &b.Path) {
		return false
	}
	b.Aim = b.goal.Min
	s.Counters.Paths++
	s.showPath(b)
	return true
}

func (s *System) showPath(b *body) {
	s.corners = b.Path.AppendCorners(s.corners[:0], b.ground, b.tile)
	end := b.point
	if last := len(s.corners) - 1; last >= 0 && (b.Path.Whole() || !end.IsFinite()) {
		end, s.corners = s.corners[last], s.corners[:last]
	}
	s.Walkers.Route(b.slot()).Show(s.Grid, s.corners, end, &s.Paths)
}

// fallBack is for an agent whose search has found no way.
func (s *System) fallBack(b *body) {
	var other *body
	if move, ok := b.Path.Next(b.ground, b.tile); ok {
		other = s.blocker(b, move.To)
	}
	barred := other != nil && !s.obliges(other, b)
	if b.Firm && (barred || b.desperate()) && s.shun(b) {
		return
	}
	if b.target == 0 && b.Waited >= jammedAfter && other != nil && !other.spent { // friends who are not busy will let it by
		b.Waited = jammedAfter / 2
		if s.shun(b) {
			return
		}
		b.Waited = jammedAfter
	}
	hopeless := barred && (!other.going || other.there || opposes(other, b))
	givesUp := b.target == 0 && other != nil && (b.Waited >= jammedAfter || b.Waited >= blockedAfter && hopeless)
	switch {
	case givesUp && b.partial:
		s.reach(b, true)
	case givesUp && other.going:
		s.miss(b, nav.Jammed, other.who, s.Position[other.slot()])
	case givesUp:
		s.miss(b, nav.Blocked, other.who, s.Position[other.slot()])
	case b.Waited >= jammedAfter && b.target == 0: // the way has just come free
		b.Waited, b.Firm = 0, false
	case b.Firm || b.Shuns:
		b.Firm, b.Shuns = false, b.Firm && b.Shuns // the stricter is dropped first
		if b.Waited == 0 {
			b.Path.Clear()
		}
	default:
		s.goNear(b)
	}
}

// desperate reports whether an agent is half way to giving up among friends.
func (b *body) desperate() bool { return b.target == 0 && b.Waited >= jammedAfter/2 }

// shun is for an agent with no way round all who stand. It looks for one on which only friends do, and reports whether there is any.
func (s *System) shun(b *body) bool {
	b.Firm, b.Shuns = false, true
	s.listEnds(b)
	s.begin(b, nav.Area{Min: b.tile, Max: b.tile}, nil)
	found := s.find(b)
	b.Firm, b.Shuns = !found, found
	return found
}

// goNear is for an agent that walls keep from its goal. If its order is partial, it goes as near as it can.
func (s *System) goNear(b *body) {
	goal, where := b.goal, b.point
	for i, p := range b.points {
		if at := s.Position[b.slot()]; i == 0 || p.Dist(at) < where.Dist(at) {
			goal, where = b.ground.GoalAt(p, b.within), p
		}
	}
	if !b.partial || !where.IsFinite() {
		s.miss(b, b.ground.Hindrance(b.tile, &goal), 0, where)
		return
	}
	s.ends = append(s.ends[:0], b.ground.StandIn(b.tile, &goal))
	s.begin(b, nav.Area{Min: b.tile, Max: b.tile}, nil)
	if s.ends[0] == b.tile || !s.find(b) {
		s.reach(b, true)
	}
}

// tolls is how a seeker, and all who share its search, regard the bodies in their way.
type tolls struct {
	s       *System
	seeker  *body
	blocker *body // has not moved on, whatever its order says
	firm    bool
	shuns   bool
}

func (t *tolls) Toll(holder int) uint32 {
	switch other := &t.s.bodies[holder]; {
	case !t.seeker.solid || other == t.seeker && other.ground.Size > 1:
		return 0
	case other.moving() && other != t.blocker && other.who != t.seeker.target:
		return 0
	case t.firm || t.shuns && !t.s.obliges(other, t.seeker):
		return tiles.Wall
	case !other.going && other != t.blocker && other.who != t.seeker.target && t.s.yields(other, t.seeker):
		return yielderToll
	}
	return standerToll
}
