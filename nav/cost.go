package nav

// MaxTileCost is the most that a tile can cost.
const MaxTileCost = 255

// Costs are kept in sixteenths, less the 1 that every tile costs.
const (
	costScale = 16
	mostExtra = (MaxTileCost - 1) * costScale
)

// SetCost sets what a class pays for each tile's length that it travels within t. So a step between two centres
// costs its length times the mean of both tiles' costs. Every tile starts at 1, which is the least: for a road, make
// the rest dearer. cost is rounded to a sixteenth and clamped to 1 to [MaxTileCost]; NaN counts as 1.
// A tile off the grid is ignored.
func (g *Grid) SetCost(t Tile, class Class, cost float64) {
	class.check()
	var extra uint16
	if cost > 1 {
		extra = uint16(float64(min(cost, MaxTileCost)*costScale)+0.5) - costScale
	}
	if g.Contains(t) && setPlane(&g.costs[class], g, t, extra) {
		g.edits.note(t)
	}
}

// Cost returns what [Grid.SetCost] has set, whether or not t is passable. Off the grid it is 1.
func (g *Grid) Cost(t Tile, class Class) float64 {
	class.check()
	if !g.Contains(t) {
		return 1
	}
	return float64(planeAt(&g.costs[class], t)+costScale) / costScale
}
