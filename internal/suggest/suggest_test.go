package suggest

import "testing"

func TestHint(t *testing.T) {
	names := []string{"hp", "target", "targets", "MoveTo"}
	for typed, want := range map[string]string{
		"ph":     `; did you mean "hp"?`,
		"traget": `; did you mean "target"?`,
		"moveto": `; did you mean "MoveTo"?`,
		"ammo":   "",
	} {
		if got := Hint(typed, names); got != want {
			t.Errorf("Hint(%q) = %q, want %q", typed, got, want)
		}
	}
}
