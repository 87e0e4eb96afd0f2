package mapfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// properties are custom properties as text. A member of a class or a list is named as in "door.keys.0".
type properties = map[string]string

// classProperty names the class of a tile or an object, or the name of an IntGrid value, among its properties.
const classProperty = "class"

// lookUp finds a property in any letter case. The exact name wins, and then the least.
func lookUp(p properties, name string) (value string, found bool) {
	value, found = p[name]
	if found {
		return value, true
	}
	best := ""
	for key, v := range p {
		if strings.EqualFold(key, name) && (!found || key < best) {
			best, value, found = key, v, true
		}
	}
	return value, found
}

// isTrue is for a property that is there. Many maps mark a tile by one with no value.
func isTrue(value string) bool {
	return !slices.Contains([]string{"false", "0", "no", "none", "off"}, keyword(value))
}

func (r *reader) setProperty(p properties, name, value string) error {
	if len(name) > maxName {
		return overLimit("the name of the property %q is longer than the limit of %d bytes", shorten(name, 40), maxName)
	}
	p[name] = value
	return r.details.take(1)
}

// inherit returns a copy of the first properties, overridden by each of the others.
func (r *reader) inherit(all ...properties) (properties, error) {
	merged := properties{}
	for _, p := range all {
		if err := r.details.take(len(p)); err != nil {
			return nil, err
		}
		dropLists(merged, p)
		maps.Copy(merged, p)
	}
	return merged, nil
}

// dropLists removes the items of the lists that other properties replace.
func dropLists(from, by properties) {
	if len(from) == 0 || len(by) == 0 {
		return
	}
	replaced := map[string]bool{}
	for name := range by {
		replaced[listOf(name)] = true
	}
	maps.DeleteFunc(from, func(name, _ string) bool { return listOf(name) != name && replaced[listOf(name)] })
}

// listOf returns "door.keys" for "door.keys.0.colour", and the whole of a name that is in no list.
func listOf(name string) string {
	for i := 1; i < len(name); i++ {
		if name[i-1] == '.' && name[i] >= '0' && name[i] <= '9' {
			return name[:i-1]
		}
	}
	return name
}

// setJSON adds a value of any shape.
func (r *reader) setJSON(p properties, name string, raw json.RawMessage) error {
	value, err := r.decodeValue(raw)
	if err != nil {
		return err
	}
	return r.flatten(p, name, value)
}

func (r *reader) decodeValue(raw json.RawMessage) (value any, _ error) {
	if err := r.details.take(bytes.Count(raw, []byte(","))); err != nil || len(raw) == 0 {
		return nil, err
	}
	d := json.NewDecoder(bytes.NewReader(raw))
	d.UseNumber()
	err := d.Decode(&value)
	return value, err
}

func (r *reader) flatten(p properties, name string, value any) error {
	if len(name) > maxName {
		return r.setProperty(p, name, "")
	}
	switch v := value.(type) {
	case nil:
	case []any:
		for i, item := range v {
			if err := r.flatten(p, name+"."+strconv.Itoa(i), item); err != nil {
				return err
			}
		}
	case map[string]any:
		if target, isReference := v["entityIid"]; isReference {
			return r.flatten(p, name, target)
		}
		for _, key := range slices.Sorted(maps.Keys(v)) {
			if err := r.flatten(p, name+"."+key, v[key]); err != nil {
				return err
			}
		}
	default:
		return r.setProperty(p, name, fmt.Sprint(v))
	}
	return nil
}

func setUnlessGiven(p properties, name, value string) {
	if _, given := p[name]; !given && value != "" {
		p[name] = value
	}
}
