package domainfile

import (
	"slices"

	"github.com/noumiso/noumiso/planner/htn/internal/spec"
	"github.com/noumiso/noumiso/planner/internal/document"
)

func (r reader) readDomain(f field) {
	d := r.domain
	facts := func(fixed bool) func(field) {
		return func(f field) {
			for _, call := range r.calls(f) {
				d.Facts = append(d.Facts, spec.Fact{Call: call, Fixed: fixed})
			}
		}
	}
	r.fill("a domain", f.Fields("the parts of a domain"), form{
		"main":   func(f field) { d.Main = r.text(f) },
		"facts":  facts(false),
		"fixed":  facts(true),
		"given":  func(f field) { d.Given = r.calls(f) },
		"goal":   r.formulas(&d.Goal),
		"pinned": r.flag(&d.Pinned),
		"types": func(f field) {
			for _, t := range f.Fields("types") {
				d.Types = append(d.Types, spec.Type{Name: nameOf(t), Objects: r.names(t)})
			}
		},
		"resources": func(f field) {
			for _, entry := range f.Fields("resources and their counts") {
				resource := spec.Resource{Name: nameOf(entry)}
				r.count(&resource.Count)(entry)
				d.Resources = append(d.Resources, resource)
			}
		},
		"limits": func(f field) {
			r.fill(`"limits"`, f.Fields("limits"), form{"work": r.count(&d.Work), "depth": r.count(&d.Depth), "size": r.count(&d.Size)})
		},
		"tasks": func(f field) {
			for _, t := range f.Fields("tasks") {
				d.Tasks = append(d.Tasks, r.readTask(t))
			}
		},
	})
	if f.Sorted() && d.Main.Value == "" && len(d.Tasks) > 1 {
		r.Report.Warn(f.At, document.SortedKeys+`%q may not be the task to plan for; name that as "main"`, d.Tasks[0].Name.Value)
	}
}

func has(fields []field, name string) bool {
	return slices.ContainsFunc(fields, func(f field) bool { return fold(f.Name) == name })
}

// readTask tells the kind of a task by its fields. One with "do" is a compound task with a single method.
func (r reader) readTask(f field) *spec.Task {
	t, fields := &spec.Task{Name: nameOf(f)}, f.Fields("the fields of a task")
	what, known := "a compound task", form{"lazy": r.flag(&t.Lazy)}
	t.Compound = true
	switch {
	case has(fields, "methods"):
		known["methods"] = func(f field) {
			for _, m := range f.Ordered("methods") {
				t.Methods = append(t.Methods, r.readMethod(m))
			}
		}
	case has(fields, "do"):
		t.Methods = []*spec.Method{{Name: t.Name}}
		known = r.methodForm(t.Methods[0])
		known["lazy"] = r.flag(&t.Lazy)
	default:
		t.Compound, what, known = false, "a primitive task", r.primitiveForm(t)
	}
	known["params"], known["expects"] = r.params(&t.Params), r.formulas(&t.Expects)
	r.fill(what, fields, known)
	if t.Compound && !t.Lazy && t.Expects != nil {
		r.Report.Add(t.Expects[0].Name.At, `a compound task has expected effects only with "lazy: true"`)
	}
	return t
}

func (r reader) primitiveForm(t *spec.Task) form {
	return form{
		"if":         r.formulas(&t.If),
		"while":      r.formulas(&t.While),
		"effects":    r.formulas(&t.Effects),
		"seconds":    func(f field) { t.Seconds = r.text(f) },
		"uses":       func(f field) { t.Uses = r.names(f) },
		"unattended": r.flag(&t.Unattended),
		"run":        func(f field) { t.Operators = r.Describe(f.Nodes()) },
		// These make a task compound, and are here for the hint after a misspelling.
		"methods": func(field) {}, "do": func(field) {},
	}
}

func (r reader) readMethod(f field) *spec.Method {
	m := &spec.Method{Name: nameOf(f)}
	if f.IsMapping() {
		r.fill("a method", f.Fields("fields"), r.methodForm(m))
	} else {
		m.Subtasks = r.calls(f)
	}
	return m
}

func (r reader) methodForm(m *spec.Method) form {
	return form{
		"choose":    r.params(&m.Vars),
		"if":        r.formulas(&m.If),
		"do":        func(f field) { m.Subtasks = r.calls(f) },
		"unordered": r.flag(&m.Unordered),
		"pinned":    r.flag(&m.Pinned),
		"solo":      r.flag(&m.Solo),
		"order": func(f field) {
			for _, t := range r.texts(f) {
				m.Unordered = true
				m.Order = append(m.Order, r.domain.Chains(t)...)
			}
		},
	}
}
