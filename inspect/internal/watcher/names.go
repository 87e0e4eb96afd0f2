package watcher

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// A Name is only a hash, so its text is looked for among the words of the game's trees, and those that have been typed.
type glossary struct {
	texts   map[blackboard.Name]string
	trees   map[*trace.Tree]bool // whose words are in
	sourced bool                 // those of the files are too
}

// words matches what is quoted, a word, and what follows a colon.
var words = [...]*regexp.Regexp{
	regexp.MustCompile(`'([^'\n]*)'`), regexp.MustCompile(`"([^"\n]*)"`), regexp.MustCompile(`([\pL\pN_.-]+)`), regexp.MustCompile(`: +([^,{}\[\]#:\n]+)`),
}

func (g *glossary) learn(text string) { g.texts[blackboard.NameOf(text)] = text }

func (g *glossary) scan(text string) {
	for _, pattern := range words {
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			g.learn(strings.TrimSpace(match[1]))
		}
	}
}

func (g *glossary) scanPlace(p trace.Place) {
	if p.Tree != nil && !g.trees[p.Tree] {
		g.trees[p.Tree] = true
		for _, n := range p.Tree.Nodes {
			g.scan(n.Ports)
		}
	}
	for _, guests := range p.Guests {
		for _, guest := range guests {
			g.scanPlace(guest)
		}
	}
}

// Learn adds a text to those that a name may stand for.
func (w *Watcher) Learn(text string) { w.names.learn(text) }

// spellName returns the text of a name, or failing that its hash, which parseName reads back.
func (w *Watcher) spellName(name blackboard.Name) string {
	g := &w.names
	if name != 0 && g.texts[name] == "" && !g.sourced {
		g.sourced = true
		for _, source := range w.Sources() {
			g.scan(source.Text)
		}
	}
	if name != 0 && g.texts[name] == "" && !w.ticking { // in a tick, the cursor is not whole
		g.scanPlace(w.access.Place(w.agent))
	}
	if name != 0 && g.texts[name] == "" {
		return fmt.Sprintf("#%016x", uint64(name))
	}
	return g.texts[name]
}

func (w *Watcher) parseName(text string) blackboard.Name {
	if digits, ok := strings.CutPrefix(text, "#"); ok && len(digits) == 16 {
		if hash, err := strconv.ParseUint(digits, 16, 64); err == nil {
			return blackboard.Name(hash)
		}
	}
	w.Learn(text)
	return blackboard.NameOf(text)
}
