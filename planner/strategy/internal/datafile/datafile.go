// Package datafile is what the loaders of campaigns and tech trees share: a YAML or JSON file with a version.
package datafile

import (
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/internal/textfile"
	"github.com/noumiso/noumiso/planner/internal/document"
)

const (
	maxSize = 1 << 20
	version = "1"
)

// Reader reads one file, and gathers its mistakes.
type Reader struct{ Report document.Report }

// Open returns a file and its sections, or an error if there is no reading on. what names the format, and expected
// its sections, for messages.
func (r *Reader) Open(fsys fs.FS, name, what, expected string) (file document.Field, sections []document.Field, err error) {
	format, err := document.FormatOf(name)
	if err != nil || format == document.XML {
		return file, nil, fmt.Errorf("%s: the name of a %s file ends in .yaml, .yml or .json", name, what)
	}
	text, err := textfile.Read(fsys, name, maxSize)
	if err != nil {
		return file, nil, err
	}
	file, ok := document.ReadData(name, text, format, &r.Report)
	if !ok {
		return file, nil, r.Report.Err()
	}
	sections = file.Fields(`"version: ` + version + `" and ` + expected)
	i := slices.IndexFunc(sections, func(f document.Field) bool { return strings.EqualFold(strings.TrimSpace(f.Name), "version") })
	if i < 0 {
		r.Report.Add(file.At, `the format's version is missing; start the file with "version: %s"`, version)
	} else if v := r.Text(sections[i]); strings.TrimSuffix(v.Value, ".0") != version {
		r.Report.Add(v.ValueAt, "this release reads version %s of the format, not %q", version, v.Value)
		return file, nil, r.Report.Err()
	}
	return file, sections, nil
}

// Text returns a field's one value, without the space round it.
func (r *Reader) Text(f document.Field) document.Attr {
	texts := f.Texts()
	if len(texts) != 1 {
		r.Report.Add(f.At, "%q takes one value", f.Name)
		return document.Attr{ValueAt: f.At}
	}
	texts[0].Value = strings.TrimSpace(texts[0].Value)
	return texts[0]
}

// Number returns NaN for a text that is none.
func Number(text string) float64 {
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil {
		return math.NaN()
	}
	return v
}
