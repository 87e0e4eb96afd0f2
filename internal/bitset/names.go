package bitset

import (
	"fmt"
	"strings"
)

// Names writes some flags as the names of their bits, from the lowest, joined by "|". Bits without a name are in hexadecimal.
func Names(flags uint64, names ...string) string {
	var set []string
	for i, name := range names {
		if flags>>i&1 != 0 {
			set = append(set, name)
		}
	}
	if rest := flags >> len(names) << len(names); rest != 0 {
		set = append(set, fmt.Sprintf("%#x", rest))
	}
	if set == nil {
		return "0"
	}
	return strings.Join(set, "|")
}
