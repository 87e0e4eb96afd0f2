package nav

import (
	"strconv"
	"strings"
)

// String returns "walking", "swimming" or "flying", or for one of the game's own classes its number, as in "class 3".
func (c Class) String() string {
	if c < FirstCustomClass {
		return [...]string{"walking", "swimming", "flying"}[c]
	}
	return "class " + strconv.Itoa(int(c))
}

// String lists the classes with "|" between them, or returns "all" or "none".
func (s Classes) String() string {
	switch s {
	case 0:
		return "none"
	case AllClasses:
		return "all"
	}
	var names []string
	for c := range Class(MaxClasses) {
		if s.Has(c) {
			names = append(names, c.String())
		}
	}
	return strings.Join(names, "|")
}

// String returns the method in lower-case words.
func (m Method) String() string {
	return [...]string{"auto", "a*", "jump point", "invalid"}[min(m, JumpPoint+1)]
}

// String returns the name of the constant in lower case.
func (f Fight) String() string {
	return [...]string{"ignore", "attack", "hold", "invalid"}[min(f, Hold+1)]
}

// String returns the rule in lower-case words.
func (d Diagonals) String() string {
	return [...]string{"clear corners", "cut corners", "squeeze", "no diagonals", "invalid"}[min(d, NoDiagonals+1)]
}

// String returns "none", or the names in lower case, as in "ladder|platform".
func (f Footing) String() string {
	return [...]string{
		"none", "ladder", "platform", "ladder|platform", "ramp", "ladder|ramp", "platform|ramp", "ladder|platform|ramp", "invalid",
	}[min(f, allFootings+1)]
}
