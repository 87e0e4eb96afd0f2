package program

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// FormatArgs writes each of a task's arguments.
func (p *Program) FormatArgs(t *Task, frame []uint64) (args []string) {
	for _, v := range t.Params {
		if v.Objects != nil {
			args = append(args, p.Objects[frame[v.Word]].Text)
		} else {
			args = append(args, p.formatValue(v.Type, boards.Raw{Word: frame[v.Word], Second: frame[v.Word+v.Words()-1]}, nil))
		}
	}
	return args
}

// formatValue writes a value. A name is only a hash, so it is looked for among the choices and the objects.
func (p *Program) formatValue(t blackboard.Type, v boards.Raw, choices []string) string {
	switch word := v.Word; t {
	case blackboard.TypeBool:
		return strconv.FormatBool(word != 0)
	case blackboard.TypeInt:
		return strconv.Itoa(int(word))
	case blackboard.TypeFloat:
		return fmt.Sprintf("%.6g", math.Float64frombits(word))
	case blackboard.TypeVec:
		return fmt.Sprintf("vec(%.6g, %.6g)", math.Float64frombits(word), math.Float64frombits(v.Second))
	case blackboard.TypeEntity:
		return fmt.Sprint(blackboard.Entity(word))
	}
	for _, o := range p.Objects {
		choices = append(choices, o.Text)
	}
	for _, text := range append(choices, "") {
		if uint64(blackboard.NameOf(text)) == v.Word {
			return strconv.Quote(text)
		}
	}
	return fmt.Sprintf("#%016x", v.Word)
}

// Explain writes a condition that has failed, with the values of its keys.
func (w *World) Explain(c *Condition, frame []uint64) string {
	text := w.formatCondition(c, frame)
	var values []string
	for _, k := range slices.Compact(slices.Sorted(slices.Values(c.appendKeys(nil)))) {
		key, is := w.Keys[k], "unset"
		if key.IsSet(&w.Board.Board) || boards.Slot(key).HasDefault() || key.Type() <= blackboard.TypeFloat {
			is = w.formatValue(key.Type(), boards.Slot(key).Raw(&w.Board.Board), key.Choices())
		}
		if key.Type() != blackboard.TypeBool || strings.TrimPrefix(text, "!") != key.Name() {
			values = append(values, key.Name()+" is "+is)
		}
	}
	if len(values) == 0 {
		return text
	}
	return text + ", but " + strings.Join(values, " and ")
}

func (c *Condition) appendKeys(keys []int32) []int32 {
	for i := range c.Parts {
		keys = c.Parts[i].appendKeys(keys)
	}
	return append(keys, c.Keys...)
}

func (p *Program) formatCondition(c *Condition, frame []uint64) string {
	const mostParts = 8
	var text string
	var parts []string
	for _, t := range c.Args {
		parts = append(parts, p.Objects[t.In(frame)].Text)
	}
	for i := range c.Parts[:min(len(c.Parts), mostParts)] {
		parts = append(parts, p.formatCondition(&c.Parts[i], frame))
		if c.Parts[i].Op == IsAny && !c.Parts[i].Negated {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	if len(c.Parts) > mostParts {
		parts = append(parts, "...")
	}
	switch {
	case c.Op == IsTrue:
		text = strings.Join(strings.Fields(c.Source), " ")
	case c.Op == IsFact && c.Negated:
		return "!" + FormatCall(c.Fact.Name, parts)
	case c.Op == IsFact:
		return FormatCall(c.Fact.Name, parts)
	case c.Op == IsSame && c.Negated:
		return strings.Join(parts, " != ")
	case c.Op == IsSame:
		return strings.Join(parts, " == ")
	case c.Op == IsMember:
		text = fmt.Sprintf("%s to be of type %q", parts[0], c.Objects.Name)
	case len(parts) == 0:
		text = strconv.FormatBool(c.Op == IsAll)
	case c.Op == IsAll:
		text = strings.Join(parts, " && ")
	default:
		text = strings.Join(parts, " || ")
	}
	switch {
	case !c.Negated:
		return text
	case strings.ContainsAny(text, " <>="):
		return "!(" + text + ")"
	}
	return "!" + text
}

// FormatCall writes a task or a fact with its arguments.
func FormatCall(name string, args []string) string {
	if len(args) == 0 {
		return name
	}
	return name + "(" + strings.Join(args, ", ") + ")"
}
