package route

import "github.com/noumiso/noumiso/nav"

// A draft over dear ground may have missed cheap ground that lies to one side, such as a road. The cheapest path then takes
// long to find, since the search's estimates are so far too low, and meanwhile the walker goes the wrong way. So that is
// preceded by a search whose estimates are only a little below what the draft costs.
const (
	reviseOverrate     = 0.85 // the cost of a tile in the estimates, over the mean of the draft's
	reviseUnitsPerTile = 2000
	leastReviseHaste   = 0.1
	// reviseShare is the most that a second draft may cost, over the first. It ensures that drafts come to an end.
	reviseShare = 0.9
)

// Outlay is the length and the cost of the legs that a walker has yet to finish.
type Outlay struct{ length, cost float64 }

// Outlay returns that of the route's path.
func (r *Route) Outlay() (o Outlay) {
	for i := max(int(r.next), 1); i < len(r.path); i++ {
		if length := r.path[i].at().Dist(r.path[i-1].at()); r.path[i].toll != byLink {
			o.length, o.cost = o.length+length, o.cost+length+r.tollTo(int32(i))
		}
	}
	return o
}

// Bar returns the cost that another draft must be below.
func (o Outlay) Bar() float64 { return float64(reviseShare * o.cost) }

// Revise follows a Begin with no allowance, and has the finder end with a second draft if it soon finds one below the Bar.
func (f *Finder) Revise(first Outlay) {
	if haste := float64(reviseOverrate*first.cost)/max(first.length, 1) - 1; haste >= leastReviseHaste {
		f.hurry(revising, nav.AStar, haste, int(min(max(first.length, leastDistance), 2*nav.MaxSide))*reviseUnitsPerTile)
		f.bar = first.Bar()
	}
}

// revised ends with the second draft, or goes on to the cheapest path.
func (f *Finder) revised() (spent int, done bool) {
	if f.Status == nav.Found {
		f.Draft, spent = f.Below(f.bar)
	}
	if !f.Draft {
		f.search(whole, f.asked, Endless)
	}
	return spent, f.Draft
}

// Below reports whether the path costs less than something, and returns the units that this has taken.
func (f *Finder) Below(bar float64) (below bool, spent int) {
	n, length := groundFor(f.zones.Grid, f.asked.Mover), lengthOf(f.Path)
	cost := length
	for i := range f.Path {
		cost += float64(n.tollOfLeg(f.Path, i).cost())
	}
	return cost < bar, int(tollUnits * length)
}

// groundFor returns the grid as any mover of a size finds it.
func groundFor(g *nav.Grid, m nav.Mover) (n ground) {
	n.survey(g, &Walker{Radius: m.Radius, Class: m.Class}, new(order))
	return n
}
