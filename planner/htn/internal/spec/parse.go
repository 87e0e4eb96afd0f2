package spec

import (
	"errors"
	"fmt"

	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

// After returns the position some characters into the text.
func (t Text) After(characters int) bt.Position {
	if t.At.Column > 0 {
		t.At.Column += characters
	}
	return t.At
}

// Part returns a piece of the text.
func (t Text) Part(p expression.Piece) Text { return Text{p.String(), t.After(p.Offset())} }

// Locate returns where in the text an error of package expression is.
func (t Text) Locate(err error) bt.Position {
	fault := &expression.Error{}
	errors.As(err, &fault)
	return t.After(fault.Offset)
}

// CallOf returns a piece of the text as a call.
func (t Text) CallOf(p expression.Piece) (call Call, ok bool) {
	name, args, ok := p.Call()
	call.Name = t.Part(name)
	for _, arg := range args {
		call.Args = append(call.Args, t.Part(arg))
	}
	return call, ok
}

// ParamOf returns a piece of the text as "name: type".
func (t Text) ParamOf(p expression.Piece) (Param, bool) {
	halves := p.Split(":")
	return Param{t.Part(halves[0]), t.Part(halves[len(halves)-1])}, len(halves) == 2
}

// Refuse records a mistake.
func (d *Domain) Refuse(at bt.Position, format string, args ...any) {
	if len(d.Faults) < bt.MaxErrors {
		d.Faults = append(d.Faults, &bt.Error{At: at, Message: fmt.Sprintf(format, args...)})
	}
}

// list cuts a text at its commas.
func (d *Domain) list(t Text) []expression.Piece {
	whole, err := expression.Scan(t.Value)
	if err != nil {
		d.Refuse(t.Locate(err), "%v", err)
	}
	if whole.String() == "" {
		return nil
	}
	return whole.Split(",")
}

// Calls reads "Name, Name(a, b)".
func (d *Domain) Calls(t Text) (calls []Call) {
	for _, p := range d.list(t) {
		if call, ok := t.CallOf(p); ok {
			calls = append(calls, call)
		} else {
			d.Refuse(t.Part(p).At, `expected "name" or "name(a, b)", not %q`, p)
		}
	}
	return calls
}

// Params reads "name: type, name: type".
func (d *Domain) Params(t Text) (params []Param) {
	for _, p := range d.list(t) {
		if param, ok := t.ParamOf(p); ok {
			params = append(params, param)
		} else {
			d.Refuse(t.Part(p).At, `expected "name: type", not %q`, p)
		}
	}
	return params
}

// Chains reads "A < B < C, D < C".
func (d *Domain) Chains(t Text) (chains [][]Text) {
	for _, p := range d.list(t) {
		var chain []Text
		for _, link := range p.Split("<") {
			chain = append(chain, t.Part(link))
		}
		if len(chain) < 2 {
			d.Refuse(chain[0].At, `expected an ordering such as "First < Second", not %q`, p)
		} else {
			chains = append(chains, chain)
		}
	}
	return chains
}

// Sources returns texts as formulas.
func Sources(texts ...Text) (formulas []Formula) {
	for _, t := range texts {
		formulas = append(formulas, Formula{Call: Call{Name: t}})
	}
	return formulas
}
