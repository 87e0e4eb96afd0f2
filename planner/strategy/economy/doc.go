// Package economy plans a side's gathering, building and training with a hierarchical task network, and balances its
// spending between the economy and the army by threat.
//
//   - Describe what can be made with [NewCatalogue].
//   - Tell a [Manager] what is wanted and how great the threat is. It adds the makers, prerequisites and housing.
//   - Keep gatherers at work with a [Foreman].
//
// Money that one [Purpose] cannot use goes to the other. If the game refuses an item, or the item needs a resource that
// has no income, plans do without it for 20 seconds. A maker with [Item.Multiply] is duplicated only if the income could
// keep the copy busy, and at least two wanted items would be left for it to make.
package economy
