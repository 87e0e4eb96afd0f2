package inspect

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/editing"
	"github.com/noumiso/noumiso/internal/engine/probe"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
	"github.com/noumiso/noumiso/systems"
)

// sandboxPart is for `noumiso edit`, which has no game. Its Files stand in for a game's, and it attaches a new AI when
// an edit is one that a game would have to be restarted for.
type sandboxPart = hidden.Part[struct {
	Files  probe.Files
	Attach func(*systems.AI) error
}]

func (in *Inspector) files() probe.Files { return cmp.Or[probe.Files](hidden.Of(in).Files, in.watcher) }

func (in *Inspector) source(name string) (treefile.Source, error) {
	for _, s := range in.files().Sources() {
		if s.Name == name {
			return s, nil
		}
	}
	return treefile.Source{}, fmt.Errorf("no file %q has been loaded", name)
}

// edited is what the inspector has done to a file.
type edited struct {
	// applied is the last text that it loaded, and origin what the file held when it was last loaded or saved.
	applied, origin string
	// names are those of the keys and trees that the file has had. They stay loaded, so their loss is no mistake yet.
	names map[string]bool
}

// history starts afresh if the game has loaded the file again.
func (in *Inspector) history(s treefile.Source) *edited {
	if e := in.edits[s.Name]; e == nil || e.applied != s.Text {
		in.edits[s.Name] = &edited{applied: s.Text, origin: s.Text, names: map[string]bool{}}
		in.edits[s.Name].note(in.watcher.Editor().Outline(s.Name, s.Text))
	}
	return in.edits[s.Name]
}

func (e *edited) note(o *editing.Outline) {
	if o != nil {
		for _, n := range slices.Concat(o.Keys, o.Trees) {
			e.names[n.Kind] = true
		}
	}
}

type vocabularyState struct {
	Kinds  []bt.Kind
	Common []bt.Port
	Steps  []string
	Keys   [][2]string
}

func (in *Inspector) vocabulary(done) (reply, error) {
	v := vocabularyState{Kinds: in.watcher.Editor().Kinds(), Common: bt.CommonPorts(), Steps: in.watcher.QuerySteps()}
	for _, key := range in.watcher.Schema().Slots() {
		v.Keys = append(v.Keys, [2]string{key.Name(), key.Type().String()})
	}
	return answer(v)
}

type editRequest struct {
	Name, Text string
	Changes    []editing.Change
	// Apply loads the result if it has no mistakes, and the game still runs the text Over.
	Apply bool
	Over  string
}

type editState struct {
	editing.Changed
	Outline            *editing.Outline
	Mistakes, Warnings []mistake
	// Running is the text that the game has now.
	Running string
}

type mistake struct {
	bt.Position
	Message string
}

// edit makes some changes to a text, and finds the mistakes in the result.
func (in *Inspector) edit(r editRequest) (reply, error) {
	old, err := in.source(r.Name)
	if err != nil {
		return nil, err
	}
	editor, history := in.watcher.Editor(), in.history(old)
	s := editState{Changed: editing.Changed{Text: r.Text}, Running: old.Text}
	if len(r.Changes) > 0 {
		s.Changed, err = editor.Change(r.Name, r.Text, r.Changes)
		if err != nil {
			return nil, err
		}
	}
	s.Outline = editor.Outline(r.Name, s.Text)
	if s.Outline != nil {
		s.Mistakes, s.Warnings = in.orphans(old, s.Outline), history.losses(r.Name, s.Outline)
	}
	load, apply := in.files().CheckEdit, r.Apply && len(s.Mistakes) == 0 && r.Over == old.Text && s.Text != old.Text
	if apply {
		load = in.files().Edit
	}
	var list bt.Errors
	switch err := load(r.Name, s.Text); {
	case errors.As(err, &list):
		s.Mistakes = nil
		for _, e := range list {
			s.Mistakes = append(s.Mistakes, mistake{e.At, e.Message})
		}
	case err != nil:
		return nil, err
	case apply:
		now, _ := in.source(r.Name) // as the loader has cleaned it
		s.Running, s.Text, history.applied = now.Text, now.Text, now.Text
		history.note(s.Outline)
	}
	return answer(s)
}

// orphans finds the trees that an edit would take from the agents that run them.
func (in *Inspector) orphans(old treefile.Source, o *editing.Outline) (mistakes []mistake) {
	before := in.watcher.Editor().Outline(old.Name, old.Text)
	if before == nil || hidden.Of(in).Files != nil {
		return nil
	}
	for i, t := range before.Trees {
		if slices.ContainsFunc(o.Trees, func(n editing.Node) bool { return n.Kind == t.Kind }) {
			continue
		}
		at := bt.Position{File: old.Name, Line: 1, Column: 1}
		if i < len(o.Trees) {
			at.Line, at.Column = o.Trees[i].Line, o.Trees[i].Column
		}
		for e := range in.ai.Agents().All() {
			if in.watcher.TreeOf(e) == t.Kind {
				mistakes = append(mistakes, mistake{at, fmt.Sprintf("the tree %q is gone, but %v runs it; give it back its name, or save and restart the game", t.Kind, e)})
				break
			}
		}
	}
	return mistakes
}

var word = regexp.MustCompile(`"[^"]*"|'[^']*'|[\pL\p{Nd}_]+`)

// losses warns of the keys and trees that a file still mentions and no longer has.
func (e *edited) losses(file string, o *editing.Outline) (warnings []mistake) {
	kept := edited{names: map[string]bool{}}
	kept.note(o)
	var visit func(editing.Node)
	visit = func(n editing.Node) {
		for _, p := range n.Ports {
			for _, name := range word.FindAllString(p.Value, -1) {
				if e.names[name] && !kept.names[name] {
					kept.names[name] = true
					warnings = append(warnings, mistake{
						bt.Position{File: file, Line: p.Line, Column: p.Column},
						fmt.Sprintf("the file no longer has %q, so this will fail at the next start unless the game defines it", name),
					})
				}
			}
		}
		for _, child := range n.Children {
			visit(child)
		}
	}
	visit(editing.Node{Children: o.Trees})
	return warnings
}
