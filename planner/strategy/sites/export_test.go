package sites

const MaxTiles = maxTiles
