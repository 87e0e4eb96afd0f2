package nav

const MaxLinks = maxLinks
