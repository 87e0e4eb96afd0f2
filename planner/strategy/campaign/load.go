package campaign

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/internal/document"
	"github.com/noumiso/noumiso/planner/internal/expression"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/internal/datafile"
	"github.com/noumiso/noumiso/planner/strategy/waves"
)

// Limits on a file.
const (
	maxWaves = 1024
	// maxUnits is the most in one wave.
	maxUnits = 10_000
)

// Names is what a file may name. Units and places match whatever their letter case.
type Names struct {
	Units  map[string]strategy.Kind
	Places map[string]geom.Vec
	// Keys are those that conditions may read. It may be nil.
	Keys *blackboard.Schema
}

// Load reads a campaign from a YAML or JSON file. If there is any mistake it returns them all, as bt.Errors.
func Load(fsys fs.FS, name string, names Names) (*Script, error) {
	l := &loader{names: names}
	if err := l.load(fsys, name); err != nil {
		return nil, err
	}
	return &l.script, nil
}

func (l *loader) load(fsys fs.FS, name string) error {
	file, sections, err := l.Open(fsys, name, "campaign", `"waves"`)
	if err != nil {
		return err
	}
	l.file(file, sections)
	return l.Report.Err()
}

type field = document.Field

type loader struct {
	datafile.Reader
	names  Names
	script Script
	titles map[string]int // of the waves, from 1
	// anyName means that the game's units and places are not known.
	anyName bool
}

func (l *loader) file(file field, sections []field) {
	var all []field
	document.Form{"version": func(field) {}, "waves": func(f field) { all = f.Fields("waves") }}.Fill("a campaign", sections, &l.Report)
	if len(all) > maxWaves {
		l.Report.Add(all[maxWaves].At, "a campaign has at most %d waves", maxWaves)
		return
	}
	if len(all) == 0 && l.Report.Err() == nil {
		l.Report.Add(file.At, `there are no waves; list them under "waves"`)
	}
	l.titles = map[string]int{}
	for i, f := range all {
		name := strings.TrimSpace(f.Name)
		if _, taken := l.titles[name]; taken {
			l.Report.Add(f.At, "wave %q is defined twice", name)
		}
		l.titles[name] = i + 1
	}
	for _, f := range all {
		l.script.triggers = append(l.script.triggers, l.wave(f))
	}
	for i, t := range l.script.triggers {
		if t.follows >= 0 && t.follows != i && l.script.triggers[t.follows].times == 0 {
			l.Report.Add(all[i].At, `wave %q can never start, since %q repeats without end; give that "times"`, all[i].Name, all[t.follows].Name)
		}
		for range all {
			if t.follows < 0 || t.follows == i {
				break
			}
			t = l.script.triggers[t.follows]
		}
		if t.follows == i {
			l.Report.Add(all[i].At, "wave %q can never start, since it follows itself", all[i].Name)
		}
	}
}

func (l *loader) wave(wave field) trigger {
	t := trigger{name: strings.TrimSpace(wave.Name), follows: -1, mission: waves.Mission{State: waves.Attack}}
	t.hash = xxhash.Sum64String(t.name)
	states := map[string]waves.State{}
	for s := waves.Attack; s <= waves.Uncontrolled; s++ {
		states[s.String()] = s
	}
	placed, manned := false, false
	document.Form{
		"units":   func(f field) { t.units, manned = l.units(f), true },
		"from":    func(f field) { t.from, placed = l.place(f), true },
		"to":      func(f field) { t.mission.Goal, t.mission.Pinned = l.place(f), true },
		"state":   func(f field) { t.mission.State = lookUp(l, "state", l.Text(f), states) },
		"after":   func(f field) { t.after = l.seconds(f) },
		"every":   func(f field) { t.every = l.seconds(f) },
		"times":   func(f field) { t.times = l.count(f, math.MaxInt32) },
		"follows": func(f field) { t.follows = lookUp(l, "wave", l.Text(f), l.titles) - 1 },
		"if":      func(f field) { t.holds = l.condition(l.Text(f)) },
	}.Fill("a wave", wave.Fields("the fields of a wave"), &l.Report)
	if !placed || !manned {
		l.Report.Add(wave.At, `wave %q needs both "units" and "from"`, t.name)
	}
	if t.times == 0 && t.every == 0 {
		t.times = 1
	}
	return t
}

// lookUp finds a name, whatever its letter case.
func lookUp[T any](l *loader, what string, name document.Attr, known map[string]T) (found T) {
	if found, ok := known[name.Value]; ok {
		return found
	}
	if l.anyName && known == nil {
		return found
	}
	names := slices.Sorted(maps.Keys(known))
	if i := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name.Value) }); i >= 0 {
		return known[names[i]]
	}
	choices := "; there are none"
	if len(names) > 0 {
		choices = "; there are " + strings.Join(names[:min(len(names), 20)], ", ")
	}
	l.Report.Add(name.ValueAt, "unknown %s %q%s", what, name.Value, cmp.Or(suggest.Hint(name.Value, names), choices))
	return found
}

func (l *loader) units(f field) (kinds []strategy.Kind) {
	if !f.IsMapping() || len(f.Fields("units")) == 0 {
		l.Report.Add(f.At, `"units" takes kinds and how many of each, as {soldier: 4}`)
		return nil
	}
	seen := map[string]bool{}
	for _, unit := range f.Fields("units") {
		name := strings.TrimSpace(unit.Name)
		kind, count := lookUp(l, "unit", document.Attr{Value: name, ValueAt: unit.At}, l.names.Units), l.count(unit, maxUnits)
		if seen[strings.ToLower(name)] {
			l.Report.Add(unit.At, "%q is given twice", name)
		}
		seen[strings.ToLower(name)] = true
		if len(kinds)+count > maxUnits {
			l.Report.Add(unit.At, "a wave has at most %d units", maxUnits)
			break
		}
		kinds = append(kinds, slices.Repeat([]strategy.Kind{kind}, count)...)
	}
	return kinds
}

func (l *loader) count(f field, most float64) int {
	text := l.Text(f)
	if v := datafile.Number(text.Value); v >= 1 && v <= most && v == math.Floor(v) {
		return int(v)
	}
	l.Report.Add(text.ValueAt, "%q takes a whole number from 1 to %.0f, not %q", f.Name, most, text.Value)
	return 1
}

func (l *loader) seconds(f field) float64 {
	text := l.Text(f)
	v := datafile.Number(text.Value)
	if !(v >= 0 && v <= 1e9) {
		l.Report.Add(text.ValueAt, "%q takes a plain number of seconds, such as 90, not %q", f.Name, text.Value)
	}
	return v
}

func (l *loader) place(f field) (at geom.Vec) {
	texts := f.Texts()
	if len(texts) == 1 {
		texts[0].Value = strings.TrimSpace(texts[0].Value)
		return lookUp(l, "place", texts[0], l.names.Places)
	}
	if len(texts) == 2 {
		at = geom.Vec{X: datafile.Number(texts[0].Value), Y: datafile.Number(texts[1].Value)}
	}
	if len(texts) != 2 || !at.IsFinite() {
		l.Report.Add(f.At, "%q takes the name of a place, or [x, y]", f.Name)
	}
	return at
}

func (l *loader) condition(source document.Attr) func(*blackboard.Board) bool {
	c, err := expression.Native.CompileCondition(source.Value, cmp.Or(l.names.Keys, new(blackboard.Schema)).Lookup)
	if l.anyName && l.names.Keys == nil {
		c, err = expression.Condition{}, expression.Native.Parse(source.Value)
	}
	var fault *expression.Error
	if errors.As(err, &fault) {
		source.ValueAt.Column += fault.Offset
		l.Report.Add(source.ValueAt, "%v", err)
	} else if c.Agents.Used {
		l.Report.Add(source.ValueAt, "a campaign's conditions read keys, not agents; have the game write this to a key")
	}
	return c.Holds
}
