package treeload

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/planner/bt"
)

const referenceHead = `# Nodes

This page is generated from the nodes' definitions. The names of nodes and ports match whatever their letter case.
A node's first port may follow its name, as in ` + "`Wait: 2`" + `.

| A port of type | Takes |
|---|---|
| number | A number, a key or an expression |
| flag | true or false |
| key | The name of a key |
| place | self, a point such as 3, 4.5, or a vec or entity key |
| condition | An expression that is true or false |
| script | Assignments |
| text | Any text |
`

// Reference is treefile.Reference.
func Reference(library Library) []byte {
	page := bytes.NewBufferString(referenceHead)
	kinds := library.Kinds()
	for _, section := range []struct {
		title string
		role  bt.Role
	}{
		{"Composites", bt.RoleComposite}, {"Decorators", bt.RoleDecorator}, {"Conditions", bt.RoleCondition},
		{"Services", bt.RoleService}, {"Tasks", bt.RoleTask}, {"Subtrees", bt.RoleSubtree},
	} {
		members := slices.DeleteFunc(slices.Clone(kinds), func(k bt.Kind) bool { return k.Role != section.role })
		if len(members) > 0 {
			fmt.Fprintf(page, "\n## %s\n", section.title)
		}
		for _, k := range members {
			fmt.Fprintf(page, "\n### %s\n", literal(k.Name))
			if about := literal(k.Doc + alsoCalled(k.Aliases) + childrenOf(k)); about != "" {
				fmt.Fprintf(page, "\n%s\n", about)
			}
			writePorts(page, k.Ports)
		}
	}
	page.WriteString("\n## Ports of every node\n")
	writePorts(page, commonPorts())
	return page.Bytes()
}

// commonPorts adds the notes for people to those that the library knows.
func commonPorts() []bt.Port {
	return append([]bt.Port{{Name: "name", Doc: "A label for this use of the node."}, {Name: descriptionPort, Doc: "A note."}}, bt.CommonPorts()...)
}

func alsoCalled(aliases []string) string {
	if len(aliases) == 0 {
		return ""
	}
	return " Also called " + strings.Join(aliases, " or ") + "."
}

// childrenOf states the limits on children, where the role does not imply them.
func childrenOf(k bt.Kind) string {
	switch {
	case k.MaxChildren > 0 && k.MaxChildren == k.MinChildren:
		return fmt.Sprintf(" Takes %d children.", k.MinChildren)
	case k.MaxChildren > 0:
		return fmt.Sprintf(" Takes %d to %d children.", k.MinChildren, k.MaxChildren)
	case k.MaxChildren != 0 && k.Role == bt.RoleTask:
		return " Takes children."
	}
	return ""
}

func writePorts(page *bytes.Buffer, ports []bt.Port) {
	if len(ports) > 0 {
		page.WriteString("\n| Port | Type | Default | Meaning |\n|---|---|---|---|\n")
	}
	for _, p := range ports {
		takes, fallback := typeOf(p), literal(p.Default)
		if p.Choices != nil {
			takes = strings.Join(p.Choices, ", ")
		}
		if p.Required {
			fallback = "*required*"
		}
		fmt.Fprintf(page, "| %s | %s | %s | %s |\n", literal(p.Name), literal(takes), fallback, literal(p.Doc+alsoCalled(p.Aliases)))
	}
}

// markup matches what Markdown could take for more than text. An underscore inside a word is safe.
var markup = regexp.MustCompile("[\\\\`*<>\\[\\]|&~#!$]|\\b_|_\\b|^[-+=] ")

// literal keeps a game's own words as plain text, on one line.
func literal(text string) string {
	return markup.ReplaceAllString(strings.Join(strings.Fields(text), " "), `\$0`)
}
