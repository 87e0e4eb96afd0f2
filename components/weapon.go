package components

import "github.com/noumiso/noumiso/planner/blackboard"

// Weapon is what the AI must know of an agent's attack. What a blow does is up to the game.
//
// An agent fights only the hostile agents that are in view or that it has sensed within the last second. It takes the
// nearest, armed ones first, and stays with one that it is already fighting. No wall that stops sight may be between them.
// The AI's Foe says whom it has chosen, and SetFoe chooses for it without changing its order.
//
// An attack-move turns aside for an enemy that it can walk straight to and that is within Chase of its reach, so a fight
// costs no search. If it gets no nearer for 3 seconds, it goes on with its order. See also nav.Fight.
//
// Weapons are for agents that walk, and one that flies, jumps or takes turns is reported. Snapshots keep weapons, reloads
// and fights.
type Weapon struct {
	// Reach is the widest gap between two bodies across which it strikes. Zero means half a tile.
	Reach float64
	// Reload is the seconds from one blow to the next. Zero means 1.
	Reload float64
	// Chase is how far beyond its reach an enemy may be for an attack-move to turn aside. Zero means as far as the
	// agent senses, and with a negative one it stops only for those in reach.
	Chase float64
	// Target holds the enemy that it fights while that is in reach, and is otherwise unset. It is for a tree with its own attack task.
	Target blackboard.Key[Entity]
}
