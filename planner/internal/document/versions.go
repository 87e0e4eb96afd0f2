package document

import "strings"

const (
	subTreePlus = "SubTreePlus"
	// AutoRemap is the port that lets a subtree see the keys of its caller.
	AutoRemap = "_autoremap"
)

// renamed lists what version 4 of the XML calls a node of version 3, or a port of one.
var renamed = []struct{ node, in3, in4 string }{
	{"", "SequenceStar", "SequenceWithMemory"},
	{"", "RetryUntilSuccessful", "RetryUntilSuccessful"},
	{"", "RetryUntilSuccesful", "RetryUntilSuccessful"},
	{"Parallel", "success_threshold", "success_count"},
	{"Parallel", "failure_threshold", "failure_count"},
	{SubTree, "__autoremap", AutoRemap},
	{SubTree, "__shared_blackboard", AutoRemap},
}

// onlyIn4 are the ports that version 4 gives to every node.
var onlyIn4 = []string{"_successIf", "_failureIf", "_skipIf", "_while", "_onSuccess", "_onFailure", "_onHalted", "_post"}

// Kind returns the name of the node that e stands for: its own, or the ID of an <Action ID="Open"/>.
func (e *Element) Kind() *string {
	if id := e.Attr(ID); id != nil && e.Is(Categories...) && !e.Is(SubTree, subTreePlus) {
		return &id.Value
	}
	return &e.Name
}

// Upgrade rewrites a file in the words of version 4 of the XML.
func Upgrade(root *Element) {
	old := root.Get(XMLVersion) == "3"
	root.Set(XMLVersion, "4")
	root.WalkNodes(func(e *Element) {
		for i, a := range e.Attrs {
			// The old SubTree names its caller's keys without braces.
			if old && e.Is(SubTree) && IsIdentifier(a.Value) && !strings.HasPrefix(a.Name, "_") && a.Name != ID && a.Name != "name" {
				e.Attrs[i].Value = "{" + a.Value + "}"
			}
		}
		if e.Is(subTreePlus) {
			e.Name = SubTree
		}
		for _, r := range renamed {
			rename(e, r.node, r.in3, r.in4)
		}
	})
	for _, model := range root.Entries(Palette) {
		if model.Is(subTreePlus) {
			model.Name = SubTree
		}
	}
}

// Downgrade rewrites a file in the words of version 3, and reports what that has no words for.
func Downgrade(root *Element, report *Report) {
	Upgrade(root)
	root.Set(XMLVersion, "3")
	root.WalkNodes(func(e *Element) {
		for _, r := range renamed {
			rename(e, r.node, r.in4, r.in3)
		}
		if e.Is(SubTree) && len(e.Without(ID, "name")) > 0 {
			e.Name = subTreePlus
		}
		for _, a := range e.Attrs {
			if among(a.Name, onlyIn4) {
				report.Add(a.At, "version 3 of the XML has no %s; write version 4", a.Name)
			}
		}
	})
}

// rename changes a port of the given node, or with no node given, the node's name.
func rename(e *Element, node, from, to string) {
	kind := e.Kind()
	if node == "" && strings.EqualFold(*kind, from) {
		*kind = to
	} else if a := e.Attr(from); a != nil && strings.EqualFold(*kind, node) && e.Attr(to) == nil {
		a.Name = to
	}
}

// IsIdentifier reports whether text could be the name of a key.
func IsIdentifier(text string) bool {
	return isXMLName(text) && !strings.ContainsAny(text, "-.:") && !among(text, []string{"true", "false"})
}
