package interp

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/slab"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// resumption is the import of one cursor.
//
// The nodes that were running are found in the present tree, and all that now lies above them runs too. Each node that
// has been there all along takes its own state back, and a new one starts as if it had just let its child begin.
type resumption struct {
	*Importer
	*revision
	*Cursor   // nil if the saved one has no place any more
	outermost *Cursor
	board     *blackboard.Board
	outcome   *Outcome

	// By present node.
	states map[int]*saved.NodeState
	ranks  map[int]rank
	// The saved nodes that were running, and those that were marked as passed.
	ran, wasPassed map[int]bool
}

// rank is how strong a claim a present node has to run.
type rank uint8

const (
	idle      rank = iota
	hadRun         // it, or a node below it, was running
	holdsLeaf      // and that one had nothing running below it
)

func (re *resumption) run(from *saved.Cursor, mayRun bool) {
	if from.Restart && (re.Cursor == re.outermost || from.Status == saved.Running) {
		re.outcome.Restarted, re.outcome.Unknown = true, re.outcome.Unknown || re.Cursor == re.outermost
	}
	if len(re.Nodes) == 0 {
		return
	}
	re.states, re.ranks, re.ran, re.wasPassed = map[int]*saved.NodeState{}, map[int]rank{}, map[int]bool{}, map[int]bool{}
	if re.Cursor != nil {
		re.addMarks(re.pool())
		defer re.dropEmptyMarks()
		re.gather(from.Nodes)
		re.remember()
		re.status = Status(from.Status)
		if mayRun && re.ranks[0] != idle {
			re.resumeNode(0)
			re.status = Running
		} else if re.status == Running || re.status > Failure {
			re.status = Idle
		}
	}
	for i := range from.Nodes {
		re.account(&from.Nodes[i], endsPath(re.Nodes, from.Nodes, i))
	}
}

// pool returns where the cursor's words come from. Inner cursors have their own, since nothing gives theirs back.
func (re *resumption) pool() *slab.Words {
	if re.Cursor == re.outermost {
		return re.Words
	}
	return nil
}

// endsPath reports whether the ith state is of a running node with nothing running below it.
func endsPath(nodes []saved.Node, states []saved.NodeState, i int) bool {
	if !states[i].Running {
		return false
	}
	next := slices.IndexFunc(states[i+1:], func(s saved.NodeState) bool { return s.Running })
	return next < 0 || nodes[states[i+1+next].Node].Parent != states[i].Node
}

func (re *resumption) gather(states []saved.NodeState) {
	match, outline := re.matched(re.revision), re.version.saved()
	for i := range states {
		s := &states[i]
		now := match.Now(s.Node)
		re.ran[s.Node], re.wasPassed[s.Node] = s.Running, s.Passed
		if now < 0 {
			continue
		}
		if outline.Nodes[now].Kind == re.Nodes[s.Node].Kind {
			re.states[now] = s
		}
		claim := hadRun
		if endsPath(re.Nodes, states, i) {
			claim = holdsLeaf
		}
		for ; s.Running && now >= 0; now = re.version.nodes[now].parent {
			re.ranks[now] = max(re.ranks[now], claim)
		}
	}
}

// remember restores what outlasts an activation, and has new and edited observers look.
func (re *resumption) remember() {
	for i := range re.version.nodes {
		n := &re.version.nodes[i]
		if !n.Op.lasts() || n.Size == 0 {
			continue
		}
		m, s := re.memory(n), cmp.Or(re.states[i], &saved.NodeState{})
		switch n.Op {
		case OpCooldown:
			m[0] = uint64(re.deadline(i, s))
		case OpRunOnce:
			if s.Result == saved.Failure {
				m[0] = uint64(max(Failure, n.Status))
			} else if s.Result != saved.Idle {
				m[0] = uint64(max(Success, n.Status))
			}
		case OpRemember:
			if s.Next != 0 {
				m[0], m[1] = uint64(max(re.childAt(i, s.Next), 0)), bit(s.Acted)
			}
		case OpGuard:
			m[0] = uint64(s.Time)<<1 | bit(s.Holds)
			if n.OnValue {
				m[1] = s.Digest
			}
			if re.match.Edited(i) {
				boards.MarkChanged(re.board, n.Watch)
				m[0] &= 1
				if n.OnValue {
					m[1] = digest(n.Reads, re.board)
				}
			}
		}
	}
}

func (re *resumption) started(i int) bool { return re.running().has(i) && !re.isUnstarted(i) }

// restartAt makes a node the one that its parent goes on with, from its beginning.
func (re *resumption) restartAt(i int) {
	if parent := re.version.nodes[i].parent; parent >= 0 && re.version.nodes[parent].Op == OpReactive {
		return // it starts from its first child anyway
	}
	re.running().add(i)
	re.unstarted().add(i)
}

// strongest returns the child with the best claim to run of those that pass a test, or -1.
func (re *resumption) strongest(n *Node, among func(int) bool) int {
	best := -1
	for _, c := range n.branches {
		if re.ranks[c] > re.ranks[best] && among(c) {
			best = c
		}
	}
	return best
}

// account reports a saved node whose state has not been taken up.
func (re *resumption) account(s *saved.NodeState, leaf bool) {
	old, now := &re.Nodes[s.Node], -1
	if re.Cursor != nil {
		now = re.match.Now(s.Node)
	}
	kept := now >= 0 && re.states[now] == s
	switch {
	case s.Unstarted || kept && (!s.Running || re.started(now) || re.version.nodes[now].gathers() && re.running().has(now)):
	case leaf && kept:
		re.lose(re.revision, s.Node, misplaced)
		re.drop(old, s)
	case leaf:
		re.lose(re.revision, s.Node, gone)
		re.drop(old, s)
	case s.Running && len(s.Memory) > 0: // a host
		re.drop(old, s)
	case !kept && (old.Kind == "RunOnce" && s.Result != saved.Idle || old.Kind == "Cooldown" && s.Time > re.now || s.Next != 0):
		re.outcome.Restarted = re.lose(re.revision, s.Node, gone) == ambiguous || re.outcome.Restarted
	}
}

func (re *resumption) drop(old *saved.Node, s *saved.NodeState) {
	re.outcome.Restarted = true
	if len(s.Memory) > 0 {
		re.outcome.Dropped = append(re.outcome.Dropped, Dropped{old.Kind, s.Memory[0]})
	}
}
