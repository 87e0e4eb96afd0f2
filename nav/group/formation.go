package group

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/terrain"
	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/internal/wire"
)

// MaxMembers is the size of the largest group.
const MaxMembers = 256

// Shape is a formation that suits any number.
type Shape uint8

const (
	// Line is one rank, abreast.
	Line Shape = iota
	// Column is one file.
	Column
	// Wedge is a V with its point ahead.
	Wedge
	// Box is as nearly square as the number allows.
	Box
	// Circle is a ring, with a real leader in the middle.
	Circle
)

// String returns the shape in lower case.
func (s Shape) String() string {
	return [...]string{"line", "column", "wedge", "box", "circle", "invalid"}[min(s, Circle+1)]
}

// Formation is how a group stands. The zero value is a line.
type Formation struct {
	// Shape is ignored in a [Custom] formation.
	Shape Shape
	// Spacing is the distance between neighbours' centres. Zero means 3½ times the largest radius, and it is at least
	// 2¼ times that.
	Spacing float64
	// Chain makes each follow its nearest neighbour on the way to the leader, so that the formation gives when one is
	// held up. Otherwise all follow the leader, but for the posts of a [Custom] formation that name another.
	Chain bool

	custom *[]Slot // never changed
}

// Post is a place in a [Custom] formation.
type Post struct {
	Name string
	// At is the offset from the leader, in spacings: X is ahead, and Y a quarter turn on, which on a screen is right.
	At geom.Vec
	// Follows names an earlier post, whose holder this one keeps its offset from. Empty means the leader.
	Follows string
}

// Slot is a place in a formation that has been laid out.
type Slot struct {
	// At is as in a [Post], but in the game's units.
	At geom.Vec
	// Follows is the index of an earlier slot, or -1 for the leader.
	Follows int
}

// Custom returns a formation of posts, which are filled in order: a real leader takes the first, and when a member
// dies the last is given up. Any more members walk in file behind.
func Custom(posts ...Post) (Formation, error) {
	if len(posts) == 0 || len(posts) > MaxMembers {
		return Formation{}, fmt.Errorf("a formation has 1 to %d posts, not %d", MaxMembers, len(posts))
	}
	slots, names := make([]Slot, len(posts)), make([]string, len(posts))
	for i, p := range posts {
		slots[i], names[i] = Slot{p.At, -1}, p.Name
		if p.Follows != "" {
			slots[i].Follows = slices.Index(names[:i], p.Follows)
		}
		switch {
		case !slots[i].valid(i):
			return Formation{}, fmt.Errorf("post %d is at %v: it must be within %d spacings of the leader", i, p.At, MaxMembers)
		case p.Name != "" && slices.Contains(names[:i], p.Name):
			return Formation{}, fmt.Errorf("two posts are named %q", p.Name)
		case p.Follows != "" && slots[i].Follows < 0:
			return Formation{}, fmt.Errorf("post %d follows %q, which is no earlier post%s", i, p.Follows, suggest.Hint(p.Follows, names[:i]))
		}
	}
	return Formation{custom: &slots}, nil
}

// CustomSlots returns a copy of the posts of a [Custom] formation, with their offsets in spacings. It is nil for a shape.
func (f Formation) CustomSlots() []Slot {
	if f.custom == nil {
		return nil
	}
	return slices.Clone(*f.custom)
}

// Place returns where the slot is when the leader stands at a point and faces along a unit vector.
func (s Slot) Place(leader, heading geom.Vec) geom.Vec {
	return leader.Add(terrain.Turned(s.At, heading))
}

func (s Slot) valid(index int) bool {
	return s.At.Len() <= MaxMembers && s.Follows >= -1 && s.Follows < index
}

// Equal reports whether two formations stand alike.
func (f Formation) Equal(other Formation) bool {
	if f.custom != other.custom && (f.custom == nil || other.custom == nil || !slices.Equal(*f.custom, *other.custom)) {
		return false
	}
	return f.Shape == other.Shape && f.Chain == other.Chain && f.gap(0) == other.gap(0)
}

// gap returns the spacing for bodies of a radius.
func (f Formation) gap(radius float64) float64 {
	if f.Spacing > 0 && f.Spacing <= math.MaxFloat32 {
		return max(f.Spacing, 2.25*radius)
	}
	return float64(3.5 * radius)
}

// AppendSlots appends n slots for bodies of a radius. If the group is led, the first is the real leader's, at zero.
func (f Formation) AppendSlots(dst []Slot, n int, radius float64, led bool) []Slot {
	start := len(dst)
	for i := range n {
		dst = append(dst, f.slot(i, n, led))
	}
	slots, gap := dst[start:], f.gap(radius)
	for i := n - 1; i >= 0; i-- {
		if led {
			slots[i].At = slots[i].At.Sub(slots[0].At)
		}
		slots[i].At = slots[i].At.Scale(gap)
	}
	for i := 1; f.Chain && i < n; i++ {
		if s := &slots[i]; s.Follows < 0 {
			s.Follows = 0
			for j, other := range slots[:i] {
				if other.At.Dist(s.At) < slots[s.Follows].At.Dist(s.At) {
					s.Follows = j
				}
			}
		}
	}
	return dst
}

func (f Formation) slot(i, n int, led bool) Slot {
	var at geom.Vec
	switch {
	case f.custom != nil && i < len(*f.custom):
		return (*f.custom)[i]
	case f.custom != nil:
		for _, s := range *f.custom {
			at.X = min(at.X, s.At.X)
		}
		at.X -= float64(i - len(*f.custom) + 1)
	case f.Shape == Column:
		at.X = float64(-i)
	case f.Shape == Wedge:
		at = geom.Vec{X: float64(-((i + 1) / 2)), Y: inRank(i, 1)}.Scale(math.Sqrt2 / 2)
	case f.Shape == Box:
		files := int(math.Ceil(math.Sqrt(float64(n))))
		rank := i / files
		at = geom.Vec{X: float64(-rank), Y: inRank(i%files, min(files, n-rank*files))}
	case f.Shape == Circle:
		if led {
			i, n = i-1, n-1
		}
		if i >= 0 && (n > 1 || led) {
			radius := max(0.5/geom.Direction(math.Pi/float64(max(n, 2))).Y, 1)
			at = geom.Direction(2 * math.Pi * inRank(i, 1) / float64(n)).Scale(radius)
		}
	default:
		at.Y = inRank(i, n)
	}
	return Slot{at, -1}
}

// inRank returns the offset of the ith from the middle of a rank, going to each side in turn.
func inRank(i, size int) float64 {
	halves := (i + 1) / 2 * 2
	if i%2 == 0 {
		halves = -halves
	}
	return float64(float64(halves-(size+1)%2) / 2)
}

// Code saves or restores the formation, as part of a game's kept state.
func (f *Formation) Code(c *wire.Coder) {
	wire.Int(c, &f.Shape)
	c.Float(&f.Spacing)
	c.Bool(&f.Chain)
	var slots []Slot
	if f.custom != nil && !c.Reading() {
		slots = *f.custom
	}
	n := c.Len(len(slots))
	if c.Reading() {
		f.custom = nil
		if n > 0 {
			fresh := make([]Slot, n)
			f.custom, slots = &fresh, fresh
		}
	}
	for i, s := range slots {
		c.Vec(&s.At)
		c.Int(&s.Follows)
		if !s.valid(i) {
			c.Fail(errors.New("a saved formation is damaged"))
		} else if c.Reading() {
			slots[i] = s
		}
	}
}
