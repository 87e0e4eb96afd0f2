// Package waves groups an army into waves, and directs them at the hot points of influence maps.
//
//   - Give a [Director] the game, and call [Director.Work] in each frame. It forms waves from the available troops.
//   - Start a wave of your own with [Director.Ask] and [Director.Launch], or from a file with package campaign.
//   - See what is going on with [Director.Waves] and [Director.Explain].
//
// Once a second the director maps the enemy's strength, the enemy's worth and its own worth. It defends where the threat
// and its own worth overlap, attacks the best hot point when it has the odds, and sends raiders at weak ones. Away from
// the rally point it defends only units whose role is [Stays], and only where more of that worth is its own than the
// enemy's.
//
// Each wave holds one of [Options.Tokens]. However a wave ends, its token passes to the wave that has waited longest.
//
// A wave that the director has set to [Defend] ends when the threat is gone, or resumes the mission from which it was
// recalled. One that was launched to defend stays. A wave that was launched with no goal searches the map while no target
// is known, beginning at the far corner. Once it has been everywhere it retreats, and so ends. With [Options.Scripted],
// an attack that has cleared its pinned goal and has no other target waits where it is, and keeps its token.
package waves
