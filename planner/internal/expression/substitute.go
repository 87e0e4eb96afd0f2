package expression

import (
	"regexp"
	"strings"
)

// words matches each name with what would make it no key: a dot before it or a bracket after. It also matches
// quotations and comments, so that the names in them are passed over.
var words = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|//.*|/\*(?s:.*?)\*/|[.@]?[\pL\p{Nd}_]+(?: *\()?`)

// Substitute returns source with each name that replace knows replaced. A name written "@name" only loses its
// mark. It stops replacing once the result is too long to compile.
func Substitute(source string, replace func(name string) (string, bool)) string {
	grown := 0
	return words.ReplaceAllStringFunc(source, func(word string) string {
		if name, marked := strings.CutPrefix(word, "@"); marked {
			return name
		}
		if text, ok := replace(word); ok && grown <= 4*MaxLength {
			grown += len(text)
			return text
		}
		return word
	})
}

// MarkRoots returns source with a prefix in place of the "@" of each name that has one.
func MarkRoots(source, prefix string) string {
	return words.ReplaceAllStringFunc(source, func(word string) string {
		if name, marked := strings.CutPrefix(word, "@"); marked {
			return prefix + name
		}
		return word
	})
}
