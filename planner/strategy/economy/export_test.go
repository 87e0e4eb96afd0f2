package economy

const MaxItems = maxItems
const MaxResources = maxResources
