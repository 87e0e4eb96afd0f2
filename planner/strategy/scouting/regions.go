package scouting

import (
	"fmt"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
)

// Class says how much a region matters.
type Class uint8

// The classes. Each grows stale four times as fast as the one before it.
const (
	// Incidental is looked at when there is nothing better to do.
	Incidental Class = iota
	// MainRoute lies on the way from home to where the enemy may be.
	MainRoute
	// SearchFirst is where the enemy may have a base.
	SearchFirst
)

// String returns its name in lower case.
func (c Class) String() string {
	return [...]string{"incidental", "main route", "search first", "invalid"}[min(c, SearchFirst+1)]
}

// Region is a part of the map. It counts as visited whenever At is in sight.
type Region struct {
	At    geom.Vec
	Class Class
}

type region struct {
	Region
	visited float64
	scout   strategy.ID // on its way here
}

// unvisited is so long ago that an unseen base comes before anything that has been seen.
const unvisited = -3600

// Survey divides what can be walked to from home into squares of side tiles. A square that holds one of the likely
// places of the enemy is SearchFirst, and one on the way to such a place is a MainRoute. It is for the start of a level.
func Survey(grid *nav.Grid, home geom.Vec, likely []geom.Vec, side int) ([]Region, error) {
	if grid == nil || side < 1 {
		return nil, fmt.Errorf("scouting: a survey needs a grid, and a side of 1 tile or more, not %d", side)
	}
	side = min(side, nav.MaxSide)
	from, ok := grid.NearestWalkable(home, side)
	if !ok {
		return nil, fmt.Errorf("scouting: there is no ground within %d tiles of home, at %v", side, home)
	}
	square := func(t nav.Tile) nav.Tile { return nav.Tile{X: t.X / side, Y: t.Y / side} }
	var regions []Region
	classes := map[nav.Tile]Class{}
	var search nav.Search
	for _, place := range likely {
		to, ok := grid.NearestWalkable(place, side)
		if !ok || !grid.Connected(from, to) {
			return nil, fmt.Errorf("scouting: no way leads from home to %v", place)
		}
		regions, classes[square(to)] = append(regions, Region{grid.Center(to), SearchFirst}), SearchFirst
		search.Begin(grid, nav.Request{From: from, To: to})
		search.Work(math.MaxInt)
		path := search.AppendPath(nil)
		for i := 1; i < len(path); i++ {
			for t := path[i-1]; t != path[i]; t.X, t.Y = t.X+sign(path[i].X-t.X), t.Y+sign(path[i].Y-t.Y) {
				classes[square(t)] = max(classes[square(t)], MainRoute)
			}
		}
	}
	width, height := grid.Size()
	for y := 0; y < height; y += side {
		for x := 0; x < width; x += side {
			own := square(nav.Tile{X: x, Y: y})
			middle := grid.Center(nav.Tile{X: (x + min(x+side, width)) / 2, Y: (y + min(y+side, height)) / 2})
			if t, ok := grid.NearestWalkable(middle, side/2); ok && square(t) == own && classes[own] != SearchFirst && grid.Connected(from, t) {
				regions = append(regions, Region{grid.Center(t), classes[own]})
			}
		}
	}
	return regions, nil
}

func sign(n int) int { return max(-1, min(n, 1)) }

func (in *Intel) visit(w World, now float64) (units int) {
	for i := range in.regions {
		if r := &in.regions[i]; w.Sees(r.At) {
			r.visited, r.scout = now, 0
		}
	}
	return len(in.regions)
}

// staleness returns how many seconds ago a region was last visited. Regions are numbered as in the Options, and
// start an hour stale.
func (in *Intel) staleness(region int, now float64) float64 { return now - in.regions[region].visited }

// Send appends a Move order for each scout, to the region whose staleness, weighed by its class, is greatest for
// the length of the walk. Scouts keep their regions until those are seen, and no two share one.
//
// List every scout in each call. The region of one that is missing counts as visited, so that the next does not
// walk straight into whatever killed it.
func (in *Intel) Send(dst []strategy.Order, scouts []strategy.Unit, now float64) (orders []strategy.Order, units int) {
	for i := range in.regions {
		r := &in.regions[i]
		if r.scout != 0 && !slices.ContainsFunc(scouts, func(u strategy.Unit) bool { return u.ID == r.scout }) {
			r.visited, r.scout = now, 0
		}
	}
	for _, u := range scouts {
		i := slices.IndexFunc(in.regions, func(r region) bool { return r.scout == u.ID })
		units += len(in.regions) / 2
		if i < 0 {
			i = in.stalest(u.At, now)
			units += len(in.regions) * (1 + len(in.sightings)/4)
		}
		if i >= 0 {
			in.regions[i].scout = u.ID
			dst = append(dst, strategy.Order{Unit: u.ID, Verb: strategy.Move, At: in.regions[i].At})
		}
	}
	return dst, 1 + units
}

func (in *Intel) stalest(from geom.Vec, now float64) int {
	span := 0. // of the map, so that the game's unit of length does not matter
	for _, r := range in.regions {
		span = max(span, r.At.Dist(from))
	}
	best, most := -1, 0.
	for i, r := range in.regions {
		worth := in.staleness(i, now) * float64(int(1)<<(2*in.class(r.Region, span/8))) / (span + r.At.Dist(from))
		if r.scout == 0 && worth > most {
			best, most = i, worth
		}
	}
	return best
}

// class is SearchFirst near a known building. An informed side does not trouble to search where there is none.
func (in *Intel) class(r Region, near float64) Class {
	for i := range in.sightings {
		if s := &in.sightings[i]; s.At.Dist(r.At) <= near && (in.options.Fixed == nil || in.fixed(s.Kind)) {
			return SearchFirst
		}
	}
	if in.options.Mode == Informed {
		return min(r.Class, MainRoute)
	}
	return r.Class
}
