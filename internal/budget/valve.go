package budget

// Valve cuts a budget while frames take too long. The zero value is wide open.
type Valve struct {
	limit, full int // limit is 0 while it is open
}

// leastShare keeps every queue moving, even if the rest of the frame is too slow by itself.
const leastShare = 32

// Allow returns how much of a budget may be spent.
func (v *Valve) Allow(full int) int {
	if v.full = full; v.limit == 0 {
		return full
	}
	return min(full, max(v.limit, full/leastShare, 1))
}

// Adjust takes a frame's time as a share of what it should be, and the units that it spent.
func (v *Valve) Adjust(load float64, spent int) {
	switch allowed := v.Allow(v.full); {
	case load > 1: // what was not spent cannot be saved
		v.limit = max(1, int(float64(min(allowed, max(spent, allowed/2)))/min(load, 1.25)))
	case load < 0.95 && v.limit > 0:
		if v.limit = allowed + allowed/32 + 1; v.limit >= v.full {
			v.limit = 0
		}
	}
}
