package query

import (
	"cmp"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/planner/blackboard"
)

func titleOf(n *trace.Node) string { return cmp.Or(n.Label, strings.TrimSpace(n.Kind+" "+n.Ports)) }

// contextNames names each anchor after the first step that uses it.
func (p *Plan) contextNames() []string {
	names := make([]string, len(p.anchors))
	for _, s := range slices.Backward(p.steps) {
		for _, members := range [...]span{s.from, s.to} {
			for i := range members.count {
				names[members.first+i] = s.contextName(members)
			}
		}
	}
	for i := range names {
		names[i] = cmp.Or(names[i], "context")
	}
	if len(names) > 0 {
		names[0] = "self"
	}
	return names
}

// contextName returns the key behind one of a step's contexts, if the step leaves no doubt about which that is.
func (s *step) contextName(members span) string {
	if s.node == nil {
		return ""
	}
	places := slices.DeleteFunc(slices.Clone(s.node.Keys), func(key blackboard.Slot) bool {
		return key.Type() != blackboard.TypeVec && key.Type() != blackboard.TypeEntity && key.Type() != blackboard.TypePoints
	})
	both := s.from.first > 0 && s.to.first > 0
	switch {
	case both && members == s.from:
		return s.node.Kind + " from"
	case both:
		return s.node.Kind + " to"
	case len(places) == 1 && strings.Contains(s.node.Ports+",", places[0].Name()+",") && len(s.node.Readings) == 0:
		return places[0].Name()
	}
	return "for " + s.node.Kind
}
