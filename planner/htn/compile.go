package htn

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn/internal/spec"
)

// Limits on one domain.
const (
	// maxCases is the most cases that all facts may have together.
	maxCases = 1 << 26
	// maxTerms bounds all that one load compiles, with each "all" and "any" written out. A term is a fact, an argument, an
	// ordering, a character of an expression, or an object's place in a type.
	maxTerms = 1 << 22
	// maxParams applies to one task, method or fact.
	maxParams = 64
)

// compiler checks one description and builds its program.
type compiler struct {
	*program
	source *spec.Domain
	schema *blackboard.Schema
	// defaulted has the keys that an earlier version of the domain gave as true.
	defaulted map[blackboard.Slot]bool

	objectIndex, taskIndex, resourceIndex map[string]int32
	typeByName                            map[string]*objectType
	factByName                            map[string]*fact
	keyIndex                              map[blackboard.Slot]int32
	isWatched                             map[blackboard.Slot]bool
	caseOfKey                             map[string]string // how to write the fact that a key mirrors

	trees      []bt.Definition
	terms      int
	within     string // says where a mistake is, if it has no position
	faults     bt.Errors
	seen       map[bt.Error]bool
	unknownKey string // that the expression at hand has named
	hints      int
}

func newCompiler(source *spec.Domain, schema *blackboard.Schema) *compiler {
	return &compiler{
		program: &program{}, source: source, schema: schema,
		objectIndex: map[string]int32{}, taskIndex: map[string]int32{}, resourceIndex: map[string]int32{},
		typeByName: map[string]*objectType{}, factByName: map[string]*fact{},
		keyIndex: map[blackboard.Slot]int32{}, caseOfKey: map[string]string{}, seen: map[bt.Error]bool{},
		isWatched: map[blackboard.Slot]bool{},
	}
}

func (c *compiler) refuse(at bt.Position, format string, args ...any) {
	if c.stopped() {
		return
	}
	e := bt.Error{At: at, Message: fmt.Sprintf(format, args...), UnknownKey: c.unknownKey}
	if at == (bt.Position{}) {
		e.Message = fmt.Sprintf("domain %q%s: %s", c.source.Name.Value, c.within, e.Message)
	}
	if !c.seen[e] {
		c.seen[e], c.faults = true, append(c.faults, &e)
	}
}

func (c *compiler) stopped() bool { return c.terms > maxTerms || len(c.faults) >= bt.MaxErrors }

// spend charges terms, and reports whether compiling may go on.
func (c *compiler) spend(at bt.Position, terms int) bool {
	if c.terms+terms > maxTerms {
		c.refuse(at, "with this, written out, the domain has over %d terms", maxTerms)
	}
	c.terms = min(c.terms+terms, maxTerms+1)
	return !c.stopped()
}

// hint suggests a name. Only the first mistakes get one, since each takes a pass over all names.
func hint[V any](c *compiler, typed string, known map[string]V) string {
	if c.hints++; c.hints > 20 {
		return ""
	}
	return suggest.Hint(typed, slices.Sorted(maps.Keys(known)))
}

// named checks the name of something new. HDDL has rules of its own.
func (c *compiler) named(what string, name spec.Text, taken bool) bool {
	odd := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	switch v := name.Value; {
	case taken:
		c.refuse(name.At, "%s %q is declared twice", what, v)
	case !c.source.Closed && (v == "" || strings.ContainsFunc(v, odd) || unicode.IsDigit([]rune(v)[0])):
		c.refuse(name.At, "%s %q: a name is letters, digits and underscores, and starts with no digit", what, v)
	default:
		return true
	}
	return false
}

func (c *compiler) compile() *program {
	d := c.source
	for _, e := range d.Faults {
		c.refuse(e.At, "%s", e.Message)
	}
	c.named("domain", d.Name, false)
	c.limits = Limits{d.Work, d.Depth, d.Size}.complete()
	if min(d.Work, d.Depth, d.Size) < 0 || d.Size > maxSize && !d.Closed {
		c.refuse(d.Name.At, "limits cannot be negative, and the size is at most %d", maxSize)
	}
	c.declareTypes()
	c.declareFacts()
	c.declareResources()
	c.declareTasks()
	for i, t := range d.Tasks {
		c.within = fmt.Sprintf(", task %q", t.Name.Value)
		c.compileTask(&c.tasks[i], t)
	}
	// Methods come second, since they borrow the conditions of primitive tasks.
	for i, t := range d.Tasks {
		c.compileMethods(&c.tasks[i], t)
	}
	c.within = ""
	c.goal = c.conjuncts(d.Goal, nil)
	c.chooseMain()
	c.recursive = len(c.faults) == 0 && c.recurs()
	described, _ := json.Marshal(d) // plain data cannot fail
	for _, t := range d.Tasks {
		described = fmt.Append(described, len(t.Operators) > 0)
	}
	c.fingerprint = xxhash.Sum64(described)
	return c.program
}

func (c *compiler) chooseMain() {
	name := c.source.Main
	if len(c.tasks) == 0 {
		c.refuse(c.source.Name.At, "the domain has no tasks")
		return
	}
	if name.Value == "" {
		name = c.source.Tasks[0].Name
	} else if c.main = c.findTask(name); c.main < 0 {
		return
	}
	if len(c.tasks[c.main].params) > 0 {
		c.refuse(name.At, "task %q is the main one, so it can have no parameters", name.Value)
	}
}

func (c *compiler) findTask(name spec.Text) int32 {
	i, ok := c.taskIndex[name.Value]
	if !ok {
		c.refuse(name.At, "there is no task %q%s", name.Value, hint(c, name.Value, c.taskIndex))
		return -1
	}
	return i
}

func (c *compiler) declareResources() {
	for _, r := range c.source.Resources {
		_, taken := c.resourceIndex[r.Name.Value]
		if r.Count < 1 || r.Count > MaxAgents {
			c.refuse(r.Name.At, "resource %q needs a count from 1 to %d", r.Name.Value, MaxAgents)
		}
		if c.named("resource", r.Name, taken) {
			c.resourceIndex[r.Name.Value], c.resources = int32(len(c.resources)), append(c.resources, int32(r.Count))
		}
	}
}

func (c *compiler) declareTasks() {
	c.tasks = make([]task, len(c.source.Tasks))
	for i, from := range c.source.Tasks {
		c.within = fmt.Sprintf(", task %q", from.Name.Value)
		if _, taken := c.taskIndex[from.Name.Value]; c.named("task", from.Name, taken) {
			c.taskIndex[from.Name.Value] = int32(i)
		}
		t := &c.tasks[i]
		*t = task{name: from.Name.Value, compound: from.Compound, lazy: from.Lazy, unattended: from.Unattended}
		for _, v := range c.variables(from.Params, nil) {
			v.word = t.words
			t.params, t.words = append(t.params, v), t.words+v.words()
		}
	}
}

// variables resolves the types of parameters. One with a mistake has no type, and causes no further ones.
func (c *compiler) variables(params []spec.Param, outer scope) (list []variable) {
	if len(params) > maxParams {
		c.refuse(params[maxParams].Name.At, "there are over %d parameters", maxParams)
		params = params[:maxParams]
	}
	for _, p := range params {
		_, taken := outer.find(p.Name.Value)
		c.named("parameter", p.Name, taken || slices.ContainsFunc(list, func(v variable) bool { return v.name == p.Name.Value }))
		v := variable{name: p.Name.Value, objects: c.typeByName[p.Type.Value], typ: blackboard.TypeName}
		if v.objects == nil {
			if v.typ = valueType(p.Type.Value); v.typ == 0 || c.source.Closed {
				v.typ = 0
				c.findType(p.Type)
			}
		}
		list = append(list, v)
	}
	return list
}

// valueType returns the type of key that has that name, or 0.
func valueType(name string) blackboard.Type {
	for t := blackboard.TypeBool; t <= blackboard.TypeName; t++ {
		if strings.EqualFold(t.String(), name) {
			return t
		}
	}
	return 0
}

func (c *compiler) compileTask(t *task, from *spec.Task) {
	s := scopeOf(t.params)
	t.needs = c.conjuncts(from.If, s)
	for _, f := range from.Effects {
		t.effects = c.appendEffects(t.effects, f, s)
	}
	certain := len(t.effects)
	for _, f := range from.Expects {
		t.effects = c.appendEffects(t.effects, f, s)
	}
	lasting := c.conjuncts(from.While, s)
	t.needs = append(t.needs, lasting...)
	t.lasting, t.expected = len(lasting), len(t.effects)-certain
	if from.Seconds.Value != "" {
		c.duration(t, from.Seconds, s)
	}
	for _, name := range from.Uses {
		c.use(t, name, s)
	}
	if len(from.Operators) > 0 {
		c.defineOperators(t, from, s)
	}
}

func (c *compiler) use(t *task, name spec.Text, s scope) {
	u := use{resource: -1}
	_, isObject := c.objectIndex[name.Value]
	_, isParam := s.find(name.Value)
	if r, ok := c.resourceIndex[name.Value]; ok && !isParam {
		u.resource = r
	} else if isObject || isParam {
		u.object, _ = c.objectTerm(name, s)
	} else {
		c.refuse(name.At, "there is no resource %q%s", name.Value, cmp.Or(hint(c, name.Value, c.resourceIndex), "; declare it, with a count"))
		return
	}
	if slices.Contains(t.uses, u) || len(t.uses) == maxParams {
		c.refuse(name.At, "a step uses each resource once, and at most %d", maxParams)
		return
	}
	t.uses = append(t.uses, u)
}

// defineOperators describes the task's tree. With parameters, it is a subtree that is given their keys.
func (c *compiler) defineOperators(t *task, from *spec.Task, s scope) {
	tree := bt.Definition{Name: operatorsName(c.source.Name.Value, t.name), Root: from.Operators[0], At: from.Name.At}
	if len(from.Operators) > 1 {
		tree.Root = bt.Sequence(from.Operators...).At(tree.At)
	}
	if len(s) > 0 {
		body := tree
		body.Name, body.SubtreeOnly = tree.Name+"()", true
		tree.Root = bt.SubTree(body.Name).At(tree.At)
		for _, v := range s {
			b, err := c.bind(v)
			if err != nil {
				return // its type has been refused
			}
			t.bound.params, body.Params = append(t.bound.params, b), append(body.Params, bt.Param{Name: v.name})
			tree.Root = tree.Root.WithKey(v.name, b.key)
		}
		c.trees = append(c.trees, body)
	}
	c.trees = append(c.trees, tree)
}
