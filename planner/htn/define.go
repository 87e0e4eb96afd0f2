package htn

import (
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn/internal/spec"
)

// Definition describes a domain in Go. Its texts are written as in a domain file, and [Library.Compile] reports
// their mistakes.
type Definition struct{ spec spec.Domain }

// Define starts a domain. Its first task is the one that is planned for.
func Define(name string) *Definition { return &Definition{spec.Domain{Name: text(name)}} }

func text(value string) spec.Text { return spec.Text{Value: value} }

func texts(values []string) (all []spec.Text) {
	for _, v := range values {
		all = append(all, text(v))
	}
	return all
}

func (d *Definition) calls(sources []string) (calls []spec.Call) {
	for _, source := range sources {
		calls = append(calls, d.spec.Calls(text(source))...)
	}
	return calls
}

// Type declares a set of objects. A member that names another type brings all of that type's objects.
func (d *Definition) Type(name string, members ...string) *Definition {
	d.spec.Types = append(d.spec.Types, spec.Type{Name: text(name), Objects: texts(members)})
	return d
}

// Facts declares relations among objects, such as "cut(ingredient)". Each case of one is a bool key: cut_tofu.
func (d *Definition) Facts(signatures ...string) *Definition { return d.facts(signatures, false) }

// Fixed declares relations that never change, such as "road(town, town)". They need no keys.
func (d *Definition) Fixed(signatures ...string) *Definition { return d.facts(signatures, true) }

func (d *Definition) facts(signatures []string, fixed bool) *Definition {
	for _, call := range d.calls(signatures) {
		d.spec.Facts = append(d.spec.Facts, spec.Fact{Call: call, Fixed: fixed})
	}
	return d
}

// Given lists the facts that hold at first, such as "road(Nara, Kyoto)".
func (d *Definition) Given(facts ...string) *Definition {
	d.spec.Given = append(d.spec.Given, d.calls(facts)...)
	return d
}

// Resource declares something that count steps of a plan can use at a time.
func (d *Definition) Resource(name string, count int) *Definition {
	d.spec.Resources = append(d.spec.Resources, spec.Resource{Name: text(name), Count: count})
	return d
}

// Goal adds a condition that must hold after every plan for the main task.
func (d *Definition) Goal(condition string) *Definition {
	d.spec.Goal = append(d.spec.Goal, spec.Sources(text(condition))...)
	return d
}

// Pinned makes every method keep its written order in a schedule.
func (d *Definition) Pinned() *Definition {
	d.spec.Pinned = true
	return d
}

// Limit bounds each search.
func (d *Definition) Limit(l Limits) *Definition {
	d.spec.Work, d.spec.Depth, d.spec.Size = l.Work, l.Depth, l.Size
	return d
}

func (d *Definition) task(name string, params []string, compound bool) *spec.Task {
	t := &spec.Task{Name: text(name), Params: d.params(params), Compound: compound}
	d.spec.Tasks = append(d.spec.Tasks, t)
	return t
}

func (d *Definition) params(sources []string) (params []spec.Param) {
	for _, source := range sources {
		params = append(params, d.spec.Params(text(source))...)
	}
	return params
}

// Compound is a task that is done by one of its methods.
type Compound struct {
	domain *Definition
	task   *spec.Task
}

// Compound adds a task. Each parameter is "name: type", with a type of the domain or of a key.
func (d *Definition) Compound(name string, params ...string) Compound {
	return Compound{d, d.task(name, params, true)}
}

// Lazy leaves the task whole in a plan, to be planned when its turn comes, unless no step comes before it.
// The rest of the plan counts on the expected effects.
func (c Compound) Lazy(expected ...string) Compound {
	c.task.Lazy, c.task.Expects = true, spec.Sources(texts(expected)...)
	return c
}

// Method is one way to do a compound task.
type Method struct {
	domain *Definition
	method *spec.Method
}

// Method adds a method, of lower priority than those before it.
func (c Compound) Method(name string) Method {
	m := &spec.Method{Name: text(name)}
	c.task.Methods = append(c.task.Methods, m)
	return Method{c.domain, m}
}

// Choose adds variables, each "name: type", for which the planner tries the type's objects in turn.
func (m Method) Choose(variables ...string) Method {
	m.method.Vars = append(m.method.Vars, m.domain.params(variables)...)
	return m
}

// If adds a precondition.
func (m Method) If(condition string) Method {
	m.method.If = append(m.method.If, spec.Sources(text(condition))...)
	return m
}

// Do adds subtasks, such as "Cut(tofu)". They are planned in this order.
func (m Method) Do(subtasks ...string) Method {
	m.method.Subtasks = append(m.method.Subtasks, m.domain.calls(subtasks)...)
	return m
}

// Unordered lets the planner order and interleave the subtasks, but for orderings such as "Heat < Add < Stir".
func (m Method) Unordered(orderings ...string) Method {
	m.method.Unordered = true
	for _, source := range orderings {
		m.method.Order = append(m.method.Order, m.domain.spec.Chains(text(source))...)
	}
	return m
}

// Pinned makes a schedule keep the written order of the subtasks.
func (m Method) Pinned() Method {
	m.method.Pinned = true
	return m
}

// Solo gives all of the method's steps to one member of a squad.
func (m Method) Solo() Method {
	m.method.Solo = true
	return m
}

// Primitive is a task that an agent carries out: a step of a plan.
type Primitive struct{ task *spec.Task }

// Primitive adds a task. Its parameters are as those of [Definition.Compound].
func (d *Definition) Primitive(name string, params ...string) Primitive {
	return Primitive{d.task(name, params, false)}
}

// If adds a precondition.
func (p Primitive) If(condition string) Primitive {
	p.task.If = append(p.task.If, spec.Sources(text(condition))...)
	return p
}

// While adds a precondition that must also hold for as long as the step runs.
func (p Primitive) While(condition string) Primitive {
	p.task.While = append(p.task.While, spec.Sources(text(condition))...)
	return p
}

// Effects adds what is written to the blackboard when the step succeeds: "cut(what); !clean; stock -= 1".
func (p Primitive) Effects(script string) Primitive {
	p.task.Effects = append(p.task.Effects, spec.Sources(text(script))...)
	return p
}

// Expects adds effects that a plan counts on, but that the game or the senses must bring about.
func (p Primitive) Expects(script string) Primitive {
	p.task.Expects = append(p.task.Expects, spec.Sources(text(script))...)
	return p
}

// Seconds says how long a schedule should allow, as a number or an expression.
func (p Primitive) Seconds(duration string) Primitive {
	p.task.Seconds = text(duration)
	return p
}

// Uses names resources that the step holds while it runs. An object, or a parameter for one, is a resource too.
func (p Primitive) Uses(resources ...string) Primitive {
	p.task.Uses = append(p.task.Uses, texts(resources)...)
	return p
}

// Unattended means that the agent can do other steps meanwhile.
func (p Primitive) Unattended() Primitive {
	p.task.Unattended = true
	return p
}

// Run adds operators: tree nodes that run in turn. They can name the task's parameters as keys.
func (p Primitive) Run(operators ...bt.Node) Primitive {
	p.task.Operators = append(p.task.Operators, operators...)
	return p
}
