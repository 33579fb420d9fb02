package report

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/secrets"
)

const (
	maxContrastLines     = 30
	maxContrastLineBytes = 1000
	// contextBytes is how much of a long line is kept before its first difference.
	contextBytes = 200
)

// contrast returns escaped lines that start with "- " for the old value and
// "+ " for the new. What the two share at either end is left out, so that a
// sentence slipped into a long description is what the reader sees.
func contrast(before, after string) []string {
	old, now := splitLines(secrets.Mask(before)), splitLines(secrets.Mask(after))
	for len(old) > 0 && len(now) > 0 && old[0] == now[0] {
		old, now = old[1:], now[1:]
	}
	for len(old) > 0 && len(now) > 0 && old[len(old)-1] == now[len(now)-1] {
		old, now = old[:len(old)-1], now[:len(now)-1]
	}
	if len(old) > 0 && len(now) > 0 {
		if start := sharedPrefix(old[0], now[0]) - contextBytes; start > 0 {
			for !utf8.RuneStart(old[0][start]) && start > 0 {
				start--
			}
			old[0], now[0] = "…"+old[0][start:], "…"+now[0][start:]
		}
	}
	return append(marked("- ", old), marked("+ ", now)...)
}

func splitLines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(text, "\n")
}

func sharedPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// marked drops blank lines and runs of spaces, which could push text out of sight.
func marked(mark string, lines []string) []string {
	var shown []string
	hidden := 0
	for _, line := range lines {
		switch line = strings.Join(strings.Fields(line), " "); {
		case line == "":
		case len(shown) == maxContrastLines:
			hidden++
		default:
			shown = append(shown, mark+escape.Terminal(escape.Cut(line, maxContrastLineBytes)))
		}
	}
	if hidden > 0 {
		shown = append(shown, fmt.Sprintf("%s… and %s, which --json shows", mark, count(hidden, "more line")))
	}
	return shown
}
