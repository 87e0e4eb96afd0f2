package hddl

import (
	"slices"

	"github.com/noumiso/noumiso/planner/htn/internal/spec"
)

// rootTask stands for the problem's tasks. No name in a file can have a space.
const rootTask = "the problem"

var (
	synonyms    = map[string]string{":tasks": ":subtasks", ":ordered-tasks": ":ordered-subtasks", ":order": ":ordering", ":effects": ":effect"}
	networkKeys = []string{":parameters", ":subtasks", ":ordered-subtasks", ":ordering", ":constraints"}
)

// fields reads ":key value" pairs.
func (r *reader) fields(items []*form, owner string, allowed ...string) map[string]*form {
	fields := map[string]*form{}
	for ; len(items) > 0; items = items[2:] {
		key := items[0].word()
		if usual := synonyms[key]; usual != "" {
			key = usual
		}
		if !r.among(items[0], key, owner, allowed) {
			break
		}
		if len(items) == 1 {
			r.Refuse(items[0].At, "a value is missing after %q", items[0].Value)
			break
		}
		if fields[key] != nil {
			r.Refuse(items[0].At, "%q is given twice", items[0].Value)
		}
		fields[key] = items[1]
	}
	return fields
}

// definition reads "(:section name :key value ...)". The fields are nil if it has no name.
func (r *reader) definition(section *form, owner string, allowed ...string) (spec.Text, map[string]*form) {
	if len(section.items) < 2 {
		r.Refuse(section.At, "%s needs a name", owner)
	} else if r.name(section.items[1], false) {
		return section.items[1].Text, r.fields(section.items[2:], owner, allowed...)
	}
	return spec.Text{}, nil
}

func (r *reader) addTask(name spec.Text, fields map[string]*form) *spec.Task {
	t := &spec.Task{Name: r.tasks.declare(name), Params: r.variables(fields[":parameters"])}
	r.Tasks = append(r.Tasks, t)
	r.taskByName[t.Name.Value] = t
	return t
}

func (r *reader) readTask(section *form) {
	if name, fields := r.definition(section, "a task", ":parameters"); fields != nil {
		r.addTask(name, fields).Compound = true
	}
}

func (r *reader) readAction(section *form) {
	name, fields := r.definition(section, "an action", ":parameters", ":precondition", ":effect")
	if fields == nil {
		return
	}
	t := r.addTask(name, fields)
	t.If = r.formulas(fields[":precondition"].members())
	// What an action both deletes and adds is true after it.
	effects := spec.Formula{Op: spec.And, Parts: r.formulas(fields[":effect"].members())}
	t.Effects = []spec.Formula{only(effects, false), only(effects, true)}
}

// only returns the part of an effect that adds facts, or the rest.
func only(f spec.Formula, adds bool) spec.Formula {
	if f.Op != spec.And && f.Op != spec.ForAll {
		if (f.Op == spec.Atom) != adds {
			return spec.Formula{Op: spec.And}
		}
		return f
	}
	f.Parts = slices.Clone(f.Parts)
	for i, part := range f.Parts {
		f.Parts[i] = only(part, adds)
	}
	return f
}

func (r *reader) readMethod(section *form) {
	name, fields := r.definition(section, "a method", append([]string{":task", ":precondition"}, networkKeys...)...)
	if fields == nil {
		return
	}
	if fields[":task"] == nil {
		r.Refuse(name.At, `method %q has no ":task"`, name.Value)
		return
	}
	m := r.network(name, fields)
	head, ok := r.call(fields[":task"], r.tasks)
	switch t := r.taskByName[head.Name.Value]; {
	case !ok:
	case t == nil:
		r.Refuse(head.Name.At, "there is no task %q", head.Name.Value)
	case !t.Compound:
		r.Refuse(head.Name.At, "%q is an action, so it can have no method", head.Name.Value)
	default:
		m.Head = &head
		t.Methods = append(t.Methods, m)
	}
}

func (r *reader) readProblem(section *form) {
	root := r.Tasks[0]
	if root.Methods != nil {
		r.Refuse(section.At, `":htn" is given twice`)
	}
	root.Methods = []*spec.Method{r.network(spec.Text{At: section.At}, r.fields(section.items[1:], `":htn"`, networkKeys...))}
}

func (r *reader) network(name spec.Text, fields map[string]*form) *spec.Method {
	m := &spec.Method{Name: name, Vars: r.variables(fields[":parameters"]), Unordered: fields[":ordered-subtasks"] == nil}
	m.If = r.formulas(slices.Concat(fields[":constraints"].members(), fields[":precondition"].members()))
	if !m.Unordered && fields[":subtasks"] != nil {
		r.Refuse(fields[":subtasks"].At, "subtasks are either ordered or not; give one list")
	}
	labels := map[string]bool{}
	for _, f := range slices.Concat(fields[":subtasks"].members(), fields[":ordered-subtasks"].members()) {
		label := ""
		if len(f.items) == 2 && f.items[1].isList() && r.name(f.items[0], false) {
			label = f.head()
			if labels[label] {
				r.Refuse(f.At, "two subtasks have the label %q", f.items[0].Value)
			}
			labels[label], f = true, f.items[1]
		}
		if call, ok := r.call(f, r.tasks); ok {
			call.Label = label
			m.Subtasks = append(m.Subtasks, call)
		}
	}
	for _, f := range fields[":ordering"].members() {
		pair := slices.DeleteFunc(slices.Clone(f.items), func(item *form) bool { return item.Value == "<" })
		if len(f.items) != 3 || len(pair) != 2 || f.items[2].Value == "<" {
			r.Refuse(f.At, `expected an ordering such as "(< first second)"`)
		} else if r.name(pair[0], false) && r.name(pair[1], false) {
			m.Order = append(m.Order, []spec.Text{{Value: pair[0].word(), At: pair[0].At}, {Value: pair[1].word(), At: pair[1].At}})
		}
	}
	return m
}

// call reads "(name arg ...)".
func (r *reader) call(f *form, names spellings) (call spec.Call, ok bool) {
	if f.head() == "" {
		r.Refuse(f.At, `expected "(name argument ...)" here`)
		return call, false
	}
	call.Name = names.of(f.items[0].Text)
	for _, arg := range f.items[1:] {
		if arg.isList() {
			r.Refuse(arg.At, "an argument is an object or a variable; functions are not supported")
			return call, false
		}
		call.Args = append(call.Args, r.objects.of(arg.Text))
	}
	return call, true
}

func (r *reader) formulas(forms []*form) (formulas []spec.Formula) {
	for _, f := range forms {
		formulas = append(formulas, r.formula(f))
	}
	return formulas
}

var (
	// operands is how many each fixed form takes.
	operands    = map[string]int{"not": 1, "imply": 2, "forall": 2, "exists": 2, "=": 2, "sortof": 3}
	unsupported = []string{"when", "increase", "decrease", "assign", "scale-up", "scale-down", "<", ">", "<=", ">=", "preference", "oneof", "probabilistic"}
)

func (r *reader) formula(f *form) spec.Formula {
	result, head := spec.Formula{Op: spec.And, Call: spec.Call{Name: f.Text}}, f.head()
	if f.isList() && len(f.items) == 0 {
		return result
	}
	if want, fixed := operands[head]; fixed && len(f.items) != 1+want {
		r.Refuse(f.At, "%q takes %d operands, but is given %d", head, want, len(f.items)-1)
		return result
	}
	switch head {
	case "and":
		result.Parts = r.formulas(f.items[1:])
	case "or":
		result.Op, result.Parts = spec.Or, r.formulas(f.items[1:])
	case "not":
		result.Op, result.Parts = spec.Not, r.formulas(f.items[1:])
	case "imply":
		result.Op, result.Parts = spec.Or, r.formulas(f.items[1:])
		result.Parts[0] = spec.Formula{Op: spec.Not, Call: result.Call, Parts: []spec.Formula{result.Parts[0]}}
	case "forall":
		result.Op, result.Vars, result.Parts = spec.ForAll, r.variables(f.items[1]), r.formulas(f.items[2:])
	case "exists":
		result.Op, result.Vars, result.Parts = spec.Exists, r.variables(f.items[1]), r.formulas(f.items[2:])
	case "sortof":
		if !f.items[1].isList() && f.items[2].Value == "-" {
			result.Op, result.Args = spec.Is, []spec.Text{r.objects.of(f.items[1].Text), r.knownType(f.items[3])}
		} else {
			r.Refuse(f.At, `expected "(sortof ?x - type)"`)
		}
	default:
		if slices.Contains(unsupported, head) && r.facts[head] == "" {
			r.Refuse(f.items[0].At, "%q is not supported", head)
		} else if call, ok := r.call(f, r.facts); ok && head == "=" {
			result.Op, result.Call = spec.Equal, call
		} else if ok {
			result.Op, result.Call = spec.Atom, call
		}
	}
	return result
}
