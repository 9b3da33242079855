name: Largest proper divisor
type: scoring
validation: custom score
