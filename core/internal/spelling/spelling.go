// Package spelling finds the name that was probably meant.
package spelling

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that word most likely misspells, or "".
func Nearest(word string, candidates []string) string {
	const longestName = 100
	if len(word) > longestName {
		return ""
	}
	best, least := "", len(word)/3+2
	for _, candidate := range candidates {
		distance := levenshtein.ComputeDistance(word, candidate)
		if len(word) > 2 && strings.Contains(candidate, word) {
			distance = min(distance, 2)
		}
		if distance < least {
			best, least = candidate, distance
		}
	}
	return best
}

// IsTypo reports whether one slip of the fingers makes typed out of meant: a
// letter added, lost or changed, or two that changed places.
func IsTypo(typed, meant string) bool {
	if len(typed) > len(meant)+1 {
		return false
	}
	for i := 0; len(typed) == len(meant) && i+1 < len(typed); i++ {
		if typed[:i]+string([]byte{typed[i+1], typed[i]})+typed[i+2:] == meant {
			return true
		}
	}
	return levenshtein.ComputeDistance(typed, meant) == 1
}
