package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// tracer runs a kernel on symbols, and records each operation in a graph.
type tracer struct {
	*source
	*graph
	at         token.Pos
	variables  map[types.Object]local
	conditions []*node // of the ifs around the statement in hand
}

func (t *tracer) trace(kernel *ast.FuncDecl) {
	t.at = kernel.Pos()
	var args []value
	for param := range t.Defs[kernel.Name].(*types.Func).Signature().Params().Variables() {
		if p, ok := param.Type().(*types.Pointer); ok {
			args = append(args, memory{t: t, address: address{base: pointers[len(args)]}, of: p.Elem()})
			t.params = append(t.params, param.Name())
		}
	}
	if result := t.inline(kernel, append(args, theLane{})); result != nil {
		t.returns = true
		t.add(opReturn, "", result.(*node))
	}
}

func (t *tracer) inline(f *ast.FuncDecl, args []value) value {
	outer := t.variables
	t.variables = map[types.Object]local{}
	signature := t.Defs[f.Name].(*types.Func).Signature()
	params := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		params = slices.Insert(params, 0, signature.Recv())
	}
	for i, param := range params {
		t.declare(param, args[i])
	}
	for result := range signature.Results().Variables() {
		t.declare(result, t.zero(result.Type()))
	}
	result := t.body(f.Body.List)
	t.variables = outer
	return result
}

func (t *tracer) declare(name types.Object, v value) { t.variables[name] = t.temporary(v) }
func (t *tracer) temporary(v value) local            { return local{t, &v, len(t.conditions)} }

func (t *tracer) zero(of types.Type) value {
	if parts, _ := partsOf(of); parts != nil {
		return newRecord(len(parts), func(i int) value { return t.zero(parts[i]) })
	}
	return t.bits(0)
}

// guard returns what an assignment leaves in something that was declared under depth conditions.
func (t *tracer) guard(depth int, assigned, old *node) *node {
	if depth == len(t.conditions) {
		return assigned
	}
	mask := t.conditions[depth]
	for _, c := range t.conditions[depth+1:] {
		mask = t.binary("VANDPS", mask, c)
	}
	return t.choose(mask, assigned, old)
}

func (t *tracer) under(condition *node, run func()) {
	t.conditions = append(t.conditions, condition)
	run()
	t.conditions = t.conditions[:len(t.conditions)-1]
}

// body runs statements to the end of their function, and returns its result.
func (t *tracer) body(list []ast.Stmt) value {
	for i, s := range list {
		switch s := s.(type) {
		case *ast.ReturnStmt:
			if len(s.Results) == 0 {
				return nil
			}
			return t.tuple(s.Results)
		case *ast.IfStmt:
			if _, returns := s.Body.List[len(s.Body.List)-1].(*ast.ReturnStmt); returns && s.Else == nil {
				t.statement(s.Init)
				var early, late value
				condition := t.vector(s.Cond)
				t.under(condition, func() { early = t.body(s.Body.List) })
				t.under(t.not(condition), func() { late = t.body(list[i+1:]) })
				return t.merge(condition, early, late)
			}
		}
		t.statement(s)
	}
	return nil
}

func (t *tracer) merge(condition *node, yes, no value) value {
	switch yes := yes.(type) {
	case nil:
		return nil
	case record:
		return newRecord(len(yes), func(i int) value { return t.merge(condition, yes[i], no.(record)[i]) })
	}
	return t.choose(condition, yes.(*node), no.(*node))
}

func (t *tracer) statement(s ast.Stmt) {
	if s == nil {
		return
	}
	t.at = s.Pos()
	switch s := s.(type) {
	case *ast.BlockStmt:
		for _, inner := range s.List {
			t.statement(inner)
		}
	case *ast.ExprStmt:
		t.evaluate(s.X)
	case *ast.AssignStmt:
		t.assign(s)
	case *ast.IfStmt:
		t.statement(s.Init)
		condition := t.vector(s.Cond)
		t.under(condition, func() { t.statement(s.Body) })
		t.under(t.not(condition), func() { t.statement(s.Else) })
	case *ast.RangeStmt:
		for i := range t.evaluate(s.X).(known) {
			t.declare(t.Defs[s.Key.(*ast.Ident)], i)
			t.statement(s.Body)
		}
	default:
		panic(fmt.Sprintf("%T", s))
	}
}

func (t *tracer) assign(s *ast.AssignStmt) {
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		t.locate(s.Lhs[0]).store(t.operate(s.Tok-token.ADD_ASSIGN+token.ADD, s.Lhs[0], s.Rhs[0]))
		return
	}
	values := record{t.tuple(s.Rhs)}
	if len(s.Lhs) > 1 {
		values = values[0].(record)
	}
	for i, target := range s.Lhs {
		if name, ok := target.(*ast.Ident); ok && t.Defs[name] != nil {
			t.declare(t.Defs[name], values[i])
		} else {
			t.locate(target).store(values[i])
		}
	}
}
