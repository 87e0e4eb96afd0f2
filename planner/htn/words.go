package htn

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/planner/blackboard"
)

func (p *program) spellArgs(t *task, frame []uint64) (args []string) {
	for _, v := range t.params {
		if v.objects != nil {
			args = append(args, p.objects[frame[v.word]].text)
		} else {
			args = append(args, p.spellValue(v.typ, value{Word: frame[v.word], Second: frame[v.word+v.words()-1]}, nil))
		}
	}
	return args
}

// spellValue writes a value. A name is only a hash, so it is looked for among the choices and the objects.
func (p *program) spellValue(t blackboard.Type, v value, choices []string) string {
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
	for _, o := range p.objects {
		choices = append(choices, o.text)
	}
	for _, text := range append(choices, "") {
		if uint64(blackboard.NameOf(text)) == v.Word {
			return strconv.Quote(text)
		}
	}
	return fmt.Sprintf("#%016x", v.Word)
}

// explain writes a condition that has failed, with the values of its keys.
func (w *world) explain(c *condition, frame []uint64) string {
	text := w.spellCondition(c, frame)
	var values []string
	for _, k := range slices.Compact(slices.Sorted(slices.Values(c.appendKeys(nil)))) {
		key, is := w.keys[k], "unset"
		if key.IsSet(&w.board.Board) || key.HasDefault() || key.Type() <= blackboard.TypeFloat {
			is = w.spellValue(key.Type(), key.Raw(&w.board.Board), key.Choices())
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

func (c *condition) appendKeys(keys []int32) []int32 {
	for i := range c.parts {
		keys = c.parts[i].appendKeys(keys)
	}
	return append(keys, c.keys...)
}

func (p *program) spellCondition(c *condition, frame []uint64) string {
	const mostParts = 8
	var text string
	var parts []string
	for _, t := range c.args {
		parts = append(parts, p.objects[t.in(frame)].text)
	}
	for i := range c.parts[:min(len(c.parts), mostParts)] {
		if parts = append(parts, p.spellCondition(&c.parts[i], frame)); c.parts[i].op == isAny && !c.parts[i].negated {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	if len(c.parts) > mostParts {
		parts = append(parts, "...")
	}
	switch {
	case c.op == isTrue:
		text = strings.Join(strings.Fields(c.source), " ")
	case c.op == isFact && c.negated:
		return "!" + spell(c.fact.name, parts)
	case c.op == isFact:
		return spell(c.fact.name, parts)
	case c.op == isSame && c.negated:
		return strings.Join(parts, " != ")
	case c.op == isSame:
		return strings.Join(parts, " == ")
	case c.op == isMember:
		text = fmt.Sprintf("%s to be of type %q", parts[0], c.objects.name)
	case len(parts) == 0:
		text = strconv.FormatBool(c.op == isAll)
	case c.op == isAll:
		text = strings.Join(parts, " && ")
	default:
		text = strings.Join(parts, " || ")
	}
	switch {
	case !c.negated:
		return text
	case strings.ContainsAny(text, " <>="):
		return "!(" + text + ")"
	}
	return "!" + text
}
