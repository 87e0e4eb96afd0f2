package htn_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn"
)

const maxSize = 4096 // as documented

func TestMistakesInGo(t *testing.T) {
	type def = *htn.Definition
	method := func(d def) htn.Method { return d.Compound("T").Method("m") }
	for want, spoil := range map[string]func(def){
		`domain "soup", task "T", method "m": there is no task "Haet"; did you mean "Heat"?`: func(d def) { method(d).Do("Haet") },
		`task "Cut" takes 1 argument, but is given 0`:                                        func(d def) { method(d).Do("Cut") },
		`no object or parameter "tofo"; did you mean`:                                        func(d def) { method(d).Do("Cut(tofo)") },
		`"pan" is not of type "ingredient"`:                                                  func(d def) { method(d.Type("tool", "pan")).Do("Cut(pan)") },
		`this has type float, but name is wanted`:                                            func(d def) { method(d).Do("Cut(patience)") },
		`form a cycle: Heat < Pour < Heat`:                                                   func(d def) { method(d).Do("Heat, Pour").Unordered("Heat < Pour < Heat") },
		`has no subtask "Cut"`:                                                               func(d def) { method(d).Do("Heat").Unordered("Heat < Cut") },
		`no written order to pin`:                                                            func(d def) { method(d).Unordered().Pinned() },
		`can only choose among the objects`:                                                  func(d def) { method(d).Choose("n: int") },
		`there is no fact "stoked"; did you mean`:                                            func(d def) { method(d).If("stoked(tofu)") },
		`in a domain, write this as cut(tofu)`:                                               func(d def) { method(d).If("cut_tofu") },
		`all takes variables and then one statement`:                                         func(d def) { method(d).If("all(cut(tofu))") },
		`the expression is empty`:                                                            func(d def) { method(d).If("hot && ") },
		`"(" is never closed`:                                                                func(d def) { method(d).Do("Cut(tofu") },
		`task "T" has no methods`:                                                            func(d def) { d.Compound("T") },
		`task "Heat" is declared twice`:                                                      func(d def) { d.Primitive("Heat") },
		`there is no type "ingrediant"; did you mean`:                                        func(d def) { d.Primitive("T", "x: ingrediant").If("x == 1").Run(bt.Wait(1)) },
		`"x" is a parameter, so no effect can change it`:                                     func(d def) { d.Primitive("T", "x: int").Effects("x = 1") },
		`key "packets" has type int, so give it a value`:                                     func(d def) { d.Primitive("T").Effects("!packets") },
		`fact "near" is fixed`:                                                               func(d def) { d.Fixed("near(ingredient)").Primitive("T").Effects("near(tofu) = true") },
		`there is no resource "knive"; did you mean`:                                         func(d def) { d.Primitive("T").Uses("knive") },
		`a duration cannot be negative`:                                                      func(d def) { d.Primitive("T").Seconds("-1") },
		`unknown node "Stir"`:                                                                func(d def) { d.Primitive("T").Run(bt.Use("Stir")) },
		`needs a bool key, unless the fact is fixed`:                                         func(d def) { d.Facts("big(" + strings.Repeat("ingredient,", 12) + "ingredient)") },
		fmt.Sprintf(`the size is at most %d`, maxSize):                                       func(d def) { d.Limit(htn.Limits{Size: 1 << 20}) },
	} {
		r := newRig(t)
		d, keys := r.soup(), r.schema.Len()
		spoil(d)
		_, err := r.library.Compile(d)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
		if r.schema.Len() != keys || len(r.library.Domains())+len(r.nodes.Trees()) > 0 {
			t.Errorf("%s: the failure left something behind", want)
		}
	}
}

func TestConditionsReadAsExpressionsDo(t *testing.T) {
	for condition, want := range map[string]bool{
		"stocked(tofu) || hot && ready":                          true,
		"(stocked(tofu) || hot) && ready":                        false,
		"not cut(tofu) and not (hot or ready)":                   true,
		"!hot == ready":                                          false,
		"!!stocked(leek)":                                        true,
		"hot && ready ? false : true":                            true,
		"any(x: ingredient, x != tofu && cut(x) || x == 'leek')": true,
		"all(x: ingredient, y: ingredient, x == y)":              false,
		"!isSet(hot) && max(packets, 3) == 3 // or a comment":    true,
	} {
		r := newRig(t)
		r.compile(r.soup()) // for its keys
		d := htn.Define("d").Type("ingredient", "tofu", "leek").Facts("stocked(ingredient), cut(ingredient)")
		d.Primitive("T").If(condition)
		if got := r.planner.Solve(htn.Request{Domain: r.compile(d)}); (got == htn.Found) != want {
			t.Errorf("%s: %v", condition, got)
		}
	}
}
