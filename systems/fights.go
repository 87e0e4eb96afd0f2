package systems

import "github.com/noumiso/noumiso/components"

// Arm gives an agent a weapon, or another. It then fights the enemies that it senses, as [nav.Order.Fight] says; with no
// order it strikes those in reach. A negative Reach disarms it. It panics if a number is NaN.
func (ai *AI) Arm(e Entity, w components.Weapon) { ai.squads.Arm(e, w) }

// Weapon returns an agent's, with the defaults filled in, or false if it is unarmed.
func (ai *AI) Weapon(e Entity) (components.Weapon, bool) { return ai.squads.Weapon(e) }

// OnStrike has a function called for each blow, in agent order, at the end of the Squads system. It may do anything
// that a game does between frames but run, save or restore them. Both agents are alive when it is called.
func (ai *AI) OnStrike(strike func(who, foe Entity)) { ai.squads.OnStrike = strike }

// Foe returns the enemy that an agent is fighting or closing with, or nobody.
func (ai *AI) Foe(e Entity) (foe Entity, inReach bool) { return ai.squads.Foe(e) }

// SetFoe has an armed agent prefer one enemy, sensed or not, for as long as its order lets it fight that one.
func (ai *AI) SetFoe(e, foe Entity) { ai.squads.SetFoe(e, foe) }
