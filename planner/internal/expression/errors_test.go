package expression_test

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

// checkErrors takes sources in which ‸ marks the fault, each with a part of its message.
func checkErrors(t *testing.T, compile func(string, expression.Scope) error, cases [][2]string) {
	t.Helper()
	k := newKeys(t)
	for _, c := range cases {
		before, after, _ := strings.Cut(c[0], "‸")
		var fault *expression.Error
		if err := compile(before+after, k.Lookup); !errors.As(err, &fault) {
			t.Errorf("%.60q gives %v, want an *Error", c[0], err)
		} else if fault.Offset != utf8.RuneCountInString(before) || !strings.Contains(fault.Error(), c[1]) {
			t.Errorf("%.60q gives %q at %d, want %q", c[0], fault.Message, fault.Offset, c[1])
		}
	}
}

func conditionError(source string, scope expression.Scope) error {
	_, err := expression.Native.CompileCondition(source, scope)
	return err
}

func TestConditionErrors(t *testing.T) {
	checkErrors(t, conditionError, [][2]string{
		{"‸ ", "empty"},
		{"体力 > 1 && ‸amo > 0", `unknown key "amo"; did you mean "ammo"?`},
		{"alive && !‸ammo", `"ammo > 0"`},
		{"‸hp - 1", "compare it"},
		{"‸home - noise", "type vec, but true or false"},
		{"hp ‸= 3", `write "=="`},
		{"hp <‸  ", `missing after "<"`},
		{"hp ‸ammo", `unexpected "ammo"`},
		{"alive‸)", `unexpected ")"`},
		{"alive && ‸(hp < 3", "never closed"},
		{"hp < ‸99999999999999999999", "too large"},
		{"hp < ‸1e999 && alive", "too large"},
		{"hp ‸@ 3", "unrecognized character"},
		{"target ‸< friend", `"<" does not apply to entity and entity`},
		{"target ‸== 0", "entity and int"},
		{"home ‸* home == home", "vec and vec"},
		{"2 ‸/ home == home", "int and vec"},
		{"‸-alive", `"-" does not apply to bool`},
		{"(alive ? 1 : ‸home) == 1", "int and vec"},
		{"home.‸z > 0", "no .z"},
		{"hp.‸x > 0", "float has no .x"},
		{"home‸.", "x or y"},
		{"home.‸len() > 0", "methods"},
		{"‸dst(home, noise) > 1", `did you mean "dist"?`},
		{"‸all(home)", `unknown function "all"; the functions are abs,`},
		{"‸clear(hp)", "statement"},
		{"‸min(hp) > 1", "two or more numbers, but is given 1"},
		{"‸max(1, 2, home) > 1", "given (int, int, vec)"},
		{"‸clamp(alive, 1, 2) > 1", "given (bool, int, int)"},
		{"‸len(1) > 1", "takes a vec"},
		{"‸isSet(hp + 1)", "name of a key"},
		{"0 < hp ‸< 3", "chained comparisons"},
		{"‸alive ?: true", `"?:"`},
		{"hp ‸== 'a'", "float and name"},
		{"target != ‸nil", "isSet"},
		{"ammo ‸in [1, 2]", `"in" is not supported`},
		{"home‸[0] > 1", "indexing"},
		{"‸{a: 1}", "maps"},
		{"hp ‸** 2 > 1", `"**" is not supported`},
		{"hp ‸| abs() > 1", `"|" is not supported`},
		{"alive ‸& alive", `did you mean "&&"?`},
		{"home‸?.x > 1", `"?."`},
		{"‸let a = 1; a > 0", `"let"`},
		{"‸if alive { true } else { false }", "c ? a : b"},
		{"alive‸; alive", `";"`},
	})
}

func TestLimits(t *testing.T) {
	deep := func(s string) string { return strings.Repeat(s, expression.MaxDepth) }
	long := "体力 > 0" + strings.Repeat(" ", expression.MaxLength-6)
	for _, source := range []string{long, deep("(") + "alive" + deep(")"), deep("!") + "alive", "alive" + deep("||alive")} {
		condition(t, newKeys(t), source)
	}
	checkErrors(t, conditionError, [][2]string{
		{long + "‸ ", "longer than 8192"},
		{deep("(") + "‸(alive)" + deep(")"), "256 deep"},
		{deep("!") + "!‸alive", "256 deep"},
		{"‸alive||alive" + deep("||alive"), "256 deep"},
		{deep("alive?true:") + "‸alive?true:false", "256 deep"},
	})
}

func TestNumberErrors(t *testing.T) {
	checkErrors(t, func(source string, scope expression.Scope) error {
		_, err := expression.Native.CompileNumber(source, scope)
		return err
	}, [][2]string{{" ‸hp > 1", "type bool, but a number"}, {"‸home", "type vec"}, {"1 + ‸hq", `did you mean "hp"?`}})
}

func TestScriptErrors(t *testing.T) {
	checkErrors(t, func(source string, scope expression.Scope) error {
		_, err := expression.Native.CompileScript(source, scope)
		return err
	}, [][2]string{
		{"‸;\n", "empty"},
		{"体力 = 1\nammo ‸= hp", "ammo = floor(...)"},
		{"ammo ‸/= 2", "type int, but the value has type float"},
		{"ammo ‸= 2.0", "floor"},
		{"target ‸= 1", "type entity"},
		{"alive = ‸1", "compare"},
		{"alive ‸+= 1", "bool and int"},
		{"hp = 1; ‸hq = 2", `did you mean "hp"?`},
		{"hp = 1; hp = 2 *‸; hp = 3", "missing"},
		{"hp +=‸", "missing"},
		{"hp ‸== 1", `write "="`},
		{"hp = ammo ‸= 1", "cannot assign"},
		{"hp ‸+ = 1", "a statement is"},
		{"hp = 1\n‸+ 2", "a statement is"},
		{"‸hp", "a statement is"},
		{"home‸.x = 1", "whole key"},
		{"‸clear(hp, ammo)", "one key"},
		{"clear(‸hq)", "unknown key"},
	})
}

func FuzzCompile(f *testing.F) {
	for _, seed := range []string{
		everything, "hp < 30 && ammo > 0", "not in", "(1 < (2 < 3 < 4) < 5) ?: 1", "体力 % 0 /* é */ + .5e3", "'a\xff", "min(home.x, -1,)",
	} {
		f.Add(seed)
	}
	k := newKeys(f)
	f.Fuzz(func(t *testing.T, source string) {
		var b blackboard.Board
		accepted := func(err error) bool {
			var fault *expression.Error
			if err != nil && (!errors.As(err, &fault) || fault.Message == "" || fault.Offset < 0 || fault.Offset > utf8.RuneCountInString(source)) {
				t.Fatalf("malformed error %#v", err)
			}
			return err == nil
		}
		if step, err := expression.Native.CompileScript(source, k.Lookup); accepted(err) {
			step.Run(&b)
		}
		if c, err := expression.Native.CompileCondition(source, k.Lookup); accepted(err) {
			c.Holds(&b)
		}
		if n, err := expression.Native.CompileNumber(source, k.Lookup); accepted(err) {
			n.Value(&b)
		}
	})
}
