package campaign

const MaxFileSize = maxFileSize
const MaxWaves = maxWaves
