package treeload

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

// inference finds types for the keys that XML leaves undeclared, by trying which make its expressions compile.
type inference struct {
	types   map[string]blackboard.Type
	found   []declaration
	samples map[blackboard.Type]blackboard.Slot
	dialect expression.Dialect
	budget  int // bytes that may yet be compiled
}

// mostUnknown is how many keys of one expression are tried in every combination.
const mostUnknown = 3

var (
	// assignment captures the target and the sign.
	assignment = regexp.MustCompile(`^\s*@?([\pL\p{Nd}_]+)\s*([-+*/:]?=)(?:[^=]|$)`)
	// property captures the name of an agent.
	property   = regexp.MustCompile(`([\pL\p{Nd}_]+)\.(?:` + strings.Join(expression.Properties, "|") + `)\b`)
	connective = regexp.MustCompile(`&&|\|\||\band\b|\bor\b`)
)

// inferKeys declares the keys that XML writes, and says of those that it only reads how to declare them.
func (b *batch) inferKeys() {
	if !slices.ContainsFunc(b.files, (*file).infersKeys) {
		return
	}
	in, declared := b.startInference()
	in.found = b.keepLiterals()
	for _, d := range in.found {
		in.types[d.name] = d.typ
	}
	c := b.takeCensus(false)
	uses, signs := splitScripts(c.uses)
	in.solveAll(uses)
	in.widenBools(uses)

	for _, d := range in.found {
		// A name that is close to a declared one is more likely a slip than a new key, unless ":=" creates it.
		sign, written := signs[d.name]
		slip := len(d.name) > 1 && sign != ":=" && d.fallback == "" && suggest.Hint(d.name, declared) != ""
		if _, refused := b.advice[d.name]; refused {
			continue
		}
		if slip || !written && b.onGuess == nil {
			b.advice[d.name] = howToDeclare(d.at.File, d.name, d.typ.String())
			continue
		}
		d.guessed = !written
		b.declarations = append(b.declarations, d)
		if !written {
			b.onGuess(d.at, d.name, d.typ)
		}
	}
	c.refuseClashes(signs)
	b.listUndeclared()
}

// listUndeclared lists the keys that XML has written, in this batch or an earlier one, and that have no first value.
func (b *batch) listUndeclared() {
	for _, d := range slices.Concat(b.declarations, slices.Collect(maps.Values(b.keys))) {
		if d.inferred && !d.guessed && d.fallback == "" && !b.isDeclared(d.name) {
			b.undeclared = append(b.undeclared, d.name)
		}
	}
	slices.Sort(b.undeclared)
}

func (b *batch) isDeclared(key string) bool { return b.declaredKeys[key] }

// startInference also returns the names of the keys that someone has declared.
func (b *batch) startInference() (in *inference, declared []string) {
	in = &inference{types: map[string]blackboard.Type{}, samples: map[blackboard.Type]blackboard.Slot{}, budget: bt.MaxText}
	var samples blackboard.Schema
	for _, t := range keyTypes {
		in.samples[t], _ = samples.Declare(t.String(), t) // the name of a type is a valid name for a key
	}
	for _, slot := range b.schema.Slots() {
		in.types[slot.Name()] = slot.Type()
		if !b.keys[slot.Name()].inferred {
			declared = append(declared, slot.Name())
		}
	}
	for _, d := range b.declarations {
		in.types[d.name], declared = d.typ, append(declared, d.name)
	}
	b.declaredKeys = map[string]bool{}
	for _, name := range declared {
		b.declaredKeys[name] = true
	}
	return in, declared
}

// splitScripts makes a use of each statement. It also returns the keys that are written, with the sign if it is ":=".
func splitScripts(whole []use) (uses []use, signs map[string]string) {
	signs = map[string]string{}
	for _, u := range whole {
		if u.role != bt.PortScript {
			uses = append(uses, u)
			if u.role == bt.PortKey || u.role == bt.PortText {
				signs[u.source] += ""
			}
			continue
		}
		for _, u.source = range expression.CPP.Statements(u.source) {
			if m := assignment.FindStringSubmatch(u.source); m != nil && signs[m[1]] != ":=" {
				signs[m[1]] = m[2]
			} else if event, ok := strings.CutPrefix(strings.TrimSpace(u.source), "raise("); ok {
				signs[strings.Trim(event, " )")] = ""
			}
			uses = append(uses, u)
		}
	}
	return uses, signs
}

// solveAll takes the most telling uses first: a bare key in a condition, say, could have any of four types.
func (in *inference) solveAll(uses []use) {
	order := []bt.PortType{bt.PortKey, bt.PortScript, bt.PortNumber, bt.PortPlace, bt.PortCondition}
	slices.SortStableFunc(uses, func(a, b use) int { return cmp.Compare(slices.Index(order, a.role), slices.Index(order, b.role)) })
	for _, u := range uses { // "dist" would otherwise make a vec of an agent
		for _, m := range property.FindAllStringSubmatch(u.source, -1) {
			if name := m[1]; in.types[name] == 0 && name != expression.Self && document.IsIdentifier(name) && u.role != bt.PortText {
				in.types[name] = blackboard.TypeEntity
				in.accept(u, m[1:])
			}
		}
	}
	for most := 1; most <= 2*mostUnknown; most++ {
		before := len(in.found)
		for _, u := range uses {
			in.solve(u, most)
			if most > 1 && len(in.found) > before {
				break
			}
		}
		if len(in.found) > before {
			most = 0
		}
	}
}

func (in *inference) unknown(source string) (names []string) {
	in.budget -= len(source)
	expression.Substitute(source, func(word string) (string, bool) {
		if in.types[word] == 0 && document.IsIdentifier(word) && len(names) <= mostUnknown && !slices.Contains(names, word) &&
			!slices.Contains([]string{"and", "or", "not", "self"}, word) {
			names = append(names, word)
		}
		return "", false
	})
	return names
}

// solve gives types to the unknown keys of a use, if there are at most so many.
func (in *inference) solve(u use, most int) {
	if in.budget < 0 || len(in.found) > blackboard.MaxKeys {
		return
	}
	names := in.unknown(u.source)
	switch {
	case len(names) == 0 || len(names) > most || u.role == bt.PortText:
	case len(names) > mostUnknown && u.role == bt.PortCondition && connective.MatchString(u.source):
		for _, u.source = range connective.Split(u.source, -1) {
			open := strings.Count(u.source, "(") - strings.Count(u.source, ")")
			u.source = strings.Repeat("(", max(-open, 0)) + u.source + strings.Repeat(")", max(open, 0))
			in.solve(u, most)
		}
	case u.role == bt.PortKey || u.role == bt.PortPlace:
		if u.role == bt.PortPlace {
			u.key = blackboard.TypeVec
		}
		if names[0] == u.source && u.key != 0 {
			in.types[u.source] = u.key
			in.accept(u, names)
		}
	case in.searchIn(expression.TypedCPP, u, names) || in.searchIn(expression.CPP, u, names):
		in.accept(u, names)
	}
}

func (in *inference) accept(u use, names []string) {
	for _, name := range names {
		in.found = append(in.found, declaration{name: name, at: u.at, typ: in.types[name], inferred: true})
	}
}

func (in *inference) searchIn(d expression.Dialect, u use, names []string) bool {
	in.dialect = d
	return in.search(u, names)
}

// widenBools makes a number of each key that seemed to be a bool, but is also assigned numbers.
func (in *inference) widenBools(uses []use) {
	in.dialect = expression.CPP
	bools := map[string]*declaration{}
	for i, d := range in.found {
		if d.typ == blackboard.TypeBool {
			bools[d.name] = &in.found[i]
		}
	}
	for before := -1; len(bools) != before; {
		before = len(bools)
		for _, u := range uses {
			in.budget--
			m := assignment.FindStringSubmatch(u.source)
			if in.budget < 0 || u.role != bt.PortScript || m == nil || bools[m[1]] == nil || in.compiles(u) {
				continue
			}
			in.types[m[1]] = blackboard.TypeFloat
			if in.compiles(u) {
				bools[m[1]].typ = blackboard.TypeFloat
				delete(bools, m[1])
			} else {
				in.types[m[1]] = blackboard.TypeBool
			}
		}
		if in.budget < 0 {
			return
		}
	}
}

// search tries the types for each name in turn, and leaves the first combination that compiles.
func (in *inference) search(u use, names []string) bool {
	if len(names) == 0 {
		return in.compiles(u)
	}
	candidates := keyTypes
	if m := assignment.FindStringSubmatch(u.source); m != nil && m[1] == names[0] {
		// An entity or a vec can be assigned to a bool too, but a copy is what is meant.
		candidates = append(slices.DeleteFunc(slices.Clone(keyTypes), func(t blackboard.Type) bool { return t == blackboard.TypeBool }), blackboard.TypeBool)
	}
	for _, t := range candidates {
		in.types[names[0]] = t
		if in.budget >= 0 && in.search(u, names[1:]) {
			return true
		}
	}
	delete(in.types, names[0])
	return false
}

func (in *inference) compiles(u use) bool {
	const overhead = 64
	in.budget -= overhead + len(u.source)
	// Keys past the few that are being tried count as numbers.
	scope := func(name string) (blackboard.Slot, error) {
		if name == expression.Self && in.types[name] == 0 {
			return blackboard.Slot{}, nil
		}
		return in.samples[cmp.Or(in.types[name], blackboard.TypeFloat)], nil
	}
	var err error
	switch u.role {
	case bt.PortScript:
		_, err = in.dialect.CompileScript(u.source, scope)
	case bt.PortNumber:
		_, err = in.dialect.CompileNumber(u.source, scope)
	default:
		_, err = in.dialect.CompileCondition(u.source, scope)
	}
	return err == nil
}
