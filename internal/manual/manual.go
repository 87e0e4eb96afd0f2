// Package manual reads the code out of the pages of the manual, for the tests that keep it true.
package manual

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// Block is a fenced block of a page.
type Block struct {
	Page, Text string
	// Line is that of its first line of text.
	Line int
}

var fenced = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

// Read returns the text of a file.
func Read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// Blocks returns a page's blocks in one language.
func Blocks(t *testing.T, page, language string) (blocks []Block) {
	t.Helper()
	text := Read(t, page)
	for _, at := range fenced.FindAllStringSubmatchIndex(text, -1) {
		if text[at[2]:at[3]] == language {
			blocks = append(blocks, Block{page, text[at[4]:at[5]], 1 + strings.Count(text[:at[4]], "\n")})
		}
	}
	return blocks
}
