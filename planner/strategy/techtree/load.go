package techtree

import (
	"io/fs"
	"math"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/planner/internal/document"
	"github.com/noumiso/noumiso/planner/strategy/internal/datafile"
)

// Load reads a tree from a YAML or JSON file. Kinds are numbered in the order of the file. If there is any mistake it
// returns them all, as bt.Errors.
func Load(fsys fs.FS, name string) (*Tree, error) {
	l := &loader{places: map[place]document.Position{}}
	file, sections, err := l.Open(fsys, name, "tech tree", `"start", "units" and "buildings"`)
	if err != nil {
		return nil, err
	}
	l.places[place{-1, ""}] = file.At
	l.fill(-1, "a tech tree", sections, document.Form{
		"version":    func(field) {},
		"resources":  func(f field) { l.tree.Resources = names(f) },
		"start":      func(f field) { l.tree.Start = names(f) },
		"population": func(f field) { l.tree.Population = l.whole(f) },
		"units":      func(f field) { l.types(f, false) },
		"buildings":  func(f field) { l.types(f, true) },
	})
	l.tree.check(func(at place, message string) {
		if _, given := l.places[at]; !given {
			at.field = ""
		}
		l.Report.Add(l.places[at], "%s", message)
	})
	if err := l.Report.Err(); err != nil {
		return nil, err
	}
	return &l.tree, nil
}

type field = document.Field

type loader struct {
	datafile.Reader
	tree   Tree
	places map[place]document.Position
}

// fill reads the fields of a type or of the tree, and notes where each is.
func (l *loader) fill(kind int, what string, fields []field, form document.Form) {
	for _, f := range fields {
		l.places[place{kind, strings.ToLower(strings.TrimSpace(f.Name))}] = f.At
	}
	form.Fill(what, fields, &l.Report)
}

func (l *loader) types(section field, buildings bool) {
	for _, f := range section.Fields("types by name") {
		if len(l.tree.Types) > maxTypes {
			return
		}
		l.tree.Types = append(l.tree.Types, l.readType(f, buildings))
	}
}

func (l *loader) readType(entry field, building bool) Type {
	ty, kind, what := Type{Name: strings.TrimSpace(entry.Name)}, len(l.tree.Types), "a unit"
	form := document.Form{
		"cost":    func(f field) { ty.Cost = l.cost(f) },
		"from":    func(f field) { ty.From = l.Text(f).Value },
		"needs":   func(f field) { ty.Needs = names(f) },
		"houses":  func(f field) { ty.Houses = l.whole(f) },
		"takes":   func(f field) { ty.Takes = l.whole(f) },
		"gathers": func(f field) { ty.Gathers = l.flag(f) },
	}
	for _, n := range ty.numbers() {
		form[n.field] = func(f field) { *n.value = l.number(f) }
	}
	if building {
		ty.Size, what = 1, "a building"
		form["size"] = func(f field) {
			ty.Size = l.whole(f)
			if ty.Size == 0 {
				ty.Size = 1
				l.Report.Add(f.At, `a building's "size" is 1 tile or more`)
			}
		}
	}
	l.places[place{kind, ""}] = entry.At
	l.fill(kind, what, entry.Fields("the fields of "+what), form)
	return ty
}

func names(f field) (all []string) {
	for _, text := range f.Texts() {
		if name := strings.TrimSpace(text.Value); name != "" {
			all = append(all, name)
		}
	}
	return all
}

func (l *loader) cost(f field) map[string]float64 {
	if !f.IsMapping() {
		l.Report.Add(f.At, `"cost" takes resources and how much of each, as {gold: 50}`)
		return nil
	}
	cost := map[string]float64{}
	for _, amount := range f.Fields("resources") {
		name := strings.TrimSpace(amount.Name)
		if _, given := cost[name]; given {
			l.Report.Add(amount.At, "the cost in %q is given twice", name)
		}
		cost[name] = l.number(amount)
	}
	return cost
}

func (l *loader) number(f field) float64 {
	text := l.Text(f)
	v := datafile.Number(text.Value)
	if math.IsNaN(v) {
		l.Report.Add(text.ValueAt, "%q takes a plain number, such as 12 or 2.5, not %q", f.Name, text.Value)
		return 0
	}
	return v
}

func (l *loader) whole(f field) int {
	v := l.number(f)
	if v != math.Floor(v) || math.Abs(v) > maxNumber {
		l.Report.Add(f.At, "%q takes a whole number up to %.0f, not %v", f.Name, maxNumber, v)
		return 1
	}
	return int(v)
}

func (l *loader) flag(f field) bool {
	text := l.Text(f)
	v, err := strconv.ParseBool(text.Value)
	if err != nil {
		l.Report.Add(text.ValueAt, "%q takes true or false, not %q", f.Name, text.Value)
	}
	return v
}
