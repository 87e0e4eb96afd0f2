package document

import "bytes"

// The first release's converter copied scripts from YAML to XML as they were, so they do not follow BehaviorTree.CPP.
// Its files have no version of their own, and are known by their form.

const (
	firstDeclaration = `<?xml version="1.0" encoding="UTF-8"?>` + "\n"
	// declaration must differ from firstDeclaration. UTF-8 is the default of XML.
	declaration = `<?xml version="1.0"?>` + "\n"
)

// noteOrigin decides which rules a file of XML follows. Editors write the same declaration as the first converter, so it
// takes two more signs: that converter's exact layout, and a Keys element, which only this library has. With one of
// the two, the file is in doubt.
func noteOrigin(root *Element, text []byte) {
	body, declared := bytes.CutPrefix(text, []byte(firstDeclaration))
	if !declared {
		return
	}
	rewritten, err := Write(root, XML)
	layout := err == nil && bytes.Equal(body, rewritten[len(declaration):])
	keys := len(root.All(Keys)) > 0
	root.CPP, root.Doubtful = !layout || !keys, layout != keys
}
