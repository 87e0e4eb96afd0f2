package expression_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

func richSchema(t *testing.T) *blackboard.Schema {
	t.Helper()
	s := new(blackboard.Schema)
	mood, err := blackboard.Declare[blackboard.Name](s, "mood")
	blackboard.Enum(mood, "calm", "angry")
	for name, kind := range map[string]blackboard.Type{
		"word": blackboard.TypeName, "route": blackboard.TypePoints, "spare": blackboard.TypePoints, "alarm": blackboard.TypeEvent,
	} {
		_, failure := s.Declare(name, kind)
		err = errors.Join(err, failure)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestNamesListsAndEvents(t *testing.T) {
	s := richSchema(t)
	route, _ := blackboard.DeclarePoints(s, "route")
	for script, holds := range map[string]string{
		`word = "a;b"`:                    `mood == "calm" && word == 'a;b' && word != "A;B"`,
		`mood = route ? "angry" : "calm"`: `"angry" == mood && word == ""`,
		"spare = route; clear(route)":     "!route && count(spare) == 2 && point(spare, 3).x == 7",
		"raise(alarm)\nraise(alarm)":      "count(alarm) == 2 && !spare",
		`mood = "angry"; word = mood`:     "word == mood",
	} {
		var b blackboard.Board
		route.Set(&b, []geom.Vec{{X: 5}, {X: 7}})
		run, errScript := expression.Native.CompileScript(script, s.Lookup)
		c, errCondition := expression.Native.CompileCondition(holds, s.Lookup)
		if err := errors.Join(errScript, errCondition); err != nil {
			t.Fatal(err)
		}
		if run.Run(&b); !c.Holds(&b) {
			t.Errorf("after %q, %q is false", script, holds)
		}
	}
}

func TestMistakesWithNamesListsAndEvents(t *testing.T) {
	s := richSchema(t)
	checkErrors(t, func(source string, _ expression.Scope) error {
		_, err := expression.Native.CompileScript(source, s.Lookup)
		return err
	}, [][2]string{
		{`mood = ‸"angy"`, `key "mood" is never "angy"; did you mean "angry"?`},
		{`mood = route ? "calm" : ‸"sleepy"`, "one of calm, angry"},
		{`word = ‸"x" != mood ? word : word`, "never"},
		{`word = word ‸+ "x"`, "name and name"},
		{`word = route ‸== spare ? word : word`, "points and points"},
		{`word = ‸alarm ? word : word`, "type event"},
		{`word = ‸point(route, 1.5)`, "given (points, float)"},
		{`word = ‸count(word)`, "given (name)"},
		{"alarm ‸= alarm", "type event"},
		{"raise(‸route)", "does not apply"},
		{"clear(‸alarm)", "does not apply"},
	})
}

func TestSubstituteReplacesOnlyKeys(t *testing.T) {
	replace := func(name string) (string, bool) {
		return strings.ToUpper(name), name == "x" || name == "min" || name == "é"
	}
	const source, want = `min (x, v.x, @x, x2, min) + "x\"x" + 'x' /* x */ + é // x`, `min (X, v.x, x, x2, MIN) + "x\"x" + 'x' /* x */ + É // x`
	if got := expression.Substitute(source, replace); got != want {
		t.Errorf("got %s", got)
	}
}
