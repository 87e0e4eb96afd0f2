package main

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
)

var (
	floatOps = map[token.Token]string{token.ADD: "VADDPS", token.SUB: "VSUBPS", token.MUL: "VMULPS", token.QUO: "VDIVPS"}
	// The predicates of VCMPPS that treat NaN as Go does.
	floatTests = map[token.Token]string{
		token.EQL: "$0x00", token.NEQ: "$0x04", token.LSS: "$0x11", token.LEQ: "$0x12", token.GEQ: "$0x1d", token.GTR: "$0x1e",
	}
	intOps = map[token.Token]string{
		token.ADD: "VPADDD", token.SUB: "VPSUBD", token.MUL: "VPMULLD", token.SHL: "VPSLLVD", token.SHR: "VPSRAVD",
		token.AND: "VPAND", token.OR: "VPOR", token.EQL: "VPCMPEQD", token.GTR: "VPCMPGTD",
		token.LAND: "VANDPS", token.LOR: "VORPS",
	}
)

func (t *tracer) kind(e ast.Expr) types.BasicKind {
	return types.Default(t.TypeOf(e)).Underlying().(*types.Basic).Kind()
}

func (t *tracer) vector(e ast.Expr) *node {
	v := t.evaluate(e)
	if k, ok := v.(known); ok {
		return t.bits(uint32(k))
	}
	return v.(*node)
}

func (t *tracer) tuple(list []ast.Expr) value {
	if len(list) == 1 {
		return t.evaluate(list[0])
	}
	return newRecord(len(list), func(i int) value { return t.evaluate(list[i]) })
}

func (t *tracer) evaluate(e ast.Expr) value {
	if c := t.Types[e].Value; c != nil {
		return t.literal(c, t.kind(e))
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr:
		return t.locate(e).load()
	case *ast.BinaryExpr:
		return t.operate(e.Op, e.X, e.Y)
	case *ast.CallExpr:
		return t.call(e)
	case *ast.CompositeLit:
		r := t.zero(t.TypeOf(e)).(record)
		for i, element := range e.Elts {
			r[i] = t.evaluate(element)
		}
		return r
	case *ast.UnaryExpr:
		switch {
		case e.Op == token.AND:
			return t.locate(e.X)
		case e.Op == token.NOT:
			return t.not(t.vector(e.X))
		case e.Op == token.SUB && t.kind(e) == types.Float32:
			return t.binary("VXORPS", t.vector(e.X), t.sign())
		}
	}
	panic(fmt.Sprintf("%T", e))
}

func (t *tracer) literal(c constant.Value, kind types.BasicKind) value {
	switch kind {
	case types.Float32:
		x, _ := constant.Float32Val(c)
		return t.bits(math.Float32bits(x))
	case types.Bool:
		if constant.BoolVal(c) {
			return t.bits(math.MaxUint32)
		}
		return t.bits(0)
	}
	x, _ := constant.Int64Val(c)
	if kind == types.Int32 {
		return t.bits(uint32(x))
	}
	return known(x)
}

func (t *tracer) locate(e ast.Expr) place {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if l, ok := t.variables[t.Uses[e]]; ok {
			return l
		}
		panic("use " + e.Name)
	case *ast.SelectorExpr:
		p := t.pointee(e.X)
		for _, i := range t.Selections[e].Index() {
			p = p.part(i)
		}
		return p
	case *ast.IndexExpr:
		p := t.pointee(e.X)
		switch i := t.evaluate(e.Index).(type) {
		case known:
			return p.part(int(i))
		case theLane:
			return p.(memory).lane()
		}
		return p.(memory).element(t.locate(e.Index).(memory))
	}
	return t.temporary(t.evaluate(e))
}

// pointee is locate, but follows a pointer.
func (t *tracer) pointee(e ast.Expr) place {
	if _, ok := t.TypeOf(e).(*types.Pointer); ok {
		return t.evaluate(e).(place)
	}
	return t.locate(e)
}

func (t *tracer) operate(op token.Token, x, y ast.Expr) *node {
	a, b := t.vector(x), t.vector(y)
	switch kind := t.kind(x); {
	case kind == types.Float32 && floatTests[op] != "":
		return t.add("VCMPPS", floatTests[op], b, a)
	case kind == types.Float32:
		return t.binary(floatOps[op], a, b)
	case kind != types.Int32 && kind != types.Bool:
	case op == token.NEQ:
		return t.not(t.binary("VPCMPEQD", a, b))
	case intOps[op] != "":
		return t.binary(intOps[op], a, b)
	}
	panic(fmt.Sprint(op, " on ", t.TypeOf(x)))
}

func (t *tracer) call(e *ast.CallExpr) value {
	if t.Types[e.Fun].IsType() {
		return t.convert(t.vector(e.Args[0]), t.kind(e.Args[0]), t.kind(e))
	}
	var args []value
	name, _ := e.Fun.(*ast.Ident)
	if method, ok := e.Fun.(*ast.SelectorExpr); ok {
		name, args = method.Sel, []value{t.pointee(method.X)}
		if _, ok := t.Uses[name].(*types.Func).Signature().Recv().Type().(*types.Pointer); !ok {
			args[0] = args[0].(place).load()
		}
	}
	for _, arg := range e.Args {
		args = append(args, t.evaluate(arg))
	}
	switch name.Name {
	case "sqrt":
		return t.add("VSQRTPS", "", args[0].(*node))
	case "abs":
		return t.binary("VANDPS", args[0].(*node), t.bits(math.MaxInt32))
	case "flip":
		return t.binary("VXORPS", args[0].(*node), t.binary("VANDPS", args[1].(*node), t.sign()))
	case "min", "max":
		if len(args) != 2 || t.kind(e) != types.Float32 {
			panic(name.Name + " of anything but two float32s")
		}
		return t.extreme(name.Name, args[0].(*node), args[1].(*node))
	}
	return t.inline(t.functions[t.Uses[name]], args)
}

func (t *tracer) convert(n *node, from, to types.BasicKind) *node {
	switch {
	case from == to:
		return n
	case from == types.Int32 && to == types.Float32:
		return t.add("VCVTDQ2PS", "", n)
	case from == types.Float32 && to == types.Int32:
		return t.add("VCVTTPS2DQ", "", n)
	}
	panic(fmt.Sprint("convert ", types.Typ[from], " to ", types.Typ[to]))
}
