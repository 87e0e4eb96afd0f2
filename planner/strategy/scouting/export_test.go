package scouting

func (in *Intel) Staleness(region int, now float64) float64 { return in.staleness(region, now) }
