package fsm_test

import (
	"fmt"
	"log"

	"github.com/noumiso/noumiso/planner/fsm"
)

type wave struct {
	fsm.Cursor
	strength float64
}

const (
	Fighting fsm.ID = iota + 1
	Attack
	Defend
	Retreat
)

const BaseAttacked fsm.Event = 1

func Example() {
	type (
		states      = []fsm.State[*wave]
		transitions = []fsm.Transition[*wave]
	)
	weak := func(w *wave) bool { return w.strength < 0.3 }
	machine, err := fsm.New(fsm.State[*wave]{States: states{
		{ID: Fighting, Transitions: transitions{{To: Retreat, If: weak}}, States: states{
			{ID: Attack, Name: "attack", Transitions: transitions{{To: Defend, On: BaseAttacked}}},
			{ID: Defend, Name: "defend", Transitions: transitions{{To: Attack, After: 2}}},
		}},
		{ID: Retreat, Name: "retreat", Enter: func(*wave) { fmt.Println("fall back!") }},
	}})
	if err != nil {
		log.Fatal(err)
	}

	w := &wave{strength: 1}
	for second := range 5 {
		switch second {
		case 1:
			w.Raise(BaseAttacked)
		case 4:
			w.strength = 0.2
		}
		machine.Update(&w.Cursor, w, float64(second))
		fmt.Println(second, machine.Name(w.State()))
	}
	// Output:
	// 0 attack
	// 1 defend
	// 2 defend
	// 3 attack
	// fall back!
	// 4 retreat
}
