package components

import "github.com/noumiso/noumiso/planner/blackboard"

// Weapon is what the AI must know of an agent's attack. What a blow does is up to the game.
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
