package treefile

const MaxEntries = maxEntries
const MaxFiles = maxFiles
const MaxPorts = maxPorts
