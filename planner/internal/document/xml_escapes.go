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
