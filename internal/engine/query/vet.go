package query

import (
	"math"
	"strings"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

// This file refuses a query in a tree file that could only fail. The note of a step's node is its op.

// groups is the note of a node that runs its steps in turn.
type groups struct{}

func vetQuery(query interp.Branch) string {
	points, agents := generated(query)
	switch {
	case leastSteps(query) > maxSteps:
		return queries.TooManySteps.Error()
	case !points && !agents:
		return "the query generates no items; start it with a step such as Grid or Entities"
	case !agents && len(query.Shown.Keys) > 0 && query.Shown.Keys[0].Type() == blackboard.TypeEntity:
		return "the query generates only points, but its key holds an entity"
	}
	return ""
}

// generated tells what kinds of item a branch may add.
func generated(b interp.Branch) (points, agents bool) {
	switch o, isStep := b.Note.(op); {
	case isStep:
		return o.generates(), o.generates() && o >= opEntities || o == opGamesModifier
	case b.Op == interp.OpSlot || b.Note == nil && !b.Builtin: // which may stand in for a game's step
		return true, true
	}
	for _, child := range b.Children {
		p, a := generated(child)
		points, agents = points || p, agents || a
	}
	return points, agents
}

// leastSteps returns how many steps a branch is sure to have added once it succeeds.
func leastSteps(b interp.Branch) (steps int) {
	if o, isStep := b.Note.(op); isStep {
		if o == opAnchors && !strings.EqualFold(b.Shown.Kind, "Items") { // SensedTargets and Previous add none if they are empty
			return 0
		}
		return 1
	}
	for i, child := range b.Children {
		switch n := leastSteps(child); {
		case b.Note == groups{} || b.Op == interp.OpSequence && b.Builtin:
			steps += n
		case b.Op == interp.OpSelector && (i == 0 || n < steps):
			steps = n
		}
	}
	return steps
}

// leastCandidates is how many points a generator considers, whatever its keys hold.
func (f form) leastCandidates() float64 {
	s := f.base
	for _, port := range f.numbers {
		*port.field(&s) = 0
	}
	if s.spacing == 0 {
		s.spacing = math.MaxFloat64
	}
	if s.op != opLine {
		return s.candidates()
	}
	from, fixedFrom := fixedPlace(f.Ports, "from")
	to, fixedTo := fixedPlace(f.Ports, "to")
	if !fixedFrom || !fixedTo || hidden.Of(f.Ports).Site().At.File == "" {
		return 0
	}
	return float64(multiples(from.Dist(to), s.spacing) + 1)
}

func fixedPlace(p *bt.Ports, name string) (geom.Vec, bool) {
	place, list := hidden.Of(p).Places(name, false, "")
	if !list.IsZero() || place.IsSelf() || !place.Key().IsZero() {
		return geom.Vec{}, false
	}
	_, at, _ := place.Get(nil, 0)
	return at, true
}
