package systems

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/squad"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// Changes says how the definitions differ from those that a snapshot was saved with, and what came of it.
type Changes struct {
	// Trees are those that have changed.
	Trees []string
	// Keys are those that are gone or have another type, and whose values are therefore dropped.
	Keys []string
	// Restarted is how many agents start their trees again, with their blackboards kept. Their routes, queries and
	// claims are dropped. If keys have been removed or reordered, that is every agent with a tree.
	Restarted int
}

// Load is [AI.Restore] for a saved game: the definitions may have gained keys, trees and kept state since, and
// keys and trees may have changed. After an error nothing has changed.
func (ai *AI) Load(s *Snapshot) (Changes, error) {
	host, _ := ai.host.(Restorer)
	return ai.LoadInto(host, s)
}

// LoadInto is [AI.Load] with a Restorer other than the host itself. It is for hosts.
func (ai *AI) LoadInto(host Restorer, s *Snapshot) (Changes, error) {
	ai.enter("Load")
	defer ai.exit()
	tr, err := ai.translate(s)
	if err != nil {
		return Changes{}, err
	}
	if err := ai.restore(host, s, tr); err != nil || tr == nil {
		return Changes{}, err
	}
	return tr.Changes, nil
}

// translation maps what a snapshot's catalogue lists to what is defined now.
type translation struct {
	Changes
	boards    *blackboard.Translation
	keys      []int      // by saved index: one more than today's, or 0
	trees     []*bt.Tree // by saved index; nil if it is gone
	kept      []kept
	gone      []string // trees
	reordered bool     // so the sets of keys that cursors wait for are void
}

// translate returns nil if there is nothing to translate.
func (ai *AI) translate(s *Snapshot) (*translation, error) {
	if bytes.Equal(s.catalogue, ai.catalogueBytes()) {
		return nil, nil
	}
	saved, err := s.readCatalogue()
	if err != nil {
		return nil, err
	}
	now := ai.catalogue()
	if err := now.admits(saved); err != nil {
		return nil, err
	}
	tr := &translation{reordered: len(saved.keys) > len(now.keys) || !slices.Equal(saved.keys, now.keys[:len(saved.keys)])}
	for _, l := range saved.trees {
		t := ai.vocabulary.library.Tree(l.name)
		if tr.trees = append(tr.trees, t); t == nil {
			tr.gone = append(tr.gone, l.name)
		} else if t.Fingerprint() != l.shape {
			tr.Trees = append(tr.Trees, l.name)
		}
	}
	tr.kept = slices.DeleteFunc(slices.Clone(ai.kept), func(k kept) bool { return !slices.Contains(saved.kept, listing{name: k.name}) })
	return tr, tr.matchKeys(saved.keys, ai)
}

func (tr *translation) matchKeys(saved []listing, ai *AI) error {
	schema, keys := new(blackboard.Schema), ai.keys()
	for _, l := range saved {
		old, err := schema.Restate(l.name, blackboard.Type(l.shape), blackboard.Scope(l.shape>>8))
		if err != nil {
			return malformed(err)
		}
		i := slices.IndexFunc(keys, func(key blackboard.Slot) bool { return key.Name() == l.name && key.Type() == old.Type() })
		if tr.keys = append(tr.keys, i+1); i < 0 {
			tr.Keys = append(tr.Keys, l.name)
		}
	}
	tr.boards = blackboard.NewTranslation(schema, ai.vocabulary.schema)
	return nil
}

func malformed(cause error) error { return fmt.Errorf("the snapshot is malformed: %w", cause) }

func (ai *AI) codeBoard(c *wire.Coder, b *components.Blackboard) {
	if ai.translation != nil {
		ai.translation.boards.Read(c, b)
	} else {
		b.Code(c)
	}
}

func (ai *AI) codeCursor(c *wire.Coder, slot int) {
	r, tr, trees := &ai.table.rows[slot], ai.translation, ai.vocabulary.library.Trees()
	if tr != nil {
		trees = tr.trees
	}
	stale := r.cursor.Code(c, trees)
	if c.Reading() {
		r.linkTree()
	}
	if stale || tr != nil && tr.reordered && r.tree != nil {
		ai.restarting.Lock()
		defer ai.restarting.Unlock()
		ai.restarts = append(ai.restarts, slot)
	}
}

// restartTree does what the abort hooks of a tree that no longer exists would have done.
func (ai *AI) restartTree(slot int) {
	t, r := &ai.table, &ai.table.rows[slot]
	r.cursor.Restart()
	t.releaseHold(slot)
	t.claims[slot].stage = claimNone
	ai.dropClaim(slot)
	if r.route != nil {
		r.route.Stop()
	}
	ai.queries.releaseAgent(r)
	ai.plans.stop(slot)
	if r.squad != nil && r.squad.ByTree {
		r.squad.Give(squad.Order{}, false)
	}
	t.wake.At[slot] = 0
	t.classify(slot)
}

// rehearse loads a snapshot into an AI of no consequence, and then into the game's kept state, which it puts back.
func (ai *AI) rehearse(s *Snapshot, tr *translation) (err error) {
	saved, err := s.Config()
	if err != nil {
		return err
	}
	config := ai.config
	config.Grid, config.Workers = saved.Grid, 1
	double, err := ai.vocabulary.NewAI(config)
	if err != nil {
		return err
	}
	defer double.Close()
	for _, job := range ai.jobs.all {
		double.Employ(job)
	}
	backup := wire.Writer(nil)
	for _, k := range ai.kept {
		k.state.Code(&backup)
	}
	defer func() {
		if fault := recover(); fault != nil { // an index that the checksum vouched for, but nothing else did
			err = malformed(fmt.Errorf("%v", fault))
		}
		back := wire.Reader(backup.Bytes())
		for _, k := range ai.kept {
			k.state.Code(&back)
		}
	}()
	double.kept = ai.kept
	if err = double.overwrite(plainHost{}, s, tr); err != nil && tr != nil && len(tr.gone) > 0 {
		err = fmt.Errorf("%w; the definitions lack the trees %q", err, tr.gone)
	}
	return err
}

// plainHost keeps components nowhere but in the table.
type plainHost struct{}

func (plainHost) Keeps(Entity) bool { return true }
func (plainHost) Discard(Entity)    {}

func (plainHost) Revive(_ Entity, parts components.Parts) components.Set {
	return components.Set{}.Only(parts)
}
