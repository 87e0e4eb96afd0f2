package arena

import "github.com/noumiso/noumiso/planner/portfolio"

// The scripts, by index.
const (
	focus = iota
	kite
	hunt
	hold
)

// ScriptNames names the scripts, by index.
func ScriptNames() []string {
	return []string{focus: "focus", kite: "kite", hunt: "hunt", hold: "hold"}
}

var scripts = []portfolio.Script[Battle, Order]{
	focus: (*Battle).focus, kite: (*Battle).kite, hunt: (*Battle).hunt, hold: (*Battle).hold,
}

// focus strikes the weakest enemy in reach, or else closes on the nearest.
func (b *Battle) focus(i int) Order {
	u := &b.units[i]
	target, reach := u.nearest, u.traits().reach
	if u.gap <= reach && u.wait == 0 {
		first := target / Army * Army
		for j := first; j < first+Army; j++ {
			if e := &b.units[j]; e.hp > 0 && e.hp < b.units[target].hp && u.within(reach, e) {
				target = j
			}
		}
	}
	return Order{attack, target}
}

// kite is focus, but backs away while it reloads.
func (b *Battle) kite(i int) Order {
	if u := &b.units[i]; u.wait > 0 && u.gap <= u.traits().reach {
		return Order{avoid, u.nearest}
	}
	return b.focus(i)
}

// hunt goes past everyone else for the nearest archer, while there is one.
func (b *Battle) hunt(i int) Order {
	if prey, _ := b.closest(i, 1-i/Army, archer); prey >= 0 {
		return Order{attack, uint8(prey)}
	}
	return b.focus(i)
}

// hold lets the enemy come. It fights those who are near, or who can strike it.
func (b *Battle) hold(i int) Order {
	if u := &b.units[i]; u.gap > max(u.traits().reach, b.units[u.nearest].traits().reach) {
		return Order{}
	}
	return b.focus(i)
}

// closest returns the nearest other unit of a side and kind, and the square of the gap; or -1 and that of the field's width.
func (b *Battle) closest(i, side int, k kind) (found int, square int32) {
	found, square = -1, width*width
	for j := side * Army; j < (side+1)*Army; j++ {
		if e := &b.units[j]; e.kind == k && e.hp > 0 && j != i {
			if s := b.units[i].squaredGap(e); found < 0 || s < square {
				found, square = j, s
			}
		}
	}
	return found, square
}
