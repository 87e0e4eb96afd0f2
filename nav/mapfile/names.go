package mapfile

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/internal/suggest"
)

// keyword drops the letter case and stray spaces that a word may have been typed with.
func keyword(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// level finds a level by its name, with or without its world. No name means the first.
func (f *File) level(name string) (*level, error) {
	if name == "" {
		return f.levels[0], nil
	}
	if f.levels[0].format != ldtkFormat {
		return nil, fmt.Errorf("there is no level %q, since only LDtk files have levels", name)
	}
	names := f.Levels()
	if i := slices.Index(names, name); i >= 0 {
		return f.levels[i], nil
	}
	var found *level
	for _, l := range f.levels {
		if !strings.HasSuffix("/"+strings.ToLower(l.name), "/"+keyword(name)) {
			continue
		}
		if found != nil {
			return nil, fmt.Errorf("the level %q could be %q or %q; give its whole name", name, found.name, l.name)
		}
		found = l
	}
	if found == nil {
		return nil, missing("level", name, names)
	}
	return found, nil
}

func (l *level) layerNames() (names []string) {
	for _, layer := range l.layers {
		if layer.kind != gridArt {
			names = append(names, layer.Name)
		}
	}
	return append(names, l.groups...)
}

func (l *level) hasLayer(r *Rule) error {
	if names := l.layerNames(); r.Layer != "" && !slices.ContainsFunc(names, r.picksLayer) {
		return missing("layer", r.Layer, names)
	}
	return nil
}

func (p *plan) hasProperty(name string) error {
	if name == "" || strings.EqualFold(name, classProperty) || strings.EqualFold(name, hitboxProperty) {
		return nil
	}
	known := properties{}
	var err error
	note := func(all ...properties) {
		for _, some := range all {
			err = p.work.take(8 * (1 + len(some)))
			if err != nil {
				return
			}
			maps.Copy(known, some)
		}
	}
	for _, l := range p.layers {
		note(l.properties)
		note(l.declared...)
	}
	for i := range p.objects {
		note(p.objects[i].Properties, p.objects[i].inherited)
	}
	if _, found := lookUp(known, name); found || err != nil {
		return err
	}
	return missing("property", name, slices.Sorted(maps.Keys(known)))
}

func missing(kind, name string, names []string) error {
	return fmt.Errorf("there is no %s %q; it has %s%s", kind, name, quoted(names), suggest.Hint(name, names))
}

// quoted lists names for a message.
func quoted(names []string) string {
	const most = 30
	if len(names) == 0 {
		return "none"
	}
	list := strconv.Quote(shorten(names[0], 80))
	for _, name := range names[1:min(len(names), most)] {
		list += ", " + strconv.Quote(shorten(name, 80))
	}
	if len(names) > most {
		list += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return list
}
