package portfolio

import (
	"math"

	"github.com/noumiso/noumiso/internal/wire"
)

// AlphaBeta is minimax with pruning, deepened a round at a time. Ties go to the earlier offer. If the effort runs out,
// it answers from the deepest pass that it finished, or from as much of the first as it did. The zero value is ready.
type AlphaBeta struct {
	passes       int      // that are finished
	deeper       bool     // this pass has stopped short of a leaf
	windows      []window // by depth, down to the cursor
	line, proven []int    // the best of this pass, and of the last
}

// window is the range of values that matter at a node, and its next child.
type window struct {
	alpha, beta float64
	next        int
}

// Reset implements [Method].
func (m *AlphaBeta) Reset() {
	*m = AlphaBeta{windows: m.windows[:0], line: m.line[:0], proven: m.proven[:0]}
}

// Step implements [Method].
func (m *AlphaBeta) Step(t Tree) (done bool) {
	depth := len(t.Path())
	for len(m.windows) <= depth {
		m.windows = append(m.windows, window{alpha: math.Inf(-1), beta: math.Inf(1)})
	}
	w := &m.windows[depth]
	value := w.beta
	switch choices := t.Choices(); {
	case choices == 0 || t.Round() > m.passes:
		value, m.deeper = t.Value(), m.deeper || choices > 0
	case w.next < choices && w.alpha < w.beta:
		t.Down(w.next)
		w.next++
		m.windows = append(m.windows, window{alpha: w.alpha, beta: w.beta})
		return false
	case t.Ours():
		value = w.alpha
	}
	m.windows = m.windows[:depth]
	if depth == 0 {
		done = !m.deeper
		m.passes, m.deeper, m.proven = m.passes+1, false, append(m.proven[:0], m.line...)
		return done
	}
	parent := &m.windows[depth-1]
	if depth == t.Deciding() && value > parent.alpha {
		m.line = append(m.line[:0], t.Path()...)
	}
	t.Up()
	if t.Ours() {
		parent.alpha = max(parent.alpha, value)
	} else {
		parent.beta = min(parent.beta, value)
	}
	return false
}

// Best implements [Method].
func (m *AlphaBeta) Best(line []int) []int {
	if m.passes == 0 {
		return append(line, m.line...)
	}
	return append(line, m.proven...)
}

// Code implements [Method].
func (m *AlphaBeta) Code(c *wire.Coder) {
	c.Int(&m.passes)
	c.Bool(&m.deeper)
	codeInts(c, &m.line)
	codeInts(c, &m.proven)
	wire.Resize(c, &m.windows)
	for i := range m.windows {
		w := &m.windows[i]
		c.Float(&w.alpha)
		c.Float(&w.beta)
		c.Int(&w.next)
		w.next = max(w.next, 0)
	}
}
