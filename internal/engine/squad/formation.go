package squad

import (
	"errors"
	"strconv"

	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/nav/group"
)

// ExportFormation returns a formation as lasting state.
func ExportFormation(f group.Formation) saved.Formation {
	s := saved.Formation{Shape: uint8(f.Shape), Spacing: f.Spacing, Chain: f.Chain}
	for _, slot := range f.CustomSlots() {
		s.Custom = append(s.Custom, saved.Slot(slot))
	}
	return s
}

// ImportFormation is the inverse of [ExportFormation].
func ImportFormation(f *group.Formation, s *saved.Formation) (err error) {
	// The names of posts are not saved, so each is named by its index.
	posts := make([]group.Post, len(s.Custom))
	for i, slot := range s.Custom {
		posts[i] = group.Post{Name: strconv.Itoa(i), At: slot.At}
		if slot.Follows != -1 {
			posts[i].Follows = strconv.Itoa(slot.Follows)
		}
	}
	*f = group.Formation{}
	if len(posts) > 0 {
		*f, err = group.Custom(posts...)
	}
	if err != nil {
		return errors.New("its formation is damaged")
	}
	f.Shape, f.Spacing, f.Chain = group.Shape(s.Shape), s.Spacing, s.Chain
	return nil
}
