package systems

const MaxStimuli = maxStimuli
