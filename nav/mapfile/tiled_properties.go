package mapfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// written is what a file says of one thing's properties.
type written struct {
	values properties
	// defaults are those of the properties that are of a class. Any value that is inherited comes before them.
	defaults properties
}

func (t *tiledReader) readProperties(list tiledProperties) (w written, err error) {
	if len(list) == 0 {
		return w, nil
	}
	w = written{properties{}, properties{}}
	for i := 0; i < len(list) && err == nil; i++ {
		err = t.addProperty(w, list[i].Name, list[i])
	}
	return w, err
}

// resolveProperties merges the defaults of a class and then what is written, with the later over the earlier.
// The use is what has the class, in the words of the project file.
func (t *tiledReader) resolveProperties(class, use string, chain ...written) (properties, error) {
	defaults, err := t.classDefaults(class, use)
	if err != nil {
		return nil, err
	}
	all := make([]properties, 0, 8)
	for _, w := range chain {
		all = append(all, w.defaults)
	}
	all = append(all, defaults)
	for _, w := range chain {
		all = append(all, w.values)
	}
	return t.inherit(all...)
}

func (t *tiledReader) ownProperties(list tiledProperties, class, use string) (properties, error) {
	w, err := t.readProperties(list)
	if err != nil {
		return nil, err
	}
	return t.resolveProperties(class, use, w)
}

func (t *tiledReader) addProperty(w written, name string, p tiledProperty) error {
	if len(name) > maxName {
		return t.setProperty(w.values, name, "")
	}
	if p.Value != nil {
		value, err := t.decodeValue(p.Value)
		if err != nil || value == nil {
			return err
		}
		p = asInXML(p, value)
	}
	if p.Type != "class" && len(p.Members)+len(p.Items) == 0 {
		return t.setProperty(w.values, name, *cmp.Or(p.Attribute, &p.Text))
	}
	defaults, err := t.classDefaults(p.Class, "")
	for key, value := range defaults {
		w.defaults[name+"."+key] = value
	}
	err = cmp.Or(err, t.details.take(len(defaults)))
	for i := 0; i < len(p.Members) && err == nil; i++ {
		err = t.addProperty(w, name+"."+p.Members[i].Name, p.Members[i])
	}
	for i := 0; i < len(p.Items) && err == nil; i++ {
		err = t.addItem(w.values, name+"."+strconv.Itoa(i), p.Items[i])
	}
	return err
}

// addItem counts an item's defaults among its values, since a list replaces the whole of one that is inherited.
func (t *tiledReader) addItem(values properties, name string, p tiledProperty) error {
	item := written{properties{}, properties{}}
	if err := t.addProperty(item, "", p); err != nil {
		return err
	}
	members, err := t.inherit(item.defaults, item.values)
	for _, key := range slices.Sorted(maps.Keys(members)) {
		err = cmp.Or(err, t.setProperty(values, name+key, members[key]))
	}
	return err
}

// asInXML gives a property its JSON value in the form that XML has.
func asInXML(p tiledProperty, value any) tiledProperty {
	p.Value = nil
	switch v := value.(type) {
	case nil:
		p.Type = "class" // with no members, and so no text
	case map[string]any:
		p.Type = "class"
		for _, key := range slices.Sorted(maps.Keys(v)) {
			p.Members = append(p.Members, asInXML(tiledProperty{Name: key}, v[key]))
		}
	case []any:
		for _, item := range v {
			var class string
			if typed, _ := item.(map[string]any); typed["type"] != nil && typed["value"] != nil {
				class, _ = typed["propertytype"].(string)
				item = typed["value"]
			}
			p.Items = append(p.Items, asInXML(tiledProperty{Class: class}, item))
		}
	default:
		p.Text = fmt.Sprint(v)
	}
	return p
}
