package mapfile

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

type tiledProject struct {
	Folders         []string
	PropertyTypes   []tiledClass
	ObjectTypesFile string // where the classes were before Tiled 1.9
}

type tiledClass struct {
	Name    string `xml:"name,attr"`
	Type    string `xml:"-"`
	UseAs   []string
	Members tiledProperties `xml:"property"`
}

// class is one of a project's. Its defaults are worked out when it is first used.
type class struct {
	tiledClass
	place    *place
	defaults properties
}

// classDefaults returns the members of a class that is meant for a use, or for any. The project is read when first needed.
func (t *tiledReader) classDefaults(name, use string) (properties, error) {
	if name == "" {
		return nil, nil
	}
	if t.classes == nil {
		t.classes = map[string]*class{}
		if err := t.readProject(); err != nil {
			return nil, err
		}
	}
	c := t.classes[name]
	switch {
	case c == nil, use != "" && c.UseAs != nil && !slices.Contains(c.UseAs, use):
		return nil, nil
	case c.defaults != nil:
		return c.defaults, nil
	case t.classDepth == maxDepth:
		return nil, c.place.locate(overLimit("classes are nested deeper than the limit of %d", maxDepth))
	}
	c.defaults = properties{} // what it has within itself, if it is its own member
	t.classDepth++
	defaults, err := t.ownProperties(c.Members, "", "")
	t.classDepth--
	// An empty text that nobody has written must not count as a mark.
	maps.DeleteFunc(defaults, func(_, value string) bool { return value == "" })
	c.defaults = defaults
	return defaults, c.place.locate(err)
}

// readProject reads the nearest project file, in the map's folder or above it, that the map belongs to.
func (t *tiledReader) readProject() error {
	for folder := path.Dir(t.reader.name); ; folder = path.Dir(folder) {
		entries, _ := fs.ReadDir(t.fsys, folder) // a folder that cannot be listed shows no project
		for _, entry := range entries {
			// macOS leaves a "._" file beside each that it copies.
			if entry.IsDir() || strings.HasPrefix(entry.Name(), "._") || !strings.EqualFold(path.Ext(entry.Name()), ".tiled-project") {
				continue
			}
			name := path.Join(folder, entry.Name())
			project, root, err := follow[tiledProject](t.reader, name)
			if err == nil && project.holds(name, t.reader.name) {
				t.project = name
				return inPart("project", entry.Name(), t.addClasses(project, root))
			} else if err != nil {
				return inPart("project", entry.Name(), err)
			}
		}
		if folder == "." {
			return nil
		}
	}
}

func (p *tiledProject) holds(projectName, mapName string) bool {
	return len(p.Folders) == 0 || path.Dir(projectName) == path.Dir(mapName) || slices.ContainsFunc(p.Folders, func(folder string) bool {
		folder, err := resolve(projectName, folder)
		// One that is outside the file system is most likely round it.
		return err != nil || folder == "." || strings.HasPrefix(mapName, folder+"/")
	})
}

func (t *tiledReader) addClasses(project *tiledProject, root *place) error {
	for i, c := range project.PropertyTypes {
		if c.Type == "class" {
			t.classes[c.Name] = &class{tiledClass: c, place: root.child("propertyTypes", i)}
		}
	}
	name, err := resolve(t.project, project.ObjectTypesFile)
	if err != nil || !strings.EqualFold(path.Ext(name), ".xml") {
		return nil //nolint:nilerr // the setting outlives its file, since Tiled moves the types into the project
	}
	if _, err := fs.Stat(t.fsys, name); err != nil {
		return nil //nolint:nilerr // as above
	}
	old, root, err := follow[struct {
		Types []tiledClass `xml:"objecttype"`
	}](t.reader, name)
	if err != nil {
		return inPart("object types", project.ObjectTypesFile, err)
	}
	for i, c := range old.Types {
		for j := range c.Members {
			c.Members[j].Attribute = c.Members[j].Default
		}
		t.classes[c.Name] = cmp.Or(t.classes[c.Name], &class{tiledClass: c, place: root.child("objecttypes", i)})
	}
	return nil
}
