package hddl

import (
	"maps"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/htn/internal/spec"
)

// spellings maps each declared name, in lower case, to how its declaration writes it.
type spellings map[string]string

func (s spellings) declare(name spec.Text) spec.Text {
	if key := strings.ToLower(name.Value); s[key] == "" {
		s[key] = name.Value
	}
	return s.of(name)
}

// of returns a name as it was declared. A variable, or a name that is unknown, is put in lower case.
func (s spellings) of(name spec.Text) spec.Text {
	if declared := s[strings.ToLower(name.Value)]; declared != "" {
		name.Value = declared
	} else if strings.HasPrefix(name.Value, "?") {
		name.Value = strings.ToLower(name.Value)
	}
	return name
}

// reader turns a domain and a problem into one description.
type reader struct {
	spec.Domain
	types, objects, facts, tasks spellings
	taskByName                   map[string]*spec.Task
	anyType                      spec.Text
}

// sections lists what a file may hold, in the order in which it is read: each needs the names of those before it.
var sections = []struct {
	name, file string // the file is "" for either
	read       func(*reader, *form)
}{
	{":requirements", "", func(*reader, *form) {}},  // what is unsupported is refused where it is used
	{":domain", "problem", func(*reader, *form) {}}, // the competition's own files often give another name
	{":types", "domain", (*reader).readTypes},
	{":constants", "domain", (*reader).readObjects},
	{":objects", "problem", (*reader).readObjects},
	{":predicates", "domain", (*reader).readPredicates},
	{":task", "domain", (*reader).readTask},
	{":action", "domain", (*reader).readAction},
	{":method", "domain", (*reader).readMethod},
	{":htn", "problem", (*reader).readProblem},
	{":init", "problem", (*reader).readInit},
	{":goal", "problem", (*reader).readGoal},
}

// kindOf returns "domain" or "problem" for the list in a good file.
func kindOf(file *form) string { return file.items[1].head() }

// read returns the description of a domain, with a problem or without.
func read(files ...*form) *spec.Domain {
	r := &reader{types: spellings{}, objects: spellings{}, facts: spellings{}, tasks: spellings{}, taskByName: map[string]*spec.Task{}}
	r.Name, r.Closed = spec.Text{Value: "hddl", At: files[0].At}, true
	r.anyType = r.types.declare(spec.Text{Value: "object", At: files[0].At})
	r.Types = []spec.Type{{Name: r.anyType}}
	r.Tasks = []*spec.Task{{Name: spec.Text{Value: rootTask, At: files[0].At}, Compound: true}}
	found := map[string][]*form{}
	for _, file := range files {
		var allowed []string
		for _, s := range sections {
			if s.file == "" || s.file == kindOf(file) {
				allowed = append(allowed, s.name)
			}
		}
		for _, section := range file.items[2:] {
			if r.among(section, section.head(), "a "+kindOf(file), allowed) {
				found[section.head()] = append(found[section.head()], section)
			}
		}
	}
	for _, s := range sections {
		for _, section := range found[s.name] {
			s.read(r, section)
		}
	}
	r.fixFacts()
	if len(files) > 1 && found[":htn"] == nil {
		r.Refuse(files[1].At, `the problem has no ":htn", so there is no task to plan for`)
	}
	return &r.Domain
}

// fixFacts marks the predicates that no action writes.
func (r *reader) fixFacts() {
	written := map[string]bool{}
	var note func([]spec.Formula)
	note = func(effects []spec.Formula) {
		for _, f := range effects {
			written[f.Name.Value] = true
			note(f.Parts)
		}
	}
	for _, t := range r.Tasks {
		note(t.Effects)
	}
	for i, f := range r.Facts {
		r.Facts[i].Fixed = !written[f.Name.Value]
	}
}

// among checks a keyword.
func (r *reader) among(f *form, keyword, owner string, allowed []string) bool {
	switch {
	case slices.Contains(allowed, keyword):
		return true
	case keyword == "":
		r.Refuse(f.At, "expected one of %s here", strings.Join(allowed, ", "))
	default:
		r.Refuse(f.At, "%q is not supported in %s%s", keyword, owner, suggest.Hint(keyword, allowed))
	}
	return false
}

// name checks that a form is a plain name, or a variable.
func (r *reader) name(f *form, variable bool) bool {
	switch {
	case f.isList() || f.Value == "-" || f.Value[0] == ':':
		r.Refuse(f.At, "expected a name here")
	case variable && f.Value[0] != '?':
		r.Refuse(f.At, `a variable starts with "?"`)
	case !variable && f.Value[0] == '?':
		r.Refuse(f.At, "expected a name here, not a variable")
	default:
		return true
	}
	return false
}

// typed reads "a b - type c". The names that are left over are of any type.
func (r *reader) typed(items []*form, variables bool, typeOf func(*form) spec.Text) (params []spec.Param) {
	untyped := 0
	for i := 0; i < len(items); i++ {
		switch item := items[i]; {
		case item.Value == "-" && i+1 == len(items):
			r.Refuse(item.At, `a type is missing after "-"`)
		case item.Value == "-":
			i++
			for t := typeOf(items[i]); untyped < len(params); untyped++ {
				params[untyped].Type = t
			}
		case r.name(item, variables):
			params = append(params, spec.Param{Name: spellings(nil).of(item.Text), Type: r.anyType})
		}
	}
	return params
}

// knownType reads a type that has been declared, or "(either ...)" of such types.
func (r *reader) knownType(f *form) spec.Text {
	if f.head() == "either" {
		var parts []spec.Text
		var names []string
		for _, item := range f.items[1:] {
			parts = append(parts, r.knownType(item))
			names = append(names, parts[len(parts)-1].Value)
		}
		union := spec.Text{Value: "(either " + strings.Join(names, " ") + ")", At: f.At}
		r.Types = append(r.Types, spec.Type{Name: union})
		for _, part := range parts {
			r.Types = append(r.Types, spec.Type{Name: part, Parents: []spec.Text{union}})
		}
		return union
	}
	switch {
	case !r.name(f, false):
	case r.types[f.word()] == "":
		hint := ""
		if len(r.Faults) < 20 {
			hint = suggest.Hint(f.Value, slices.Sorted(maps.Values(r.types)))
		}
		r.Refuse(f.At, "there is no type %q%s", f.Value, hint)
	default:
		return r.types.of(f.Text)
	}
	return r.anyType
}

func (r *reader) readTypes(section *form) {
	declare := func(name spec.Text) spec.Text {
		name = r.types.declare(name)
		r.Types = append(r.Types, spec.Type{Name: name, Parents: []spec.Text{r.anyType}})
		return name
	}
	parent := func(f *form) spec.Text {
		if !r.name(f, false) {
			return r.anyType
		}
		return declare(f.Text)
	}
	for _, p := range r.typed(section.items[1:], false, parent) {
		name := declare(p.Name)
		r.Types = append(r.Types, spec.Type{Name: name, Parents: []spec.Text{p.Type}})
	}
}

func (r *reader) readObjects(section *form) {
	for _, p := range r.typed(section.items[1:], false, r.knownType) {
		r.Types = append(r.Types, spec.Type{Name: p.Type, Objects: []spec.Text{r.objects.declare(p.Name)}})
	}
}

func (r *reader) readPredicates(section *form) {
	for _, f := range section.items[1:] {
		if f.head() == "" {
			r.Refuse(f.At, `expected a predicate such as "(at ?x - place)"`)
			continue
		}
		fact := spec.Fact{Call: spec.Call{Name: r.facts.declare(f.items[0].Text)}}
		for _, p := range r.typed(f.items[1:], true, r.knownType) {
			fact.Args = append(fact.Args, p.Type)
		}
		r.Facts = append(r.Facts, fact)
	}
}

// variables reads a list of them, which may be absent.
func (r *reader) variables(list *form) []spec.Param {
	if list == nil {
		return nil
	}
	if !list.isList() {
		r.Refuse(list.At, `expected a list such as "(?x - place)"`)
	}
	return r.typed(list.items, true, r.knownType)
}

func (r *reader) readInit(section *form) {
	for _, f := range section.items[1:] {
		// Whatever is not listed is false already.
		if formula := r.formula(f); formula.Op == spec.Atom {
			r.Given = append(r.Given, formula.Call)
		} else if formula.Op != spec.Not && len(r.Faults) == 0 {
			r.Refuse(f.At, `":init" lists plain facts`)
		}
	}
}

func (r *reader) readGoal(section *form) {
	for _, f := range section.items[1:] {
		r.Goal = append(r.Goal, r.formula(f))
	}
}
