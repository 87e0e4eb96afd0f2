// Package manual reads the code out of the manual, present and released, for the tests that hold the library to it.
package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Block is a fenced block of a page.
type Block struct {
	// Page is a path from the repository's root, with slashes.
	Page string
	// Line is that of its first line of text.
	Line           int
	Language, Text string
}

// Manual is the code of one version of the README and the pages under docs.
type Manual struct {
	Blocks []Block
	// Givens and DonburiGivens are the files of givens for Snippets and for DonburiSnippets. See [Compiler].
	Givens, DonburiGivens string
}

// tutorial is a page of the released manual, whose Go blocks make one donburi program.
const tutorial = "docs/tutorial.md"

// donburiPages have snippets that only the donburiai module can compile.
var donburiPages = []string{"README.md", "docs/donburi.md"}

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

// Present reads the pages of the repository at root.
func Present(t *testing.T, root string) Manual {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	if len(files) == 0 {
		t.Fatalf("%s has no pages: %v", root, err)
	}
	pages := []string{"README.md"}
	for _, file := range files {
		pages = append(pages, "docs/"+filepath.Base(file))
	}
	m := Manual{
		Givens:        filepath.Join(root, "docs/testdata/givens.txt"),
		DonburiGivens: filepath.Join(root, "donburiai/testdata/givens.txt"),
	}
	for _, page := range pages {
		text := Read(t, filepath.Join(root, page))
		for _, at := range fenced.FindAllStringSubmatchIndex(text, -1) {
			m.Blocks = append(m.Blocks, Block{page, lineAt(text, at[4]), text[at[2]:at[3]], text[at[4]:at[5]]})
		}
	}
	return m
}

func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

// Snippets returns the Go blocks that need only the root module.
func (m Manual) Snippets() []Block {
	return m.where(func(b Block) bool {
		return b.Language == "go" && b.Page != tutorial && !b.inGuide() && !slices.Contains(donburiPages, b.Page)
	})
}

// DonburiSnippets returns the Go blocks that need donburi, except the tutorial's.
func (m Manual) DonburiSnippets() []Block {
	return m.where(func(b Block) bool {
		return b.Language == "go" && (slices.Contains(donburiPages, b.Page) || b.inGuide() && !b.isProgram())
	})
}

// Programs returns the whole program of each guide. A guide's other Go blocks are among the DonburiSnippets.
func (m Manual) Programs() []Block {
	return m.where(func(b Block) bool { return b.inGuide() && b.isProgram() })
}

// Outputs returns what each guide says that its program prints.
func (m Manual) Outputs() []Block {
	return m.where(func(b Block) bool { return b.inGuide() && b.Language == "text" })
}

func (b Block) inGuide() bool { return strings.HasPrefix(b.Page, "docs/guide-") }

func (b Block) isProgram() bool { return strings.HasPrefix(b.Text, "package main\n") }

// Files returns the trees, palettes, domains and campaigns.
func (m Manual) Files() []Block {
	return m.where(func(b Block) bool { return slices.Contains([]string{"yaml", "json", "xml"}, b.Language) })
}

// Tutorial returns the tutorial's blocks in one language: its program is "go", its tree "yaml" and its output "text".
func (m Manual) Tutorial(language string) []Block {
	return m.where(func(b Block) bool { return b.Language == language && b.Page == tutorial })
}

// Checked returns every block that some test checks, once each.
func (m Manual) Checked() []Block {
	return slices.Concat(m.Snippets(), m.Files(), m.DonburiSnippets(), m.Programs(), m.Outputs(), m.Tutorial("go"), m.Tutorial("text"))
}

func (m Manual) where(keep func(Block) bool) []Block {
	return slices.DeleteFunc(slices.Clone(m.Blocks), func(b Block) bool { return !keep(b) })
}
