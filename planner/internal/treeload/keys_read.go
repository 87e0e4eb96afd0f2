package treeload

import (
	"cmp"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/internal/document"
)

var (
	keyFields = []string{"name", "type", "default", "shared", "values", document.Formerly, "doc"}
	// scopeNames is indexed by blackboard.Scope.
	scopeNames = []string{"own", "team", "world"}
)

// readKeys gathers the declarations of all files. Several may declare a key, if they agree.
func (b *batch) readKeys() {
	b.advice = map[string]string{}
	first := map[string]declaration{}
	for _, f := range b.files {
		for _, e := range f.root.Entries(document.Keys) {
			d, ok := b.readKey(e)
			earlier, repeated := first[d.name]
			switch {
			case !ok:
				b.advice[d.name] = ""
			case !repeated:
				b.reconcile(&d)
				first[d.name], b.declarations = d, append(b.declarations, d)
			case !d.same(earlier) && earlier.at.File != d.at.File:
				b.report.Add(d.at, "key %q is declared otherwise at %v", d.name, earlier.at)
			default:
				i := slices.IndexFunc(b.declarations, func(other declaration) bool { return other.name == d.name })
				b.declarations[i].former = append(b.declarations[i].former, d.former...)
			}
		}
	}
}

func (d declaration) same(e declaration) bool {
	return d.typ == e.typ && d.scope == e.scope && d.fallback == e.fallback && slices.Equal(d.choices, e.choices)
}

func (b *batch) readKey(e *document.Element) (d declaration, ok bool) {
	d = declaration{
		name: strings.TrimSpace(e.Get("name")), at: e.At, typ: keyType(e.Get("type")),
		choices: splitList(e.Get("values")), fallback: strings.TrimSpace(e.Get("default")),
		former: splitList(e.Get(document.Formerly)),
	}
	for _, a := range e.Attrs {
		if !slices.Contains(keyFields, fold(a.Name)) {
			b.report.Add(a.At, "a key has no %q%s", a.Name, hintOrList(a.Name, keyFields[1:]))
		}
	}
	if shared := e.Attr("shared"); shared != nil {
		i := slices.Index(scopeNames, fold(shared.Value))
		d.scope = blackboard.Scope(max(i, 0))
		if i < 0 {
			b.report.Add(shared.ValueAt, "a key is not shared by %q%s", shared.Value, hintOrList(shared.Value, scopeNames))
		}
	}
	typed := e.Attr("type")
	if d.choices != nil && (typed == nil || fold(typed.Value) == "enum") {
		d.typ = blackboard.TypeName
	}
	switch {
	case d.typ == 0 && typed == nil:
		b.report.Add(e.At, "key %q has no type%s", d.name, hintOrList("", keyTypeNames()))
	case d.typ == 0:
		b.report.Add(typed.ValueAt, "unknown type %q%s", typed.Value, hintOrList(typed.Value, keyTypeNames()))
	case d.choices != nil && d.typ != blackboard.TypeName:
		b.report.Add(e.Attr("values").At, "only a key of type name has values")
		d.choices = nil
	}
	return d, d.typ != 0 && d.name != ""
}

func hintOrList(typed string, names []string) string {
	return cmp.Or(suggest.Hint(typed, names), "; the choices are "+strings.Join(names, ", "))
}

// reconcile compares a declaration with the key as it already is.
func (b *batch) reconcile(d *declaration) {
	slot, err := b.schema.Lookup(d.name)
	if err != nil {
		return
	}
	const restart = "; restart the game to change that"
	earlier, known := b.keys[d.name]
	switch {
	case !earlier.inferred && b.isElsewhere(earlier.at.File) && !d.same(earlier):
		b.report.Add(d.at, "key %q is declared otherwise at %v", d.name, earlier.at)
	case slot.Type() != d.typ && known:
		b.report.Add(d.at, "key %q has been loaded with type %v"+restart, d.name, slot.Type())
	case slot.Type() != d.typ:
		b.report.Add(d.at, "the game declares key %q with type %v, not %v", d.name, slot.Type(), d.typ)
	case known && earlier.scope != d.scope:
		b.report.Add(d.at, "key %q has been loaded with the sharing %q"+restart, d.name, earlier.scope)
	case known && earlier.choices != nil && d.choices == nil:
		b.report.Add(d.at, "key %q has been loaded with a list of values"+restart, d.name)
	case d.scope != blackboard.Own && boards.Slot(slot).Scope() != blackboard.Own && boards.Slot(slot).Scope() != d.scope:
		b.report.Add(d.at, "the game declares key %q with the sharing %q", d.name, boards.Slot(slot).Scope())
	default:
		d.reset = earlier.fallback != ""
		return
	}
	*d = declarationOf(slot)
}

func (b *batch) declare() {
	for _, d := range b.declarations {
		if err := d.apply(b.schema); err != nil {
			b.report.Add(d.at, "%v", err)
			b.advice[d.name] = ""
		}
	}
}
