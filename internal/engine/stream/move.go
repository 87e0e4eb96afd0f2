package stream

// Reset closes every stream after a move of the grid. Those who are still held up ask for another.
func (s *Set) Reset() {
	grid, crowd := s.grid, s.crowd
	*s = Set{now: s.now}
	s.Init(grid, crowd)
}
