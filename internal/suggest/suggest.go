// Package suggest words the error for a value that is not among the valid choices.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the choice that word is most likely a slip for, or "".
func Nearest(word string, choices []string) string {
	word = strings.ToLower(word)
	best, limit := "", min(len(word)/3+1, 4)
	for _, choice := range choices {
		distance := levenshtein.ComputeDistance(word, strings.ToLower(choice))
		if len(word) >= 3 && strings.HasPrefix(strings.ToLower(choice), word) {
			distance = min(distance, 1)
		}
		if distance <= limit {
			best, limit = choice, distance-1
		}
	}
	return best
}

// Unknown says that word is no valid value of what, and lists the choices.
func Unknown(what, word string, choices []string) error {
	if nearest := Nearest(word, choices); nearest != "" {
		return fmt.Errorf("unknown %s %q (did you mean %q?); use %s", what, word, nearest, OneOf(choices))
	}
	return fmt.Errorf("unknown %s %q; use %s", what, word, OneOf(choices))
}

// OneOf lists choices as "a, b or c".
func OneOf(choices []string) string {
	last := len(choices) - 1
	if last < 1 {
		return strings.Join(choices, "")
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}
