package action

// MaxValues is the most JSON values that a call's arguments may hold. Decoded,
// a text of empty objects takes many times its own size.
const MaxValues = 100_000

// CountValues returns, without decoding, no less than the number of values
// within the outermost one: the commas and opening brackets outside strings.
func (j JSON) CountValues() (count int) {
	inString := false
	for i := 0; i < len(j); i++ {
		switch c := j[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case !inString && (c == ',' || c == '[' || c == '{'):
			count++
		}
	}
	return count
}
