package htn

import (
	"slices"
	"strings"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/htn/internal/spec"
)

func (c *compiler) declareTypes() {
	var types []*objectType
	declare := func(name spec.Text) *objectType {
		if c.typeByName[name.Value] == nil {
			c.named("type", name, !c.source.Closed && valueType(name.Value) != 0)
			types = append(types, &objectType{name: name.Value})
			c.typeByName[name.Value] = types[len(types)-1]
		}
		return c.typeByName[name.Value]
	}
	includes := map[*objectType][]*objectType{}
	for _, from := range c.source.Types {
		t := declare(from.Name)
		for _, parent := range from.Parents {
			includes[declare(parent)] = append(includes[declare(parent)], t)
		}
	}
	own, links := map[*objectType][]int32{}, 0
	for _, from := range c.source.Types {
		t := c.typeByName[from.Name.Value]
		links += 1 + len(from.Parents) + len(from.Objects)
		for _, member := range from.Objects {
			if sub := c.typeByName[member.Value]; sub != nil && !c.source.Closed {
				includes[t] = append(includes[t], sub)
			} else {
				own[t] = append(own[t], c.declareObject(member))
			}
		}
	}
	if !c.spend(c.source.Name.At, min(len(types), maxTerms/max(links, 1)+1)*links) {
		clear(c.typeByName)
		return
	}
	for _, t := range types {
		t.rank = slices.Repeat([]int32{-1}, len(c.objects))
		queue, met := []*objectType{t}, map[*objectType]bool{t: true}
		for ; len(queue) > 0; queue = queue[1:] {
			for _, o := range own[queue[0]] {
				if t.rank[o] < 0 {
					t.rank[o], t.members = int32(len(t.members)), append(t.members, o)
				}
			}
			for _, sub := range includes[queue[0]] {
				if !met[sub] {
					met[sub], queue = true, append(queue, sub)
				}
			}
		}
	}
}

func (c *compiler) declareObject(name spec.Text) int32 {
	o, known := c.objectIndex[name.Value]
	if !known {
		c.named("object", name, false)
		o = int32(len(c.objects))
		c.objectIndex[name.Value], c.objects = o, append(c.objects, object{name.Value, blackboard.NameOf(name.Value)})
	}
	return o
}

func (c *compiler) findType(name spec.Text) *objectType {
	t := c.typeByName[name.Value]
	if t == nil {
		c.refuse(name.At, "there is no type %q%s", name.Value, hint(c, name.Value, c.typeByName))
	}
	return t
}

func (c *compiler) declareFacts() {
	cases := 0
	for _, from := range c.source.Facts {
		if !c.named("fact", from.Name, c.factByName[from.Name.Value] != nil) {
			continue
		}
		f, size := &fact{name: from.Name.Value, base: int32(cases), fixed: from.Fixed}, 1
		for _, name := range from.Args {
			t := c.findType(name)
			if f.params = append(f.params, t); t != nil {
				size = int(min(int64(size)*int64(len(t.members)), maxCases+1))
			}
		}
		if cases+size > maxCases || len(f.params) > maxParams {
			c.refuse(from.Name.At, "with %q, the facts have over %d cases or one has over %d parameters", f.name, maxCases, maxParams)
			size = 0
		}
		f.size, cases = int32(size), cases+size
		c.facts, c.factByName[f.name] = append(c.facts, f), f
	}
	c.given = make([]uint64, (cases+63)/64)
	for _, call := range c.source.Given {
		if a, ok := c.atom(call, nil); ok && len(c.faults) == 0 {
			bit := a.bit(nil)
			bitset(c.given).add(bit)
		}
	}
	for _, from := range c.source.Facts {
		if f := c.factByName[from.Name.Value]; f != nil && !f.fixed && !c.source.Closed && !slices.Contains(f.params, nil) {
			c.mirror(f, from.Name)
		}
	}
}

// mirror gives each case of a fact a bool key, so that it is sensed, shared, watched and saved as any key is.
func (c *compiler) mirror(f *fact, declared spec.Text) {
	for i := range f.size {
		args := make([]string, len(f.params))
		rest := int(i)
		for k, t := range slices.Backward(f.params) {
			args[k], rest = c.objects[t.members[rest%len(t.members)]].text, rest/len(t.members)
		}
		name, bit := strings.Join(append([]string{f.name}, args...), "_"), f.base+i
		if other, taken := c.caseOfKey[name]; taken {
			c.refuse(declared.At, "%s and %s would both have the key %q", other, spell(f.name, args), name)
			return
		}
		key, err := blackboard.Declare[bool](c.schema, name)
		if err != nil {
			c.refuse(declared.At, "each case of fact %q needs a bool key, unless the fact is fixed: %v", f.name, err)
			return
		}
		if bitset(c.given).has(bit) {
			key.Default(true)
		} else if c.defaulted[key.Slot] {
			key.DropDefault()
		}
		c.mirrors, c.caseOfKey[name] = append(c.mirrors, mirror{key, bit}), spell(f.name, args)
		c.watchKey(key.Slot)
	}
}

// spell writes a task or a fact with its arguments.
func spell(name string, args []string) string {
	if len(args) == 0 {
		return name
	}
	return name + "(" + strings.Join(args, ", ") + ")"
}

// scope is the variables that a formula can name. A later one hides an earlier one.
type scope []symbol

type symbol struct {
	variable
	term term
}

func scopeOf(params []variable) (s scope) {
	for _, v := range params {
		s = append(s, symbol{v, term(v.word)})
	}
	return s
}

func (s scope) find(name string) (symbol, bool) {
	for _, v := range slices.Backward(s) {
		if v.name == name {
			return v, true
		}
	}
	return symbol{}, false
}

// isObject reports whether a name is an object, or a variable for one.
func (c *compiler) isObject(name string, s scope) bool {
	if v, ok := s.find(name); ok {
		return v.objects != nil
	}
	_, ok := c.objectIndex[strings.Trim(name, `"'`)]
	return ok
}

// objectTerm returns an object or a variable for one, with all that it may be. That is nil after a mistake.
func (c *compiler) objectTerm(name spec.Text, s scope) (term, []int32) {
	v, isVariable := s.find(name.Value)
	o, isObject := c.objectIndex[strings.Trim(name.Value, `"'`)]
	switch {
	case isVariable && v.objects != nil && v.term < 0:
		return v.term, []int32{int32(^v.term)}
	case isVariable && v.objects != nil:
		return v.term, append([]int32{}, v.objects.members...)
	case isVariable && v.typ != 0:
		c.refuse(name.At, "%q has type %v, but an object is wanted", name.Value, v.typ)
	case isVariable:
	case isObject:
		return ^term(o), []int32{o}
	default:
		c.refuse(name.At, "there is no object or parameter %q%s", name.Value, c.objectHint(name.Value, s))
	}
	return 0, nil
}

func (c *compiler) objectHint(typed string, s scope) string {
	names := map[string]bool{}
	for _, v := range s {
		names[v.name] = true
	}
	if h := hint(c, typed, names); h != "" {
		return h
	}
	return hint(c, typed, c.objectIndex)
}

// typedTerm is objectTerm where a type is wanted. A variable of a wider type is allowed, but then it is not sure to fit.
func (c *compiler) typedTerm(name spec.Text, want *objectType, s scope) (t term, sure, ok bool) {
	t, may := c.objectTerm(name, s)
	if may == nil || want == nil || !c.spend(name.At, 1+len(may)/64) {
		return 0, true, false
	}
	fitting := 0
	for _, o := range may {
		if want.rank[o] >= 0 {
			fitting++
		}
	}
	// A quantifier's variable stands for one object at a time, and others of its type may fit.
	if _, isVariable := s.find(name.Value); fitting == 0 && len(may) > 0 && (!isVariable || t >= 0 && len(want.members) > 0) {
		c.refuse(name.At, "%q is not of type %q", name.Value, want.name)
		return 0, true, false
	}
	return t, fitting == len(may), true
}

func (c *compiler) counted(what string, call spec.Call, want int) bool {
	if len(call.Args) != want {
		noun := "arguments"
		if want == 1 {
			noun = "argument"
		}
		c.refuse(call.Name.At, "%s %q takes %d %s, but is given %d", what, call.Name.Value, want, noun, len(call.Args))
	}
	return len(call.Args) == want
}

func (c *compiler) atom(call spec.Call, s scope) (a atom, ok bool) {
	if a.fact = c.factByName[call.Name.Value]; a.fact == nil {
		c.refuse(call.Name.At, "there is no fact %q%s", call.Name.Value, hint(c, call.Name.Value, c.factByName))
		return a, false
	}
	if ok = c.counted("fact", call, len(a.fact.params)); !ok {
		return a, false
	}
	for i, arg := range call.Args {
		t, _, fits := c.typedTerm(arg, a.fact.params[i], s)
		a.args, ok = append(a.args, t), ok && fits
	}
	return a, ok
}
