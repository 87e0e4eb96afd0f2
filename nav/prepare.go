package nav

import "github.com/noumiso/noumiso/internal/hidden"

// Prepare builds now what the layer's first [Layer.Connected] and its first search would, for the whole grid, and what sight needs of fences.
//
// An AI does that in New for walkers that fit a tile. On a grid of over 256×256 tiles it builds any other layer when that is
// first given an order, at about 1 ms a frame outside the budget, while its routes and squads wait. Its Counters.BuildUnits
// counts that work, and its Prepare method does it beforehand. A call that cannot wait, such as a queued Send, builds the
// rest at once.
func (l *Layer) Prepare() {
	l.refreshRegions()
	l.freshLanes()
	if g := hidden.Of(l.grid).Inner(); g.fenced {
		g.screens()
	}
}

// PrepareRegions does one step towards what [Layer.Connected] needs. Call it with 0, 1 and so on, until it reports the last.
// It returns the work units that the step is worth. Those follow from the tiles, whether or not it had been done before.
func (m *layerMachinery) PrepareRegions(step int) (units int, last bool) {
	l := (*Layer)(m)
	const blockWork, reachWork, fenceWork = 250, 60, 60
	steps := l.regions.steps(l)
	if l.reach > 0 && l.grid.fenced {
		if step < steps {
			return l.prepareLedges(max(step, 0)), false
		}
		step -= steps
	}
	step = min(max(step, 0), steps-1)
	l.lazyRegions.build(l, &l.regions, step+1)
	units = blockWork + reachWork*l.reach + 3*len(l.regions.blocks[step].piece)/2
	if l.fencesNear(l.grid.edits.corner(step)) != nil {
		units += blockWork + fenceWork*l.reach*l.reach
	}
	return units, step == steps-1
}

func (l *Layer) prepareLedges(block int) (units int) {
	const lookWork, blockWork, reachWork = 100, 1000, 600
	l.fences.build(l, ledges{}, block+1)
	if l.ledgesNear(block) {
		return blockWork + reachWork*l.reach<<l.lattice
	}
	return lookWork
}

// PrepareSearch is PrepareRegions for what else a [Search] needs. It follows that.
func (m *layerMachinery) PrepareSearch(step int) (units int, last bool) {
	l := (*Layer)(m)
	steps := l.lanes.steps(l)
	step = min(max(step, 0), steps-1)
	l.lazyLanes.build(l, &l.lanes, step+1)
	_, stripe := l.grid.stripe(step)
	units = 2 * (stripe.Max.X + 1) // two for each word
	if l.grid.fenced {
		units *= 4
	}
	return units, step == steps-1
}
