package compile

import (
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/bitset"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/htn/internal/spec"
)

func (c *compiler) declareTypes() {
	var types []*program.ObjectType
	declare := func(name spec.Text) *program.ObjectType {
		if c.typeByName[name.Value] == nil {
			c.checkName("type", name, !c.source.Closed && valueType(name.Value) != 0)
			types = append(types, &program.ObjectType{Name: name.Value})
			c.typeByName[name.Value] = types[len(types)-1]
		}
		return c.typeByName[name.Value]
	}
	includes := map[*program.ObjectType][]*program.ObjectType{}
	for _, from := range c.source.Types {
		t := declare(from.Name)
		for _, parent := range from.Parents {
			includes[declare(parent)] = append(includes[declare(parent)], t)
		}
	}
	own, links := map[*program.ObjectType][]int32{}, 0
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
		t.Rank = slices.Repeat([]int32{-1}, len(c.Objects))
		queue, met := []*program.ObjectType{t}, map[*program.ObjectType]bool{t: true}
		for ; len(queue) > 0; queue = queue[1:] {
			for _, o := range own[queue[0]] {
				if t.Rank[o] < 0 {
					t.Rank[o] = int32(len(t.Members))
					t.Members = append(t.Members, o)
				}
			}
			for _, sub := range includes[queue[0]] {
				if !met[sub] {
					met[sub] = true
					queue = append(queue, sub)
				}
			}
		}
	}
}

func (c *compiler) declareObject(name spec.Text) int32 {
	o, known := c.objectIndex[name.Value]
	if !known {
		c.checkName("object", name, false)
		o = int32(len(c.Objects))
		c.objectIndex[name.Value] = o
		c.Objects = append(c.Objects, program.Object{Text: name.Value, Name: blackboard.NameOf(name.Value)})
	}
	return o
}

func (c *compiler) findType(name spec.Text) *program.ObjectType {
	t := c.typeByName[name.Value]
	if t == nil {
		c.refuse(name.At, "there is no type %q%s", name.Value, hint(c, name.Value, c.typeByName))
	}
	return t
}

func (c *compiler) declareFacts() {
	cases := 0
	for _, from := range c.source.Facts {
		if !c.checkName("fact", from.Name, c.factByName[from.Name.Value] != nil) {
			continue
		}
		f, size := &program.Fact{Name: from.Name.Value, Base: int32(cases), Fixed: from.Fixed}, 1.0
		for _, name := range from.Args {
			t := c.findType(name)
			f.Params = append(f.Params, t)
			if t != nil {
				size = min(size*float64(len(t.Members)), maxListed)
			}
		}
		switch {
		case len(f.Params) > maxParams:
			c.refuse(from.Name.At, "fact %q has over %d parameters", f.Name, maxParams)
		case f.Fixed && size > maxCases/16 && size < maxListed:
			f.Listed = []int64{}
		case float64(cases)+size > maxCases:
			c.refuse(from.Name.At, "with %q, the facts have over %d cases", f.Name, maxCases)
		default:
			f.Size, cases = int32(size), cases+int(size)
		}
		c.Facts = append(c.Facts, f)
		c.factByName[f.Name] = f
	}
	c.give(cases)
	for _, from := range c.source.Facts {
		if f := c.factByName[from.Name.Value]; f != nil && !f.Fixed && !c.source.Closed && !slices.Contains(f.Params, nil) {
			c.declareFactKeys(f, from.Name)
		}
	}
}

// give sets the bits of the cases that hold at first. Those of listed facts come after the others, of which there are so many.
func (c *compiler) give(cases int) {
	c.Given = make([]uint64, (cases+len(c.source.Given)+63)/64)
	for _, call := range c.source.Given {
		terms := c.terms
		switch a, ok := c.atom(call, nil); {
		case !ok || len(c.faults) > 0:
		case a.Fact.Listed != nil:
			a.Fact.Listed = append(a.Fact.Listed, a.Case(nil))
		default:
			bitset.Set(c.Given).Add(a.Bit(nil))
		}
		if !c.stopped() {
			c.terms = terms // nothing is written out, so the size of the file bounds them
		}
	}
	for _, f := range c.Facts {
		if f.Listed == nil {
			continue
		}
		slices.Sort(f.Listed)
		f.Base, f.Size = int32(cases), int32(len(f.Listed))
		for range f.Listed {
			bitset.Set(c.Given).Add(int32(cases))
			cases++
		}
	}
	c.Given = c.Given[:(cases+63)/64]
}

// declareFactKeys gives each case of a fact a bool key, so that it is sensed, shared, watched and saved as any key is.
func (c *compiler) declareFactKeys(f *program.Fact, declared spec.Text) {
	for i := range f.Size {
		args := make([]string, len(f.Params))
		rest := int(i)
		for k, t := range slices.Backward(f.Params) {
			args[k], rest = c.Objects[t.Members[rest%len(t.Members)]].Text, rest/len(t.Members)
		}
		name, bit := strings.Join(append([]string{f.Name}, args...), "_"), f.Base+i
		if other, taken := c.caseOfKey[name]; taken {
			c.refuse(declared.At, "%s and %s would both have the key %q", other, program.FormatCall(f.Name, args), name)
			return
		}
		key, err := blackboard.Declare[bool](c.schema, name)
		if err != nil {
			c.refuse(declared.At, "each case of fact %q needs a bool key, unless the fact is fixed: %v", f.Name, err)
			return
		}
		if bitset.Set(c.Given).Has(bit) {
			key.Default(true)
		} else if c.defaulted[key.Slot] {
			boards.Slot(key.Slot).DropDefault()
		}
		c.FactKeys = append(c.FactKeys, program.FactKey{Key: key, Bit: bit})
		c.caseOfKey[name] = program.FormatCall(f.Name, args)
		c.watchKey(key.Slot)
	}
}

// scope is the variables that a formula can name. A later one hides an earlier one.
type scope []symbol

type symbol struct {
	program.Variable
	term program.Term
}

func scopeOf(params []program.Variable) (s scope) {
	for _, v := range params {
		s = append(s, symbol{v, program.Term(v.Word)})
	}
	return s
}

func (s scope) find(name string) (symbol, bool) {
	for _, v := range slices.Backward(s) {
		if v.Name == name {
			return v, true
		}
	}
	return symbol{}, false
}

// isObject reports whether a name is an object, or a variable for one.
func (c *compiler) isObject(name string, s scope) bool {
	if v, ok := s.find(name); ok {
		return v.Objects != nil
	}
	_, ok := c.objectIndex[strings.Trim(name, `"'`)]
	return ok
}

// objectTerm returns an object or a variable for one, with all that it may be. That is nil after a mistake.
func (c *compiler) objectTerm(name spec.Text, s scope) (program.Term, []int32) {
	v, isVariable := s.find(name.Value)
	o, isObject := c.objectIndex[strings.Trim(name.Value, `"'`)]
	switch {
	case isVariable && v.Objects != nil && v.term < 0:
		return v.term, []int32{int32(^v.term)}
	case isVariable && v.Objects != nil:
		return v.term, append([]int32{}, v.Objects.Members...)
	case isVariable && v.Type != 0:
		c.refuse(name.At, "%q has type %v, but an object is wanted", name.Value, v.Type)
	case isVariable:
	case isObject:
		return ^program.Term(o), []int32{o}
	default:
		c.refuse(name.At, "there is no object or parameter %q%s", name.Value, c.objectHint(name.Value, s))
	}
	return 0, nil
}

func (c *compiler) objectHint(typed string, s scope) string {
	names := map[string]bool{}
	for _, v := range s {
		names[v.Name] = true
	}
	if h := hint(c, typed, names); h != "" {
		return h
	}
	return hint(c, typed, c.objectIndex)
}

// typedTerm is objectTerm where a type is wanted. A variable of a wider type is allowed, but then it is not sure to fit.
func (c *compiler) typedTerm(name spec.Text, want *program.ObjectType, s scope) (t program.Term, sure, ok bool) {
	t, may := c.objectTerm(name, s)
	if may == nil || want == nil || !c.spend(name.At, 1+len(may)/64) {
		return 0, true, false
	}
	fitting := 0
	for _, o := range may {
		if want.Rank[o] >= 0 {
			fitting++
		}
	}
	// A quantifier's variable stands for one object at a time, and others of its type may fit.
	if _, isVariable := s.find(name.Value); fitting == 0 && len(may) > 0 && (!isVariable || t >= 0 && len(want.Members) > 0) {
		c.refuse(name.At, "%q is not of type %q", name.Value, want.Name)
		return 0, true, false
	}
	return t, fitting == len(may), true
}

func (c *compiler) checkArity(what string, call spec.Call, want int) bool {
	if len(call.Args) != want {
		noun := "arguments"
		if want == 1 {
			noun = "argument"
		}
		c.refuse(call.Name.At, "%s %q takes %d %s, but is given %d", what, call.Name.Value, want, noun, len(call.Args))
	}
	return len(call.Args) == want
}

func (c *compiler) atom(call spec.Call, s scope) (a program.Atom, ok bool) {
	a.Fact = c.factByName[call.Name.Value]
	if a.Fact == nil {
		c.refuse(call.Name.At, "there is no fact %q%s", call.Name.Value, hint(c, call.Name.Value, c.factByName))
		return a, false
	}
	ok = c.checkArity("fact", call, len(a.Fact.Params))
	if !ok {
		return a, false
	}
	for i, arg := range call.Args {
		t, _, fits := c.typedTerm(arg, a.Fact.Params[i], s)
		a.Args = append(a.Args, t)
		ok = ok && fits
	}
	return a, ok
}
