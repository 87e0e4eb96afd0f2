package portfolio

import "github.com/noumiso/noumiso/internal/wire"

// Tree is a cursor in the tree of choices. At each node one group picks a script. In a round the searching side's
// groups pick first and then the enemy's, after which the game moves on. The tree charges for the work that it does.
type Tree interface {
	// Choices returns the number of children, which is 0 at a leaf. Child 0 is the group's usual script.
	Choices() int
	// Ours reports whether the searching side picks here. It is false at a leaf.
	Ours() bool
	// Down moves to a child, and Up back to the parent.
	Down(choice int)
	Up()
	// Path returns the choices that lead here. It is valid until the cursor moves.
	Path() []int
	// Round returns the number of rounds that have been played on the way here.
	Round() int
	// Deciding returns how many choices from the root make up the answer: ours in the first round. It is at least 1.
	Deciding() int
	// Value finishes any round that has begun with usual scripts, plays out, and says how well the searching side stands.
	Value() float64
}

// Method is a way to search a [Tree]. It holds one search's progress.
type Method interface {
	// Reset forgets the last search. The next Step finds the cursor at the root.
	Reset()
	// Step does a little work, such as one Down or one Value, and reports whether the search is complete.
	// The cursor stays where it is between steps.
	Step(t Tree) (done bool)
	// Best appends the best choices from the root that are known so far. Any that it leaves off count as 0.
	Best(line []int) []int
	// Code saves or restores the progress, apart from the cursor. Its argument is a *noumiso.Coder.
	Code(c *wire.Coder)
}

// better reports whether the side that picks would rather have a than b.
func better(ours bool, a, b float64) bool { return ours && a > b || !ours && a < b }

func codeInts(c *wire.Coder, p *[]int) {
	wire.Resize(c, p)
	for i := range *p {
		c.Int(&(*p)[i])
	}
}
