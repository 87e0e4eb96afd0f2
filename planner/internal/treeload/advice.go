package treeload

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// keep adds the library's errors to the report, less those that only follow from others.
func (b *batch) keep(err error) {
	var faults bt.Errors
	errors.As(err, &faults)
	for _, e := range faults {
		advice, advised := b.advice[e.UnknownKey]
		if advised && advice == "" || b.incomplete && (e.UnknownKey != "" || strings.Contains(e.Message, "unknown tree")) {
			continue
		}
		if e.UnknownKey != "" && (advised || !strings.Contains(e.Message, "did you mean")) {
			e.Message += cmp.Or(advice, howToDeclare(e.At.File, e.UnknownKey, "..."))
			e.Message = strings.Replace(e.Message, "?; declare", "? If not, declare", 1)
		}
		if format, _ := document.FormatOf(e.At.File); format == document.YAML {
			e.Message = b.punctuate(e.Message)
		}
		e.At = b.values.Locate(e.At)
		b.report.Keep(*e)
	}
}

func howToDeclare(file, key, keyType string) string {
	if format, _ := document.FormatOf(file); format == document.XML {
		return fmt.Sprintf(`; declare it in Go, or put <Keys><Key name=%q type=%q/></Keys> in <root>`, key, keyType)
	}
	return `; declare it under "keys", or in Go`
}

var (
	missingColon = regexp.MustCompile(`^(unknown node "(\w+)[\s:](?:[^"\\]|\\.)*")`)
	missingDash  = regexp.MustCompile(`^(unknown port "(\p{Lu}\w*)")`)
)

// punctuate explains an unknown name that is a node's, and only lacks YAML's punctuation.
func (b *batch) punctuate(message string) string {
	if m := missingColon.FindStringSubmatch(message); m != nil && b.kinds[fold(m[2])] != nil {
		return fmt.Sprintf("%s; put a colon and a space after %s", m[1], m[2])
	}
	if m := missingDash.FindStringSubmatch(message); m != nil && b.kinds[fold(m[2])] != nil {
		return m[1] + "; to make it a node, put a dash before it"
	}
	return message
}
