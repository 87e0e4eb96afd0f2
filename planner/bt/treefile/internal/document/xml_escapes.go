package document

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

var (
	reference = regexp.MustCompile(`&(lt|gt|amp|quot|apos|#[0-9]{1,8}|#x[0-9a-fA-F]{1,6});`)
	entities  = map[string]string{"lt": "<", "gt": ">", "amp": "&", "quot": `"`, "apos": "'"}
)

// unescape resolves references, and leaves any other "&" as it is.
func unescape(s string) string {
	if !strings.Contains(s, "&") {
		return s
	}
	return reference.ReplaceAllStringFunc(s, func(match string) string {
		name := match[1 : len(match)-1]
		if text, ok := entities[name]; ok {
			return text
		}
		digits, base := name[1:], 10
		if digits[0] == 'x' {
			digits, base = digits[1:], 16
		}
		if code, err := strconv.ParseInt(digits, base, 32); err == nil && code != 0 && utf8.ValidRune(rune(code)) {
			return string(rune(code))
		}
		return match
	})
}

// Escaped reports whether the value was typed with references, which make it shorter than it is in the file.
func (a *Attr) Escaped() bool { return a.typed != "" && len(a.typed) > len(a.Value) }

// Column returns where a character of the value is, given where it would be without references.
func (a *Attr) Column(unescaped int) int {
	column, typedUpTo, done := unescaped, a.ValueAt.Column, 0
	for _, span := range reference.FindAllStringIndex(a.typed, -1) {
		if typedUpTo += utf8.RuneCountInString(a.typed[done:span[0]]); typedUpTo >= column {
			break
		}
		column, done = column+span[1]-span[0]-1, span[0]
	}
	return column
}
