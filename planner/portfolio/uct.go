package portfolio

import (
	"errors"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
)

// UCT is Monte Carlo tree search with upper confidence bounds (Kocsis and Szepesvári, 2006), for trees too wide for
// [AlphaBeta]. Its playouts are scripted, so it draws no random numbers. A subtree that it has seen whole gets its
// minimax value and no more visits. Its memory grows with [Options.Effort]. The zero value is ready.
type UCT struct {
	// Explore weighs the untried against the promising, on the scale of the game's values; 0.2 unless positive.
	Explore float64

	nodes []node // the root is first, and siblings are together
	at    int    // the cursor's node
}

type node struct {
	parent, first, count int // count is 0 until it has been expanded
	visits               int
	value                float64 // the mean of its visits, or exact once solved
	ours, solved         bool
}

// Reset implements [Method].
func (m *UCT) Reset() { m.nodes, m.at = append(m.nodes[:0], node{}), 0 }

// Step implements [Method].
func (m *UCT) Step(t Tree) (done bool) {
	n, choices := &m.nodes[m.at], t.Choices()
	if choices == 0 || n.visits == 0 && m.at != 0 {
		n.solved = choices == 0
		m.backUp(t, t.Value())
		return m.nodes[0].solved
	}
	if n.count != choices {
		n.first, n.count, n.ours = len(m.nodes), choices, t.Ours()
		for range choices {
			m.nodes = append(m.nodes, node{parent: m.at})
		}
		n = &m.nodes[m.at]
	}
	choice := m.pick(n)
	t.Down(choice)
	m.at = n.first + choice
	return false
}

func (m *UCT) children(n *node) []node { return m.nodes[n.first:][:n.count] }

// pick returns the first child that is untried, or else the unsolved one with the highest bound.
func (m *UCT) pick(n *node) (choice int) {
	explore, doubt, top := 0.2, geom.Log(float64(max(n.visits, 1))), math.Inf(-1)
	if m.Explore > 0 {
		explore = min(m.Explore, math.MaxFloat32)
	}
	for i, child := range m.children(n) {
		if child.visits == 0 {
			return i
		}
		if !n.ours {
			child.value = -child.value
		}
		if bound := child.value + float64(explore*math.Sqrt(doubt/float64(child.visits))); !child.solved && bound > top {
			choice, top = i, bound
		}
	}
	return choice
}

// backUp counts a value in each node from the cursor to the root. Solved children get no visits, so each node counts
// the best of them instead if it would rather have that.
func (m *UCT) backUp(t Tree, value float64) {
	for {
		n := &m.nodes[m.at]
		n.solved = n.solved || n.count > 0
		for _, child := range m.children(n) {
			n.solved = n.solved && child.solved
			if child.solved && better(n.ours, child.value, value) {
				value = child.value
			}
		}
		n.visits++
		if n.solved {
			n.value = value
		} else {
			n.value += (value - n.value) / float64(n.visits)
		}
		m.at = n.parent
		if len(t.Path()) == 0 {
			return
		}
		t.Up()
	}
}

// Best implements [Method].
func (m *UCT) Best(line []int) []int {
	for n := &m.nodes[0]; n.ours && n.count > 0; {
		children, best := m.children(n), 0
		for i, child := range children {
			if child.visits > 0 && child.value > children[best].value {
				best = i
			}
		}
		line, n = append(line, best), &children[best]
	}
	return line
}

// Code implements [Method].
func (m *UCT) Code(c *wire.Coder) {
	c.Int(&m.at)
	wire.Resize(c, &m.nodes)
	sound := m.at >= 0 && m.at < len(m.nodes)
	for i := range m.nodes {
		n := &m.nodes[i]
		c.Int(&n.parent)
		c.Int(&n.first)
		c.Int(&n.count)
		c.Int(&n.visits)
		c.Float(&n.value)
		c.Bool(&n.ours)
		c.Bool(&n.solved)
		leaf, inner := n.first == 0 && n.count == 0, n.first > i && n.count > 0 && n.count <= len(m.nodes)-n.first
		sound = sound && n.parent >= 0 && n.parent <= i && (leaf || inner)
	}
	if !sound {
		c.Fail(errors.New("a saved UCT search is malformed"))
		m.Reset()
	}
}
