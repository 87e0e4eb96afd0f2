package docs_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/internal/testkit/manual"
)

// limit tries a row of limits.md.
type limit struct {
	// says is a part of the complaint.
	says string
	try  func(n int) error
	// loose is for a limit that is too costly to reach from below, or whose count no input can hit exactly.
	loose bool
}

const exact, loose = false, true

func (l limit) refuses(n int) (refused bool, complaint string) {
	defer func() {
		if cause := recover(); cause != nil {
			complaint = fmt.Sprint(cause)
		}
		refused = strings.Contains(complaint, l.says)
	}()
	return false, fmt.Sprint(l.try(n))
}

// list joins n copies of a text, in which # is the copy's number.
func list(n int, text, between string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.ReplaceAll(text, "#", strconv.Itoa(i))
	}
	return strings.Join(parts, between)
}

func errOf[T any](_ T, err error) error { return err }

// place matches the start of a complaint about a file.
var place = regexp.MustCompile(`^[\w.]+:\d+:\d+: `)

// inFiles are the rows whose tests read a file.
var inFiles = []string{
	"Bytes of a tree file", "Values of a tree file", "Files in one load", "Bytes in one load", "Trees, keys and palette entries in one load",
	"Ports of a node", "Domains in one load", "Tasks in one load", "Bytes of an HDDL file", "Words of an HDDL file", "Levels of an HDDL file",
	"Bytes of a campaign file", "Waves of a campaign", "Units of a wave",
}

var slowLimits = []string{
	"Values of a tree file", "Terms in one load", "Nodes of a tree", "Bytes in one load", "Words of an HDDL file", "Different tiles in a layer",
}

func TestEveryLimitIsEnforced(t *testing.T) {
	t.Parallel()
	limits := map[string]limit{}
	for _, part := range []map[string]limit{agentLimits, treeLimits, fileLimits, mapLimits, strategyLimits} {
		maps.Copy(limits, part)
	}
	rows := regexp.MustCompile(`(?m)^([^|\n]+) \| ([\d,]+)$`).FindAllStringSubmatch(manual.Read(t, "limits.md"), -1)
	if len(rows) != len(limits) {
		t.Errorf("the page has %d limits, and the test %d", len(rows), len(limits))
	}
	for _, row := range rows {
		t.Run(row[1], func(t *testing.T) {
			l, most := limits[row[1]], must(strconv.Atoi(strings.ReplaceAll(row[2], ",", "")))
			if l.try == nil {
				t.Fatal("it has no test")
			}
			if slices.Contains(slowLimits, row[1]) && !effort.Full() {
				t.Skip("its input is slow to make and to read")
			}
			if refused, complaint := l.refuses(most + 1); !refused {
				t.Errorf("%d gives %.300s", most+1, complaint)
			} else if slices.Contains(inFiles, row[1]) && !place.MatchString(complaint) {
				t.Errorf("%d gives no file and line: %.300s", most+1, complaint)
			}
			if l.loose {
				return
			}
			if refused, complaint := l.refuses(most); refused {
				t.Errorf("%d gives %.300s", most, complaint)
			}
		})
	}
}
