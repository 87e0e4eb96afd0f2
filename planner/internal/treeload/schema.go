package treeload

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// rule is a JSON Schema of draft 7, which editors support best. The zero value allows anything.
type rule struct {
	Dialect       string           `json:"$schema,omitempty"`
	Ref           string           `json:"$ref,omitempty"`
	Description   string           `json:"description,omitempty"`
	Type          []string         `json:"type,omitempty"`
	Enum          []string         `json:"enum,omitempty"`
	Const         json.Number      `json:"const,omitempty"`
	Pattern       string           `json:"pattern,omitempty"`
	Required      []string         `json:"required,omitempty"`
	Properties    map[string]*rule `json:"properties,omitempty"`
	Others        *rule            `json:"additionalProperties,omitempty"`
	PropertyNames *rule            `json:"propertyNames,omitempty"`
	Dependencies  map[string]*rule `json:"dependencies,omitempty"`
	Items         *rule            `json:"items,omitempty"`
	AllOf         []*rule          `json:"allOf,omitempty"`
	AnyOf         []*rule          `json:"anyOf,omitempty"`
	If            *rule            `json:"if,omitempty"`
	Then          *rule            `json:"then,omitempty"`
	Else          *rule            `json:"else,omitempty"`
	Definitions   map[string]*rule `json:"definitions,omitempty"`
}

type fields = map[string]*rule

func ref(name string) *rule        { return &rule{Ref: "#/definitions/" + name} }
func ofType(names ...string) *rule { return &rule{Type: names} }
func mapOf(doc string, each *rule) *rule {
	return &rule{Description: doc, Type: []string{"object", "null"}, Others: each}
}

func noted(doc string, r *rule) *rule { return &rule{Description: doc, AllOf: []*rule{r}} }

func formerly() *rule {
	return &rule{Description: "Its former names, the latest first, for saved games.", Type: []string{"array", "string"}}
}

// only allows an object no other keys than its properties and those named.
func only(r *rule, more ...string) *rule {
	r.PropertyNames = &rule{Enum: slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(more, maps.Keys(r.Properties)))))}
	return r
}

// Schema is treefile.Schema.
func Schema(library Library) ([]byte, error) {
	types := &rule{Enum: keyTypeNames()}
	key := &rule{If: ofType("object"), Else: types, Then: only(&rule{Properties: fields{
		"type": types, "default": noted("What the key reads as while it is unset.", ref("value")), "shared": {Enum: scopeNames},
		"values": {Description: "All that a key of type name may hold.", Type: []string{"array", "string"}}, "doc": ofType("string"),
		"formerly": formerly(),
	}})}
	path := &rule{Type: []string{"string", "object"}, Required: []string{"path"}}
	file := only(&rule{
		Dialect: "http://json-schema.org/draft-07/schema#", Type: []string{"object"}, Required: []string{"version"},
		Properties: fields{
			"version": {Description: "The version of the format.", Const: document.Version},
			"main":    {Description: "The tree that loading the file returns.", Type: []string{"string"}},
			"include": {Description: "Other files, by their paths from this one's folder.", Type: []string{"array", "string", "null"}, Items: path},
			"keys":    mapOf("Blackboard keys, by name.", key),
			"trees":   mapOf("Trees and subtrees, by name.", ref("tree")),
			"domains": mapOf("Planning domains, by name.", ofType("object")),
			"nodes":   mapOf("A palette: the game's own nodes, for tools.", ofType("string", "object", "null")),
			"xml":     mapOf("What only the XML form of the file needs.", nil),
		},
		Definitions: nodeRules(library.Kinds()),
	}, "$schema")
	text, err := json.MarshalIndent(file, "", " ")
	return append(text, '\n'), err
}

func nodeRules(kinds []bt.Kind) fields {
	// Dependencies pick the rule for a node by its name. With anyOf, a validator would try each kind at each level.
	node := &rule{Properties: fields{"do": noted("The children.", ref("children"))}, Dependencies: fields{}}
	bare, common := &rule{}, &rule{Properties: portRules(commonPorts())}
	for _, category := range []string{"Action", "Condition", "Control", "Decorator", "SubTreePlus"} {
		node.AnyOf = append(node.AnyOf, &rule{Required: []string{category}})
	}
	for _, k := range kinds {
		for _, name := range namesOf(k.Name, k.Aliases) {
			node.Properties[name], node.Dependencies[name] = kindRules(name, k, slices.Collect(maps.Keys(common.Properties)))
			node.AnyOf = append(node.AnyOf, &rule{Required: []string{name}})
			if k.MinChildren == 0 && !slices.ContainsFunc(k.Ports, func(p bt.Port) bool { return p.Required }) {
				bare.Enum = append(bare.Enum, name)
			}
		}
	}
	node.AllOf = []*rule{ref("common")}
	subtree := only(&rule{Properties: fields{
		"params":   {Description: "The arguments that it takes, each with its default.", Type: []string{"object", "array", "null"}},
		"do":       ref("children"),
		"formerly": formerly(),
	}}, "xml")
	return fields{
		"node":     {Type: []string{"string", "object"}, If: ofType("string"), Then: bare, Else: node},
		"common":   common,
		"children": {If: ofType("array"), Then: &rule{Items: ref("node")}, Else: ref("node")},
		"tree": {
			If:   &rule{Type: []string{"object"}, AnyOf: []*rule{{Required: []string{"params"}}, {Required: []string{"formerly"}}, {PropertyNames: subtree.PropertyNames}}},
			Then: subtree, Else: ref("children"),
		},
		// An object is a {key} without quotes.
		"value": {Others: ofType("null")},
	}
}

// kindRules returns the rule for what follows a node's name, and the rule for the mapping that holds the name.
func kindRules(name string, k bt.Kind, common []string) (value, whole *rule) {
	under := &rule{Type: []string{"object"}, Properties: portRules(k.Ports), AllOf: []*rule{ref("common")}}
	whole = &rule{Properties: portRules(k.Ports)}
	value = &rule{Description: k.Doc, AnyOf: []*rule{ofType("null"), under}}
	if k.MaxChildren != 0 {
		under.Properties["do"], common = ref("children"), append(common, "do")
		value.AnyOf = append(value.AnyOf, &rule{Type: []string{"array"}, Items: ref("node")})
	}
	if k.Role != bt.RoleSubtree {
		only(under, common...)
		only(whole, append(common, name)...)
	}
	scalar := ofType("string", "number", "boolean")
	if len(k.Ports) > 0 {
		first := &rule{AllOf: []*rule{scalar, portRule(k.Ports[0])}}
		if t := k.Ports[0].Type; t == bt.PortPlace || t == bt.PortText {
			value.AnyOf = append(value.AnyOf, &rule{Type: []string{"array"}, Items: ofType("number")})
		}
		value.AnyOf = append(value.AnyOf, first, &rule{Type: []string{"object"}, Others: ofType("null")})
	}
	for i, p := range k.Ports {
		if !p.Required {
			continue
		}
		given := &rule{}
		for _, port := range namesOf(p.Name, p.Aliases) {
			below := &rule{Type: []string{"object"}, Required: []string{port}}
			given.AnyOf = append(given.AnyOf, &rule{Required: []string{port}}, &rule{Properties: fields{name: below}})
		}
		if i == 0 {
			follows := &rule{Type: []string{"string", "number", "boolean", "array", "object"}, Items: ofType("number"), Others: ofType("null")}
			given.AnyOf = append(given.AnyOf, &rule{Properties: fields{name: follows}})
		}
		whole.AllOf = append(whole.AllOf, given)
	}
	return value, whole
}

func portRules(ports []bt.Port) fields {
	rules := fields{}
	for _, p := range ports {
		for _, name := range namesOf(p.Name, p.Aliases) {
			rules[name] = portRule(p)
		}
	}
	return rules
}

func portRule(p bt.Port) *rule {
	r := &rule{Description: strings.TrimSpace(p.Doc + " (" + typeOf(p) + ")")}
	if p.Default != "" {
		r.Description += " Default: " + p.Default
	}
	// A subtree may fill any port with an {argument}.
	argument := &rule{Type: []string{"string", "object"}, Pattern: `^\{.*\}$`, Others: ofType("null")}
	switch p.Type {
	case bt.PortChoice:
		r.AnyOf = []*rule{{Enum: p.Choices}, argument}
	case bt.PortFlag:
		r.AnyOf = []*rule{ofType("boolean", "integer"), {Enum: []string{"true", "false"}}, argument}
	default:
		r.AllOf = []*rule{ref("value")}
	}
	return r
}
