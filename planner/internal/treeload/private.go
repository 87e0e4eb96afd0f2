package treeload

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

// BehaviorTree.CPP gives each use of a subtree a blackboard of its own, while an agent here has one. The two behave
// alike until a name is used on two of those blackboards, so that is refused, unless someone has declared the key.

// board is one of the blackboards that BehaviorTree.CPP would make.
type board struct {
	tree string
	at   bt.Position // of the call
	// outer has the names that are not remapped one by one: it is the board itself, or with _autoremap its caller's.
	outer *board
}

func newBoard(tree string, at bt.Position) *board {
	b := &board{tree: tree, at: at}
	b.outer = b
	return b
}

// privacy follows which board each name would be on.
type privacy struct {
	root, board *board
	homes       map[string]*board
	clashes     map[string]clash // the first for each name
}

type clash struct {
	at            bt.Position
	first, second *board
}

func (p *privacy) begin(t *tree) {
	p.root, p.homes = newBoard(t.name, t.At), map[string]*board{}
	p.board = p.root
	if p.clashes == nil {
		p.clashes = map[string]clash{}
	}
}

func remapsAll(call *document.Element) bool {
	all, _ := strconv.ParseBool(fold(call.Get(document.AutoRemap)))
	return all
}

// enter notes the keys that a call passes, and returns the callee's board.
func (p *privacy) enter(caller *tree, call *document.Element, callee *tree, given arguments) *board {
	for _, a := range call.Without(document.ID, "name") {
		if key, braced := unbrace(a.Value); braced && caller.file.root.CPP {
			if key == "=" {
				key = a.Name
			}
			p.mention(a.ValueAt, key, given)
		}
	}
	if !callee.file.root.CPP {
		return p.board
	}
	inner := newBoard(callee.name, call.At)
	if remapsAll(call) {
		inner.outer = p.board.outer
	}
	return inner
}

var rootKey = regexp.MustCompile(`@([\pL\p{Nd}_]+)`)

func (p *privacy) mention(at bt.Position, source string, given arguments) {
	note := func(name string, on *board) {
		if home := p.homes[name]; home == nil {
			p.homes[name] = on
		} else if _, known := p.clashes[name]; home != on && !known {
			p.clashes[name] = clash{at, home, on}
		}
	}
	for _, m := range rootKey.FindAllStringSubmatch(source, -1) {
		note(m[1], p.root)
	}
	expression.Substitute(source, func(name string) (string, bool) {
		switch _, remapped := given[name]; {
		case remapped:
		case strings.HasPrefix(name, "_"): // _autoremap leaves these out
			note(name, p.board)
		default:
			note(name, p.board.outer)
		}
		return "", false
	})
}

// reaches reports whether a name stands for a key of a caller's board.
func (p *privacy) reaches(name string, given arguments) bool {
	_, remapped := given[name]
	return remapped || p.board.outer != p.board && !strings.HasPrefix(name, "_")
}

func (c *census) refuseClashes(written map[string]string) {
	for _, u := range c.idleUnsets {
		if _, ok := written[u.source]; ok && !c.isDeclared(u.source) {
			c.report.Add(u.at, `BehaviorTree.CPP unsets only a key of the tree's own, named without braces or "@"; `+
				`to unset %q from here, declare it in <Keys>`, u.source)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.clashes)) {
		if _, ok := written[name]; !ok || c.isDeclared(name) {
			continue
		}
		k := c.clashes[name]
		c.report.Add(k.at, `%q at %v and %q at %v would share the key %q, which BehaviorTree.CPP keeps apart; `+
			`remap it in a SubTree, as in %[5]s="{%[5]s2}", or to share it declare it in <Keys>`,
			k.first.tree, k.first.at, k.second.tree, k.second.at, name)
	}
}
