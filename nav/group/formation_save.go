package group

import (
	"errors"

	"github.com/noumiso/noumiso/internal/saved"
)

// Export returns the formation as lasting state. It is for snapshots.
func (f Formation) Export() saved.Formation {
	s := saved.Formation{Shape: uint8(f.Shape), Spacing: f.Spacing, Chain: f.Chain}
	if f.custom != nil {
		for _, slot := range *f.custom {
			s.Custom = append(s.Custom, saved.Slot(slot))
		}
	}
	return s
}

// Import is the inverse of [Formation.Export].
func (f *Formation) Import(s *saved.Formation) error {
	*f = Formation{Shape: Shape(s.Shape), Spacing: s.Spacing, Chain: s.Chain}
	var slots []Slot
	for i, slot := range s.Custom {
		if !Slot(slot).sound(i) {
			return errors.New("its formation is damaged")
		}
		slots, f.custom = append(slots, Slot(slot)), &slots
	}
	return nil
}
