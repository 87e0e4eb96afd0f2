package bt

// Words returns the size of a cursor's memory.
func Words(t *Tree) int { return t.current.Load().words }
