package compile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn/internal/spec"
)

// Limits on one domain.
const (
	// maxCases is the most cases that all facts may have together.
	maxCases = 1 << 26
	// maxListed bounds those of a large fixed fact, which do not count: only the ones that hold are stored.
	maxListed = 1 << 62
	// maxTerms bounds all that one load compiles, with each "all" and "any" written out. A term is a fact, an argument, an
	// ordering, a character of an expression, or an object's place in a type.
	maxTerms = 1 << 22
	// maxParams applies to one task, method or fact.
	maxParams = 1024
)

// compiler checks one description and builds its program.
type compiler struct {
	*program.Program
	source *spec.Domain
	schema *blackboard.Schema
	// defaulted has the keys that an earlier version of the domain gave as true.
	defaulted map[blackboard.Slot]bool

	objectIndex, taskIndex, resourceIndex map[string]int32
	typeByName                            map[string]*program.ObjectType
	factByName                            map[string]*program.Fact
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
		Program: &program.Program{}, source: source, schema: schema,
		objectIndex: map[string]int32{}, taskIndex: map[string]int32{}, resourceIndex: map[string]int32{},
		typeByName: map[string]*program.ObjectType{}, factByName: map[string]*program.Fact{},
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
		c.seen[e] = true
		c.faults = append(c.faults, &e)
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
	c.hints++
	if c.hints > 20 {
		return ""
	}
	return suggest.Hint(typed, slices.Sorted(maps.Keys(known)))
}

// checkName checks the name of something new. HDDL has rules of its own.
func (c *compiler) checkName(what string, name spec.Text, taken bool) bool {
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

func (c *compiler) compile() *program.Program {
	d := c.source
	for _, e := range d.Faults {
		c.refuse(e.At, "%s", e.Message)
	}
	c.checkName("domain", d.Name, false)
	c.Limits = program.Limits{Work: d.Work, Depth: d.Depth, Size: d.Size}.WithDefaults()
	if min(d.Work, d.Depth, d.Size) < 0 || d.Size > program.MaxSize && !d.Closed {
		c.refuse(d.Name.At, "limits cannot be negative, and the size is at most %d", program.MaxSize)
	}
	c.declareTypes()
	c.declareFacts()
	c.declareResources()
	c.declareTasks()
	for i, t := range d.Tasks {
		c.within = fmt.Sprintf(", task %q", t.Name.Value)
		c.compileTask(&c.Tasks[i], t)
	}
	// Methods come second, since they borrow the conditions of primitive tasks.
	for i, t := range d.Tasks {
		c.compileMethods(&c.Tasks[i], t)
	}
	c.within = ""
	c.Goal = c.conjuncts(d.Goal, nil)
	c.chooseMain()
	c.Recursive = len(c.faults) == 0 && recurs(c.Program)
	described, _ := json.Marshal(d) // plain data cannot fail
	for _, t := range d.Tasks {
		described = fmt.Append(described, len(t.Operators) > 0)
	}
	c.Fingerprint = xxhash.Sum64(described)
	return c.Program
}

func (c *compiler) chooseMain() {
	name := c.source.Main
	if len(c.Tasks) == 0 {
		c.refuse(c.source.Name.At, "the domain has no tasks")
		return
	}
	if name.Value == "" {
		name = c.source.Tasks[0].Name
	} else {
		c.Main = c.findTask(name)
	}
	if c.Main >= 0 && len(c.Tasks[c.Main].Params) > 0 {
		c.refuse(name.At, "task %q is the main one, so it can have no parameters", name.Value)
	}
	if len(c.faults) == 0 && name.At.File != "" && !c.source.Closed {
		c.checkFirstIsMain(name)
		c.checkLimits(name)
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
		if r.Count < 1 || r.Count > program.MaxAgents {
			c.refuse(r.Name.At, "resource %q needs a count from 1 to %d", r.Name.Value, program.MaxAgents)
		}
		if c.checkName("resource", r.Name, taken) {
			c.resourceIndex[r.Name.Value] = int32(len(c.Resources))
			c.Resources = append(c.Resources, int32(r.Count))
		}
	}
}

func (c *compiler) declareTasks() {
	c.Tasks = make([]program.Task, len(c.source.Tasks))
	for i, from := range c.source.Tasks {
		c.within = fmt.Sprintf(", task %q", from.Name.Value)
		if _, taken := c.taskIndex[from.Name.Value]; c.checkName("task", from.Name, taken) {
			c.taskIndex[from.Name.Value] = int32(i)
		}
		t := &c.Tasks[i]
		*t = program.Task{Name: from.Name.Value, Compound: from.Compound, Lazy: from.Lazy, Unattended: from.Unattended}
		for _, v := range c.variables(from.Params, nil) {
			v.Word = t.Words
			t.Params = append(t.Params, v)
			t.Words += v.Words()
		}
	}
}

// variables resolves the types of parameters. One with a mistake has no type, and causes no further ones.
func (c *compiler) variables(params []spec.Param, outer scope) (list []program.Variable) {
	if len(params) > maxParams {
		c.refuse(params[maxParams].Name.At, "there are over %d parameters", maxParams)
		params = params[:maxParams]
	}
	for _, p := range params {
		_, taken := outer.find(p.Name.Value)
		c.checkName("parameter", p.Name, taken || slices.ContainsFunc(list, func(v program.Variable) bool { return v.Name == p.Name.Value }))
		v := program.Variable{Name: p.Name.Value, Objects: c.typeByName[p.Type.Value], Type: blackboard.TypeName}
		if v.Objects == nil {
			v.Type = valueType(p.Type.Value)
			if v.Type == 0 || c.source.Closed {
				v.Type = 0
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

func (c *compiler) compileTask(t *program.Task, from *spec.Task) {
	s := scopeOf(t.Params)
	t.Conditions = c.conjuncts(from.If, s)
	for _, f := range from.Effects {
		t.Effects = c.appendEffects(t.Effects, f, s)
	}
	certain := len(t.Effects)
	for _, f := range from.Expects {
		t.Effects = c.appendEffects(t.Effects, f, s)
	}
	lasting := c.conjuncts(from.While, s)
	t.Conditions = append(t.Conditions, lasting...)
	t.Lasting, t.Expected = len(lasting), len(t.Effects)-certain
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

func (c *compiler) use(t *program.Task, name spec.Text, s scope) {
	u := program.Use{Resource: -1}
	_, isObject := c.objectIndex[name.Value]
	_, isParam := s.find(name.Value)
	if r, ok := c.resourceIndex[name.Value]; ok && !isParam {
		u.Resource = r
	} else if isObject || isParam {
		u.Object, _ = c.objectTerm(name, s)
	} else {
		c.refuse(name.At, "there is no resource %q%s", name.Value, cmp.Or(hint(c, name.Value, c.resourceIndex), "; declare it, with a count"))
		return
	}
	if slices.Contains(t.Uses, u) || len(t.Uses) == maxParams {
		c.refuse(name.At, "a step uses each resource once, and at most %d", maxParams)
		return
	}
	t.Uses = append(t.Uses, u)
}

// defineOperators describes the task's tree. With parameters, it is a subtree that is given their keys.
func (c *compiler) defineOperators(t *program.Task, from *spec.Task, s scope) {
	tree := bt.Definition{Name: operatorsName(c.source.Name.Value, t.Name), Root: from.Operators[0], At: from.Name.At}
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
			t.Bound.Params = append(t.Bound.Params, b)
			body.Params = append(body.Params, bt.Param{Name: v.Name})
			tree.Root = tree.Root.WithKey(v.Name, b.Key)
		}
		c.trees = append(c.trees, body)
	}
	c.trees = append(c.trees, tree)
}
