package tiles

// point is how many parts an action point has. Every whole number up to 16 divides it, so thirds and the like add up exactly.
const point = 720720

// MaxPoints is the most that an agent gains in a turn, and the most that one action costs.
const MaxPoints = 1 << 20

// Points is an agent's action points.
type Points struct {
	// Left is in parts of a point, and is negative for a debt.
	Left int64
	// Allowance is what the turn began with, for one that cannot run into debt, and otherwise 0.
	Allowance int64
}

func parts(points float64) int64 {
	if !(points > 0) {
		return 0
	}
	return int64(float64(min(points, MaxPoints)*point) + 0.5)
}

// Allow begins a turn with so many points, whatever the last has left.
func (p *Points) Allow(points float64) { p.Left, p.Allowance = parts(points), parts(points) }

// Gain begins a turn. It drops the whole points that were not used, as if they had been spent on waiting. But a slow agent
// that could have acted still can, or two who act in different turns could never swap.
func (p *Points) Gain(points float64) {
	if p.Left >= point {
		p.Left = max(p.Left%point, point-max(parts(points), 1))
	}
	p.Left, p.Allowance = p.Left+parts(points), 0
}

// Charge is Gain for a frame of real time. One whole point is kept, so that an agent at rest can act at once.
func (p *Points) Charge(points float64) { p.Left, p.Allowance = min(p.Left, point-1)+parts(points), 0 }

// Ready reports whether the agent can act.
func (p *Points) Ready() bool { return p.Left >= point || p.Allowance > 0 && p.Left > 0 }

// Affords reports whether it can do what costs so much. What costs more than an allowance takes a whole turn.
func (p *Points) Affords(price float64) bool {
	return p.Ready() && (p.Allowance == 0 || p.Left == p.Allowance || p.Left >= parts(price))
}

// Spend pays a price, or returns false if it cannot.
func (p *Points) Spend(price float64) bool {
	if !p.Affords(price) {
		return false
	}
	p.Left -= parts(price)
	return true
}

// Count returns the points that are left.
func (p *Points) Count() float64 {
	if p.Allowance > 0 && p.Left < 0 {
		return 0
	}
	return float64(p.Left) / point
}
