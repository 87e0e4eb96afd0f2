package interp

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/interp/internal/treematch"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/slab"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Importer gives cursors lasting state, which may be from other versions of their trees.
type Importer struct {
	// Changed names the trees that differ from the saved ones.
	Changed []string
	// Lost describes each node whose state some agent has lost.
	Lost []string
	// Refilled is a slot that the caller fills again. It keeps only a tree that is running in it.
	Refilled blackboard.Name
	// Words lends the cursors their memory. It may be nil.
	Words *slab.Words

	keys    *boards.Importer
	renames map[string]string
	trees   []revision
	now     Time
}

// revision is a tree as it was saved, and as it is now.
type revision struct {
	saved.Tree
	tree  *Tree            // nil if it is gone
	match *treematch.Match // made when first needed
	lost  map[int]loss     // by saved node, once it has been reported
}

// Outcome is what an agent has lost.
type Outcome struct {
	// Restarted says that something must begin again, and Unknown that its whole tree must, wherever it was.
	Restarted, Unknown bool
	// Dropped are the built-in tasks that were running, and do not go on.
	Dropped []Dropped
}

// Dropped is a task, and the first word of its memory.
type Dropped struct {
	Kind   string
	Memory uint64
}

// NewImporter prepares for the cursors of a snapshot.
func NewImporter(present []*Tree, s *saved.State, keys *boards.Importer) *Importer {
	in := &Importer{keys: keys, renames: map[string]string{}, now: clock.Seconds(s.Seconds)}
	for i, slot := range keys.Slots {
		if !slot.IsZero() {
			in.renames[s.Keys[i].Name] = slot.Name()
		}
	}
	trees := successors(present, s.Trees)
	for _, t := range s.Trees {
		r := revision{Tree: t, tree: trees[t.Name], lost: map[int]loss{}}
		if r.tree != nil && r.tree.Version().Digest != t.Digest && !slices.Contains(in.Changed, r.tree.name) {
			in.Changed = append(in.Changed, r.tree.name)
		}
		in.trees = append(in.trees, r)
	}
	return in
}

// successors finds each saved tree by its name. A tree that lists that as a former name comes first, unless it was
// saved under its own, or a later one.
func successors(trees []*Tree, old []saved.Tree) map[string]*Tree {
	found, known := map[string]*Tree{}, map[string]bool{}
	for _, t := range old {
		known[t.Name] = true
	}
	for _, t := range trees {
		found[t.name] = t
	}
	for _, t := range trees {
		if i := slices.IndexFunc(t.former, func(name string) bool { return known[name] }); i >= 0 && !known[t.name] {
			found[t.former[i]] = t
		}
	}
	return found
}

func (in *Importer) find(tree int) (*revision, error) {
	if r := &in.trees[tree]; r.tree != nil {
		return r, nil
	}
	return nil, fmt.Errorf(`the definitions lack the tree %q, which an agent runs: load it first, or list it under "formerly" if it was renamed`, in.trees[tree].Name)
}

// Import gives a cursor lasting state. The agent's board must have its own already.
func (in *Importer) Import(c *Cursor, s *saved.Thinking, b *blackboard.Board) (o Outcome, err error) {
	c.Reset(nil, in.Words)
	if len(s.Cursors) == 0 {
		return o, nil
	}
	root, err := in.find(s.Cursors[0].Tree)
	if err != nil {
		return o, err
	}
	c.Reset(root.tree, in.Words)
	c.signalled = s.Signalled
	for _, f := range s.Fillings {
		r, err := in.find(f.Tree)
		runs := func(c saved.Cursor) bool {
			return c.Status == saved.Running && in.trees[c.Tree].Name == in.trees[f.Tree].Name
		}
		if blackboard.Name(f.Slot) == in.Refilled && (err != nil || !slices.ContainsFunc(s.Cursors[1:], runs)) {
			continue
		} else if err != nil {
			return o, err
		}
		c.slots = cmp.Or(c.slots, new(slots))
		c.slots.fillings = append(c.slots.fillings, filling{blackboard.Name(f.Slot), r.tree})
	}
	placed := make([]*resumption, len(s.Cursors))
	for i, from := range s.Cursors {
		re := &resumption{Importer: in, revision: &in.trees[from.Tree], outermost: c, board: b, outcome: &o}
		mayRun := true
		if i == 0 {
			re.Cursor = c
		} else if re.tree != nil {
			re.Cursor, mayRun = placed[from.Outer].guest(from.Host, from.Lane, re.tree)
		}
		re.run(&from, mayRun)
		placed[i] = re
	}
	return o, nil
}

// guest returns the cursor for a tree that ran in a saved node, or nil if that node is gone, and whether the node runs.
func (re *resumption) guest(host, lane int, t *Tree) (c *Cursor, runs bool) {
	if re.Cursor == nil || re.match == nil {
		return nil, false
	}
	hosts, now := re.version.hosts, re.match.Now(host)
	i := slices.Index(hosts, now) + lane
	if i < lane || i >= len(hosts) || hosts[i] != now {
		return nil, false
	}
	re.slots = cmp.Or(re.slots, new(slots))
	if re.slots.inner == nil {
		re.slots.inner = make([]Cursor, len(hosts))
	}
	re.slots.inner[i].Reset(t, nil)
	return &re.slots.inner[i], re.started(now)
}

// matched returns the pairs of a revision whose tree is still there.
func (in *Importer) matched(r *revision) *treematch.Match {
	if r.match == nil {
		r.Nodes = slices.Clone(r.Nodes)
		for i := range r.Nodes {
			r.Nodes[i].Kind = r.tree.library.KindName(r.Nodes[i].Kind)
		}
		r.match = treematch.New(r.Nodes, r.tree.current().saved().Nodes, func(word string) string { return cmp.Or(in.renames[word], word) })
	}
	return r.match
}

// loss is why a node's state is not kept.
type loss string

const (
	gone      loss = "is gone"
	ambiguous loss = "cannot be told from others like it: give it, or the call of its subtree, a name of its own"
	misplaced loss = "cannot go on where it now stands"
	reshaped  loss = "has a memory whose fields have changed"
)

// lose reports a saved node, once for all agents. It returns why, having looked into one that is gone.
func (in *Importer) lose(r *revision, node int, why loss) loss {
	if r.lost[node] == "" {
		if why == gone && r.match != nil && r.match.Ambiguous(node) {
			why = ambiguous
		}
		n := &r.Nodes[node]
		what := n.Kind
		if n.Name != "" {
			what += fmt.Sprintf(" %q", n.Name)
		} else if len(n.Ports) > 0 {
			what += fmt.Sprintf(" (%s)", n.Ports[0].Text)
		}
		r.lost[node], in.Lost = why, append(in.Lost, fmt.Sprintf("%s: node %d, %s, %s", r.Name, node+1, what, why))
	}
	return r.lost[node]
}
