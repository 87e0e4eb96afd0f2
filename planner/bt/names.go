package bt

import (
	"fmt"
	"slices"
	"strings"
)

// A game may give a node or a tree the name of a built-in node, so that a release which adds one breaks no game.
// Each built-in node therefore has a second name, which is its own for good.
const builtinPrefix = "Builtin."

// Builtin is [Use] for a built-in node, even if the game has taken its name. Files write it as "Builtin.Wait".
// A library's builders must use it.
//
//go:noinline
func Builtin(name string) Node { return Use(builtinPrefix + name) }

// MarkBuiltin counts the nodes that have been defined so far as built in, which lets later ones take their names.
// It is for a package that adds its own vocabulary to that of [NewLibrary].
func (l *library) MarkBuiltin() {
	for _, k := range l.ordered {
		k.builtin = true
		for _, name := range k.names() {
			if l.kinds[fold(builtinPrefix+name)] == nil {
				l.kinds[fold(builtinPrefix+name)] = k
			}
		}
	}
}

func (k *kind) names() []string { return append([]string{k.name}, k.Aliases...) }

func (l *library) register(k *kind) {
	for _, name := range k.names() {
		switch taken := l.kinds[fold(name)]; {
		case fold(name) == "":
			l.refuse("a node's name is empty")
			return
		case taken != nil && !taken.yields(name):
			l.refuse(fmt.Sprintf("node %q: %q is defined already", name, taken.name))
			return
		}
	}
	for _, name := range k.names() {
		l.kinds[fold(name)] = k
	}
	l.ordered = append(l.ordered, k)
}

// yields reports whether a game may take one of the kind's names. SubTree is part of the syntax of files.
func (k *kind) yields(name string) bool {
	return k.builtin && k.role != RoleSubtree && !strings.HasPrefix(fold(name), fold(builtinPrefix))
}

// spell returns one of a kind's names in the form that reaches it.
func (l *library) spell(k *kind, name string) string {
	if l.kinds[fold(name)] != k {
		return builtinPrefix + name
	}
	return name
}

// resolve returns what a node stands for: the game's kind of that name, or else its tree, or else a built-in kind.
func (ld *loader) resolve(d Node) (*kind, *Definition) {
	k := ld.library.kinds[fold(d.kind)]
	if k == nil { // a package's nodes need not have been marked as built in
		k = ld.library.kinds[fold(d.name())]
	}
	if callee := ld.definitions[strings.TrimSpace(d.kind)]; callee != nil && (k == nil || k.yields(d.kind)) {
		return nil, callee
	}
	if k != nil && k.role == RoleSubtree {
		for _, s := range d.ports {
			if name := strings.TrimSpace(s.text); sameName(s.name, subtreePort) && name != "" {
				return k, ld.definitions[name]
			}
		}
	}
	return k, nil
}

// Params returns the parameters of a definition that has been loaded, or false if there is none of that name.
func (l *library) Params(name string) ([]Param, bool) {
	if d := l.definitions[name]; d != nil {
		return slices.Clone(d.Params), true
	}
	return nil, false
}

// name is what messages call the node.
func (n Node) name() string { return strings.TrimPrefix(n.kind, builtinPrefix) }

// fold makes the names of nodes and ports match whatever their case.
func fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

func sameName(a, b string) bool { return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b)) }
