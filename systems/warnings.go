package systems

// OnWarning has handle told of each set-up that can never work, such as a tree that walks in an agent with no Route.
// Each AI reports a fault once. Loading a tree file reports what may have changed its meaning, such as sorted keys.
// Without a handler, it goes to the standard logger.
func (d *Definitions) OnWarning(handle func(error)) {
	d.v.OnWarning, d.loader.OnWarning = handle, handle
}

// Warn reports a fault as [Definitions.OnWarning] describes, unless one with the same text has been. It is for hosts.
func (ai *AI) Warn(fault error) { ai.t.Warn(fault) }
