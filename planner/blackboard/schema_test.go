package blackboard_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
)

func second[T any](_ T, err error) error { return err }

func TestDeclarationMistakesAreNamed(t *testing.T) {
	s, full := &newKeys().Schema, new(blackboard.Schema)
	for i := range blackboard.MaxKeys {
		must(blackboard.Declare[bool](full, fmt.Sprint("k", i)))
	}
	for want, err := range map[string]error{
		`key "hp" has type float, not int`:      second(blackboard.Declare[int](s, "hp")),
		`key "route" has type points, not bool`: second(blackboard.Find[bool](s, "route")),
		`key "hp" has type float, not event`:    second(blackboard.DeclareEvent(s, "hp")),
		`unknown key "HP"; did you mean "hp"?`:  second(blackboard.Find[float64](s, "HP")),
		"name is empty":                         second(blackboard.Declare[int](s, "")),
		`key "2nd": a name is`:                  second(blackboard.Declare[int](s, "2nd")),
		"type is invalid":                       second(s.Declare("x", 0)),
		"at most 4096":                          second(blackboard.Declare[int](full, "more")),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAKeyIsFoundAgainByNameAndFromASave(t *testing.T) {
	k := newKeys()
	out := wire.Writer(nil)
	(*boards.Slot)(&k.hp.Slot).Code(&out, (*boards.Schema)(&k.Schema))
	in, restored := wire.Reader(out.Bytes()), blackboard.Slot{}
	(*boards.Slot)(&restored).Code(&in, (*boards.Schema)(&k.Schema))
	if must(blackboard.Declare[float64](&k.Schema, "hp")) != k.hp || restored != k.hp.Slot {
		t.Error("it is another key")
	}
}

func TestAnEnumStartsAtItsFirstChoice(t *testing.T) {
	var schema blackboard.Schema
	var b blackboard.Board
	mood := blackboard.Enum(must(blackboard.Declare[blackboard.Name](&schema, "mood")), "calm", "angry")
	word := must(blackboard.Declare[blackboard.Name](&schema, "word"))
	if mood.Get(&b) != blackboard.NameOf("calm") || mood.Get(&b) == blackboard.NameOf("Calm") || word.Get(&b) != blackboard.NameOf("") {
		t.Errorf("the defaults are %v and %v", mood.Get(&b), word.Get(&b))
	}
}

func TestAFailedAttemptIsTakenBack(t *testing.T) {
	var s blackboard.Schema
	mood, _ := blackboard.Declare[blackboard.Name](&s, "mood")
	blackboard.Enum(mood, "calm", "angry")
	err := (*boards.Schema)(&s).Attempt(func() error {
		blackboard.Enum(mood, "sad").SharedBy(blackboard.Team)
		_, _ = blackboard.DeclarePoints(&s, "route")
		return io.EOF
	})
	var b blackboard.Board
	if text, _ := blackboard.Text(mood, &b); !errors.Is(err, io.EOF) || s.Len() != 1 || (*boards.Schema)(&s).Shares() || boards.Slot(mood.Slot).Scope() != blackboard.Own || text != "calm" {
		t.Errorf("it left %d keys, and a mood of %q that is %v: %v", s.Len(), text, boards.Slot(mood.Slot).Scope(), err)
	}
	var route blackboard.Key[int]
	err = (*boards.Schema)(&s).Attempt(func() (err error) {
		route, err = blackboard.Declare[int](&s, "route")
		return err
	})
	if err != nil || s.Len() != 2 || boards.Slot(route.Slot).Mask() != 2 {
		t.Errorf("the name and the slot were not freed: %v", err)
	}
	mood.Set(&b, blackboard.NameOf("sad"))
	if text, ok := blackboard.Text(mood, &b); ok {
		t.Errorf("a name that is no choice reads as %q", text)
	}
}
