package manual

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// The fixture is a copy of the last release's manual, without its prose, so that no test needs the git history.
const (
	fixture           = "docs/testdata/released"
	blocksFile        = "blocks.txt"
	givensFile        = "givens.txt"
	donburiGivensFile = "donburi-givens.txt"
)

var frozenBlock = regexp.MustCompile("(?ms)^```(\\w+) (\\S+):(\\d+)\n(.*?)^```$")

// Released reads the fixture of the repository at root. Its blocks have the pages and lines that they had in the release.
func Released(t *testing.T, root string) Manual {
	t.Helper()
	dir := filepath.Join(root, fixture)
	m, err := parseBlocks(Read(t, filepath.Join(dir, blocksFile)))
	if err != nil {
		t.Fatalf("%s/%s: %v", fixture, blocksFile, err)
	}
	m.Givens, m.DonburiGivens = filepath.Join(dir, givensFile), filepath.Join(dir, donburiGivensFile)
	return m
}

// Freeze makes the present manual's blocks and givens the released ones.
func Freeze(t *testing.T, root string) {
	t.Helper()
	m := Present(t, root)
	writeFixture(t, root, blocksFile, formatBlocks(m.Checked()))
	writeFixture(t, root, givensFile, Read(t, m.Givens))
	writeFixture(t, root, donburiGivensFile, Read(t, m.DonburiGivens))
}

func formatBlocks(blocks []Block) string {
	var text strings.Builder
	text.WriteString(countLine(len(blocks)))
	for _, b := range blocks {
		fmt.Fprintf(&text, "\n```%s %s:%d\n%s```\n", b.Language, b.Page, b.Line, b.Text)
	}
	return text.String()
}

func parseBlocks(text string) (m Manual, err error) {
	for _, match := range frozenBlock.FindAllStringSubmatch(text, -1) {
		line, err := strconv.Atoi(match[3])
		if err != nil {
			return m, err
		}
		m.Blocks = append(m.Blocks, Block{match[2], line, match[1], match[4]})
	}
	return m, checkCount(text, len(m.Checked()))
}

// countLine opens a file of entries. Without it, an entry that an edit has made unreadable would go unchecked.
func countLine(n int) string {
	return fmt.Sprintf("%d entries of the released manual. See Releasing in docs/developing.md.\n", n)
}

func checkCount(text string, checked int) error {
	if checked == 0 || !strings.HasPrefix(text, fmt.Sprintf("%d entries ", checked)) {
		first, _, _ := strings.Cut(text, "\n")
		return fmt.Errorf("%d entries would be checked, but the first line is %q", checked, first)
	}
	return nil
}

func writeFixture(t *testing.T, root, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(root, fixture, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}
