package treeload

import (
	"log"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

// warn passes on the warnings of a batch that has no mistakes.
func (l *Loader) warn(b *batch) {
	for _, w := range b.report.Warnings() {
		if l.OnWarning != nil {
			l.OnWarning(w)
		} else {
			log.Print("noumiso: ", w)
		}
	}
}

// warnOfDoubts notes the scripts whose meaning depends on whether the first release's converter wrote the file.
func (v vocabulary) warnOfDoubts(root *document.Element, keys *blackboard.Schema, report *document.Report) {
	if !root.Doubtful {
		return
	}
	var at bt.Position
	reader := expression.Translator{
		Key: func(name string) (string, blackboard.Type) {
			if slot, err := keys.Lookup(name); err == nil {
				return name, slot.Type()
			}
			return name, 0
		},
		Lacks:  func(string) {},
		Copies: func(_, _ string) {},
		Differs: func(rule string) {
			report.Warn(at, "%s here, as in BehaviorTree.CPP, but not in YAML; if an earlier release converted this file, convert its source again, "+
				"and otherwise remove the encoding from its first line", rule)
		},
	}
	root.WalkNodes(func(e *document.Element) {
		ports := bt.CommonPorts()
		if k := v.kind(e); k != nil {
			ports = append(ports, k.Ports...)
		}
		for _, a := range e.Attrs {
			at = a.ValueAt
			// A source that YAML would refuse cannot have come from it.
			switch port := portOf(ports, a.Name); {
			case port == nil:
			case port.Type == bt.PortScript:
				_, _ = reader.Script(a.Value)
			case port.Type == bt.PortCondition || port.Type == bt.PortNumber:
				_, _ = reader.Condition(a.Value)
			}
		}
	})
}
