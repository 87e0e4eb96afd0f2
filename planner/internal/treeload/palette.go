package treeload

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// native are the nodes of ours that BehaviorTree.CPP has too, and that its editors therefore know.
var native = strings.Fields(`AlwaysFailure AlwaysSuccess Delay Fallback ForceFailure ForceSuccess IfThenElse Inverter
	KeepRunningUntilFailure Parallel ParallelAll Precondition ReactiveFallback ReactiveSequence Repeat RetryUntilSuccessful RunOnce
	Script ScriptCondition Sequence SequenceWithMemory SetBlackboard Sleep SubTree Switch2 Switch3 Switch4 Switch5 Switch6 Timeout
	UnsetBlackboard WhileDoElse`)

// Palette is treefile.Palette.
func Palette(library Library) ([]byte, error) {
	models, keys := element(document.Palette), element(document.Keys)
	for _, k := range library.Kinds() {
		if isNative(&k) {
			continue
		}
		for _, k.Name = range namesOf(k.Name, k.Aliases) {
			models.Children = append(models.Children, modelOf(k))
		}
	}
	root := element(document.Root, document.XMLVersion, "4")
	root.Children = []*document.Element{models}
	for _, slot := range library.Schema().Slots() {
		key := element(document.Key, "name", slot.Name(), "type", slot.Type().String(),
			"values", strings.Join(slot.Choices(), ", "), "default", defaultOf(slot))
		if boards.Slot(slot).Scope() != blackboard.Own {
			key.Set("shared", boards.Slot(slot).Scope().String())
		}
		keys.Children = append(keys.Children, key)
	}
	if len(keys.Children) > 0 {
		root.Children = append(root.Children, keys)
	}
	return document.Write(root, document.XML)
}

// element takes attributes as names and values in turn, and leaves out the empty ones.
func element(name string, attrs ...string) *document.Element {
	e := &document.Element{Name: name}
	for pair := range slices.Chunk(attrs, 2) {
		if pair[1] != "" {
			e.Set(pair[0], pair[1])
		}
	}
	return e
}

// categoryOf returns what a palette calls a kind. An editor gives children only to a Decorator or a Control. It has
// ScriptCondition for an If without any.
func categoryOf(k bt.Kind) string {
	switch {
	case k.Role == bt.RoleDecorator || k.Role == bt.RoleService || k.Builtin && k.Name == "If":
		return "Decorator"
	case k.Role == bt.RoleCondition:
		return "Condition"
	case k.MaxChildren == 0:
		return "Action"
	}
	return "Control"
}

func modelOf(k bt.Kind) *document.Element {
	category := categoryOf(k)
	model := element(category, document.ID, k.Name, "doc", k.Doc)
	if roles[fold(category)] != k.Role {
		model.Set("role", k.Role.String())
	}
	if k.MaxChildren > 0 || k.MaxChildren != 0 && (k.Role == bt.RoleTask || k.Role != bt.RoleCondition && k.MinChildren != 1) {
		model.Set("min_children", strconv.Itoa(k.MinChildren))
		model.Set("max_children", strconv.Itoa(k.MaxChildren))
	}
	for _, p := range k.Ports {
		port := element("input_port", "name", p.Name, "type", typeOf(p), "default", p.Default,
			"choices", strings.Join(p.Choices, ", "), "aliases", strings.Join(p.Aliases, ", "))
		port.Text = p.Doc
		if p.Type == bt.PortKey {
			port.Name = "inout_port"
		}
		if p.Name == "name" { // which BehaviorTree.CPP refuses as a port, since every node has one
			port.Name = "label_port"
		}
		if p.Required {
			port.Set("required", "true")
		}
		model.Children = append(model.Children, port)
	}
	return model
}

func typeOf(p bt.Port) string {
	if p.Type == bt.PortKey && p.Key != 0 {
		return p.Key.String() + " key"
	}
	return p.Type.String()
}

// defaultOf spells a key's default. It is empty for a zero bool or number, and for a name that is known only by its hash.
func defaultOf(slot blackboard.Slot) string {
	switch slot.Type() {
	case blackboard.TypeBool:
		return spellDefault[bool](slot)
	case blackboard.TypeInt:
		return spellDefault[int](slot)
	case blackboard.TypeFloat:
		return spellDefault[float64](slot)
	case blackboard.TypeVec:
		if v := unset[geom.Vec](slot); boards.Slot(slot).HasDefault() {
			return fmt.Sprintf("%v, %v", v.X, v.Y)
		}
	case blackboard.TypeName:
		choice, _ := blackboard.Text(blackboard.Key[blackboard.Name]{Slot: slot}, new(blackboard.Board))
		return choice
	}
	return ""
}

func unset[T blackboard.Value](slot blackboard.Slot) T {
	return blackboard.Key[T]{Slot: slot}.Get(new(blackboard.Board))
}

func spellDefault[T bool | int | float64](slot blackboard.Slot) string {
	var zero T
	if v := unset[T](slot); v != zero {
		return fmt.Sprint(v)
	}
	return ""
}
