package docs_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/testkit/manual"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// builders are what the manual's Go trees are made with. A tree that uses another fails its test, by name.
var builders = map[string]any{
	"bt.Selector": bt.Selector, "bt.Sequence": bt.Sequence, "bt.If": bt.If, "bt.Wait": bt.Wait, "bt.Script": bt.Script,
	"bt.TimeLimit": bt.TimeLimit, "bt.Both": bt.Both, "bt.LowerPriority": bt.LowerPriority, "nav.Once": nav.Once, "nav.Loop": nav.Loop,
	"noumiso.MoveTo": noumiso.MoveTo, "noumiso.MoveAlong": noumiso.MoveAlong, "noumiso.Spend": noumiso.Spend,
	"noumiso.Pursue": noumiso.Pursue, "noumiso.Search": noumiso.Search,
	// The test's agent is seen from above, so any task that never ends stands for this one.
	"noumiso.PatrolLedge": func(float64) bt.Node { return bt.Wait(1e6) },
}

// goRoots returns the roots that a Go block passes to defs.Tree.
func goRoots(b manual.Block) (roots []ast.Expr) {
	for _, format := range []string{"%s", "package p\n%s", "package p\nfunc _() {\n%s}"} {
		file, err := parser.ParseFile(token.NewFileSet(), b.Page, fmt.Sprintf(format, b.Text), 0)
		if err != nil {
			continue
		}
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok && types.ExprString(call.Fun) == "defs.Tree" {
				roots = append(roots, call.Args[1])
			}
		}
		break
	}
	return roots
}

// keyName is the key that a Go variable stands for.
type keyName string

func (k keyName) Name() string { return string(k) }

// evaluate builds part of a tree from its Go text. The game's own nodes succeed at once.
func evaluate(e ast.Expr, want reflect.Type) reflect.Value {
	text := types.ExprString(e)
	if value, ok := builders[text]; ok {
		return reflect.ValueOf(value)
	}
	switch e := e.(type) {
	case *ast.BasicLit:
		if e.Kind == token.STRING {
			return reflect.ValueOf(must(strconv.Unquote(text)))
		}
		return reflect.ValueOf(must(strconv.ParseFloat(text, 64))).Convert(want)
	case *ast.Ident:
		if want.Kind() == reflect.Interface {
			return reflect.ValueOf(keyName(strings.ToLower(text)))
		}
	case *ast.SelectorExpr:
		if receiver, ok := e.X.(*ast.CallExpr); ok {
			return evaluate(receiver, reflect.TypeFor[bt.Node]()).MethodByName(e.Sel.Name)
		}
		panic("add " + text + " to the builders")
	case *ast.CallExpr:
		if strings.HasPrefix(text, "bt.") || strings.HasPrefix(text, "noumiso.") {
			return evaluateCall(e)
		}
	}
	return reflect.ValueOf(bt.Builtin("AlwaysSuccess"))
}

func evaluateCall(call *ast.CallExpr) reflect.Value {
	f := evaluate(call.Fun, nil)
	var args []reflect.Value
	for i, arg := range call.Args {
		want := f.Type().In(min(i, f.Type().NumIn()-1))
		if want.Kind() == reflect.Slice {
			want = want.Elem()
		}
		args = append(args, evaluate(arg, want))
	}
	return f.Call(args)[0]
}
