package domainfile

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/htn/internal/spec"
	"github.com/noumiso/noumiso/planner/internal/document"
)

type field = document.Field

// reader turns one domain's fields into its description.
type reader struct {
	document.Domains
	domain *spec.Domain
}

// form says how to read each field that a mapping may have.
type form map[string]func(field)

func nameOf(f field) spec.Text { return spec.Text{Value: strings.TrimSpace(f.Name), At: f.At} }

func fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// fill reads fields, whatever their letter case.
func (r reader) fill(what string, fields []field, known form) {
	seen := map[string]bool{}
	for _, f := range fields {
		switch name := fold(f.Name); {
		case seen[name]:
			r.Report.Add(f.At, "%q is given twice", f.Name)
		case known[name] != nil:
			seen[name] = true
			known[name](f)
		case name != "doc":
			names := slices.Sorted(maps.Keys(known))
			r.Report.Add(f.At, "%s has no %q%s", what, f.Name, cmp.Or(suggest.Hint(name, names), "; its fields are "+strings.Join(names, ", ")))
		}
	}
}

// texts returns a list. Inside [ ], YAML cuts "Move(a, b)" at its comma, so such halves are joined again.
func (r reader) texts(f field) (texts []spec.Text) {
	items := f.Texts()
	for len(items) > 0 {
		whole, open, parts := items[0], 0, []string{}
		for len(items) > 0 && (len(parts) == 0 || open > 0 && items[0].ValueAt.Column > whole.ValueAt.Column) {
			open += strings.Count(items[0].Value, "(") - strings.Count(items[0].Value, ")")
			parts = append(parts, items[0].Value)
			items = items[1:]
		}
		whole.Value = strings.Join(parts, ", ")
		r.Values.Add(whole)
		texts = append(texts, spec.Text{Value: whole.Value, At: whole.ValueAt})
	}
	return texts
}

func (r reader) text(f field) spec.Text {
	texts := r.texts(f)
	if len(texts) != 1 {
		r.Report.Add(f.At, "%q takes one value", f.Name)
		return spec.Text{At: f.At}
	}
	texts[0].Value = strings.TrimRight(texts[0].Value, " \n")
	return texts[0]
}

func (r reader) calls(f field) (calls []spec.Call) {
	for _, t := range r.texts(f) {
		calls = append(calls, r.domain.Calls(t)...)
	}
	return calls
}

// names reads a list, or one text with commas.
func (r reader) names(f field) (names []spec.Text) {
	for _, call := range r.calls(f) {
		names = append(names, call.Name)
		if call.Args != nil {
			r.Report.Add(call.Name.At, "expected a plain name here")
		}
	}
	return names
}

func (r reader) params(into *[]spec.Param) func(field) {
	return func(f field) {
		for _, p := range f.Ordered("names and their types") {
			*into = append(*into, spec.Param{Name: nameOf(p), Type: r.text(p)})
		}
	}
}

func (r reader) formulas(into *[]spec.Formula) func(field) {
	return func(f field) { *into = spec.Sources(r.texts(f)...) }
}

func (r reader) flag(into *bool) func(field) {
	return func(f field) {
		switch t := r.text(f); fold(t.Value) {
		case "true", "yes", "on":
			*into = true
		case "false", "no", "off", "":
		default:
			r.Report.Add(t.At, "%q is true or false, not %q", f.Name, t.Value)
		}
	}
}

func (r reader) count(into *int) func(field) {
	return func(f field) {
		t := r.text(f)
		n, err := strconv.ParseInt(strings.ReplaceAll(strings.TrimSuffix(t.Value, ".0"), "_", ""), 10, 32)
		*into = max(int(n), 1)
		if t.Value != "" && (err != nil || n < 1) {
			r.Report.Add(t.At, "%q is a whole number from 1 to 2147483647, not %q", f.Name, t.Value)
			*into = 1
		}
	}
}
