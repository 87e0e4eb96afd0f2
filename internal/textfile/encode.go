package textfile

import (
	"bytes"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var endedLine = regexp.MustCompile(`([^\r\n]*)(\r{0,2}\n|\r)`)

// EncodeLike undoes [Decode] for an edited text: it gives it the byte-order mark and the line ends of the file that it
// came from. A line that the file has keeps its end, and a new one ends like the line before it.
func EncodeLike(raw []byte, text string) []byte {
	old, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), raw) // Decode has accepted it
	ends, end := map[string][]string{}, "\n"
	for i, m := range endedLine.FindAllStringSubmatch(string(old), -1) {
		ends[m[1]] = append(ends[m[1]], m[2])
		if i == 0 {
			end = m[2]
		}
	}
	var out []byte
	for line := range strings.Lines(text) {
		line, ended := strings.CutSuffix(line, "\n")
		if own := ends[line]; len(own) > 0 {
			end, ends[line] = own[0], own[1:]
		}
		out = append(out, line...)
		if ended {
			out = append(out, end...)
		}
	}
	for mark, to := range map[string]encoding.Encoding{
		"\xef\xbb\xbf": unicode.UTF8BOM, "\xff\xfe": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "\xfe\xff": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		if bytes.HasPrefix(raw, []byte(mark)) {
			out, _ = to.NewEncoder().Bytes(out) // these can hold any text
		}
	}
	return out
}
