package economy

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/strategy"
)

// Deposit is a place to gather from.
type Deposit struct {
	ID       strategy.ID
	At       geom.Vec
	Resource int
	// Seats is how many can gather there at full speed.
	Seats int
}

// Foreman keeps gatherers at work. The zero value is ready to use. It holds only scratch memory, so it has nothing
// to save.
type Foreman struct {
	vacant []int
	spare  []int
}

// Staff appends a Gather order for each worker that has no seat, to the nearest deposit with one free. A worker's Target
// is its deposit. Deposits of the wanted resource, such as [Manager.Short], are filled first; if nobody is spare, one
// worker a call is moved to them from another resource. With wanted at -1 all are alike.
func (f *Foreman) Staff(dst []strategy.Order, workers []strategy.Unit, deposits []Deposit, wanted int) (orders []strategy.Order, units int) {
	f.vacant, f.spare = f.vacant[:0], f.spare[:0]
	for _, d := range deposits {
		f.vacant = append(f.vacant, d.Seats)
	}
	movable := -1
	for w := range workers {
		d := slices.IndexFunc(deposits, func(d Deposit) bool { return d.ID == workers[w].Target })
		if d < 0 || f.vacant[d] <= 0 {
			f.spare = append(f.spare, w)
			continue
		}
		f.vacant[d]--
		if wanted >= 0 && deposits[d].Resource != wanted {
			movable = w
		}
	}
	seat := func(w *strategy.Unit, resource int) bool {
		best := -1
		for i, d := range deposits {
			if f.vacant[i] > 0 && (resource < 0 || d.Resource == resource) && (best < 0 || d.At.Dist(w.At) < deposits[best].At.Dist(w.At)) {
				best = i
			}
		}
		if best >= 0 {
			f.vacant[best]--
			dst = append(dst, strategy.Order{Unit: w.ID, Verb: strategy.Gather, Target: deposits[best].ID, At: deposits[best].At})
		}
		return best >= 0
	}
	for _, w := range f.spare {
		if !seat(&workers[w], wanted) {
			seat(&workers[w], -1)
		}
	}
	if len(f.spare) == 0 && movable >= 0 {
		seat(&workers[movable], wanted)
	}
	return dst, 1 + len(workers)*(1+len(deposits)/2)
}
