// Package suggest finds the name that a mistyped one was meant to be.
package suggest

import (
	"fmt"
	"strings"
)

// Hint returns a clause to append to an error, such as `; did you mean "hp"?`, or "" if no name is close.
// Of equally close names the first wins.
func Hint(typed string, names []string) string {
	const longest = 100 // bounds the quadratic comparison
	a := []rune(strings.ToLower(typed))
	if len(a) > longest {
		return ""
	}
	best, limit := "", 1+len(a)/4
	for _, name := range names {
		b := []rune(strings.ToLower(name))
		if max(len(a)-len(b), len(b)-len(a)) > limit {
			continue
		}
		if d := distance(a, b); d <= limit {
			best, limit = name, d-1
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// distance counts insertions, deletions, replacements and swaps of neighbours.
func distance(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			d := old[j]
			if a[i] != b[j] {
				d = 1 + min(d, old[j+1], row[j])
			}
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				d = min(d, older[j-1]+1)
			}
			row[j+1] = d
		}
	}
	return row[len(b)]
}
