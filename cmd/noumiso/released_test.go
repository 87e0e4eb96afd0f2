package main

import (
	"errors"
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/noumiso/noumiso/internal/testkit/manual"
)

var freeze = flag.Bool("freeze", false, "make the commands and flags of docs/cli.md the released ones")

// flagTerms lists the commands of a grammar, and the flags of each.
func flagTerms(grammar any) (terms []manual.Term) {
	for _, command := range kong.Must(grammar).Model.Children {
		terms = append(terms, manual.Term{Name: command.Name})
		for _, f := range command.Flags {
			choices := strings.Fields(strings.ReplaceAll(f.Enum, ",", " "))
			for _, name := range append([]string{f.Name}, f.Aliases...) {
				terms = append(terms, manual.Term{Name: command.Name + " --" + name, Choices: choices})
			}
		}
	}
	return terms
}

// shown keeps the terms that cli.md mentions, each at its first mention from its command's heading on, or else before that.
func shown(page string, terms []manual.Term) (kept []manual.Term) {
	lines := strings.Split(page, "\n")
	for _, term := range terms {
		words := strings.Fields(term.Name)
		mentions := regexp.MustCompile("[` ]" + words[len(words)-1] + `($|[^\w-])`).MatchString
		for _, start := range []int{max(0, slices.Index(lines, "## "+words[0])), 0} {
			if i := slices.IndexFunc(lines[start:], mentions); i >= 0 {
				term.Page, term.Line = "docs/cli.md", start+i+1
				kept = append(kept, term)
				break
			}
		}
	}
	return kept
}

func TestTheReleasedFlagsStillExist(t *testing.T) {
	present := flagTerms(&commands{})
	if *freeze {
		manual.FreezeTerms(t, "../..", "flags.txt", shown(manual.Read(t, "../../docs/cli.md"), present))
	}
	for _, err := range manual.Missing(manual.ReleasedTerms(t, "../..", "flags.txt"), present) {
		t.Error(err)
	}
}

func TestABreakOfTheReleasedFlagsIsReported(t *testing.T) {
	var before struct {
		Path struct {
			Algo         string `default:"auto" enum:"auto,jps"`
			From, Secret string
		} `cmd:""`
		Plan struct{} `cmd:""`
	}
	var after struct {
		Path struct {
			Algo string `default:"auto" enum:"auto"`
		} `cmd:""`
	}
	released := shown("## path\n`--algo jps`\n`--from X,Y`\n## plan\n", flagTerms(&before))
	const want = `docs/cli.md:2: "path --algo" has lost the choice "jps"
docs/cli.md:3: "path --from" is gone
docs/cli.md:4: "plan" is gone`
	if got := fmt.Sprint(errors.Join(manual.Missing(released, flagTerms(&after))...)); got != want {
		t.Errorf("the report is\n%s", got)
	}
}
