package mapfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"
)

const cutShort = "the file ends too soon, so it was cut short; save or copy it again"

// decode reads XML or JSON, whichever the text is.
func (r *reader) decode(d *document, into any) error {
	text := d.text
	switch start := bytes.TrimLeftFunc(text, isBlank); {
	case len(start) == 0:
		return errors.New("the file is empty")
	case start[0] == '<':
		if err := r.countElements(d, '<'); err != nil {
			return err
		}
		return decodeXML(text, into)
	case start[0] == '{':
		if err := r.countElements(d, '{'); err != nil {
			return err
		}
		return decodeJSON(text, into)
	default:
		return faultAt(text, len(text)-len(start), "this is neither XML nor a JSON object, as Tiled and LDtk write them")
	}
}

// countElements refuses a file at the first element that is too many.
func (r *reader) countElements(d *document, opener byte) error {
	err := r.elements.take(bytes.Count(d.text, []byte{opener}))
	at := -1
	for left := r.elements.limit - r.elements.used; err != nil && left >= 0; left-- {
		at += 1 + bytes.IndexByte(d.text[at+1:], opener)
	}
	return d.locate(err, at)
}

func decodeXML(text []byte, into any) error {
	d := xml.NewDecoder(bytes.NewReader(text))
	err := d.Decode(into)
	if err == nil {
		err = d.Decode(&struct{}{})
		if errors.Is(err, io.EOF) {
			return nil
		}
		err = cmp.Or(err, errors.New("a second document follows the first; remove one"))
	}
	message := err.Error()
	var syntax *xml.SyntaxError
	var number *strconv.NumError
	switch {
	case errors.Is(err, io.EOF), strings.Contains(message, "unexpected EOF"):
		message = cutShort
	case errors.As(err, &syntax):
		message = "this is not valid XML: " + shorten(syntax.Msg, 200)
	case errors.As(err, &number):
		message = fmt.Sprintf("this tag has %q, which is not a number that fits there", shorten(number.Num, 40))
	}
	return faultAt(text, int(d.InputOffset()), message)
}

func decodeJSON(text []byte, into any) error {
	err := json.Unmarshal(text, into)
	var syntax *json.SyntaxError
	var mismatch *json.UnmarshalTypeError
	switch {
	case errors.As(err, &syntax) && int(syntax.Offset) >= len(text) && ranOut(syntax):
		return faultAt(text, len(text), cutShort)
	case errors.As(err, &syntax):
		return faultAt(text, int(syntax.Offset)-1, "this is not valid JSON: "+err.Error())
	case errors.As(err, &mismatch):
		field := mismatch.Field[strings.LastIndexByte(mismatch.Field, '.')+1:]
		return faultAt(text, int(mismatch.Offset)-1,
			fmt.Sprintf("%q needs %s, not this %s", strings.ToLower(field), describe(mismatch.Type), shorten(mismatch.Value, 40)))
	}
	return err
}

// ranOut tells a missing end from a mistake in the last byte. Within a word, the end is reported as a space.
func ranOut(err *json.SyntaxError) bool {
	return strings.Contains(err.Error(), "unexpected end") || strings.Contains(err.Error(), "character ' '")
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Int, reflect.Uint32:
		return "a whole number in range"
	case reflect.Float64:
		return "a number"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	default:
		return "a " + t.Kind().String()
	}
}
