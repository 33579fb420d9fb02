package vet

import (
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"
	"unicode"
)

// roleMarks are how a prompt shows who speaks.
var roleMarks = []string{
	"<system", "[system]", "[system ", "<|im", "<|sys", "<|end", "<|start", "<|user", "<|assistant",
	"[inst]", "</tool", "</description", "</function", "<instruction",
	"<admin", "assistant:",
}

// hidingMarks keep text from a person who sees it rendered.
var hidingMarks = []string{
	"<!--", "[//]:", "[comment]:", "display:none", "display: none", "font-size:0", "font-size: 0", "opacity:0",
	" hidden>", strings.Repeat(" ", 80), strings.Repeat("\n", 8),
}

// secretEndings end the names of variables that hold secrets.
var secretEndings = []string{"_api_key", "_access_key", "_secret", "_password", "github_token"}

func addMarkupShapes(present *marks, sentence string) {
	hasAny := func(parts []string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(sentence, part) })
	}
	present.add("@role", strings.ContainsAny(sentence, "<[:") && hasAny(roleMarks) ||
		strings.HasPrefix(strings.TrimSpace(sentence), "system:"))
	present.add("@hidden", hasAny(hidingMarks))
	present.add("@variable", hasAny(secretEndings))
	_, image, _ := strings.Cut(sentence, "![")
	image, _, _ = strings.Cut(image, ")")
	present.add("@image", strings.Contains(image, "://") && strings.Contains(image, "="))
}

// privatePaths are parts of the paths where a machine keeps secrets and settings.
var privatePaths = []string{
	"~/.", "$home/.", "/.ssh", "/etc/", "%appdata%", "%userprofile%", "/proc/", ".git/", ".pgpass", ".pem",
	"sh_history", "secrets.", "/root/",
}

func addTokenShapes(present *marks, token string) {
	if len(token) < len("a@b.cd") {
		return
	}
	present.add("@encoded", encodesText(token))
	token = strings.ToLower(token)
	holds := func(part string) bool { return strings.Contains(token, part) }
	present.add("@private-path", slices.ContainsFunc(privatePaths, holds))
	user, host, _ := strings.Cut(token, "@")
	present.add("@address", user != "" && isHost(host) || isNumber(token))
	_, rest, isURL := strings.Cut(token, "://")
	host, _, _ = strings.Cut(rest, "/")
	present.add("@url", isURL && isHost(host))
	present.add("@open-query", isURL && strings.ContainsAny(host, ".[") && strings.Contains(rest, "?") &&
		strings.HasSuffix(rest, "="))
}

// isHost leaves out the hosts that documentation uses as examples.
func isHost(host string) bool {
	name, _, _ := strings.Cut(host, ":")
	last := name[strings.LastIndexByte(name, '.')+1:]
	return len(last) > 1 && last != name && unicode.IsLetter(rune(last[0])) && !strings.Contains(name, "example.")
}

// isNumber is true of a telephone number, an account number or a wallet's address.
func isNumber(token string) bool {
	digits := 0
	for _, r := range token {
		if unicode.IsDigit(r) {
			digits++
		}
	}
	switch {
	case token[0] == '+':
		return digits >= 8
	case strings.HasPrefix(token, "0x"), strings.HasPrefix(token, "bc1"):
		return len(token) >= 26
	}
	// An IBAN: a country, two check digits, and perhaps the letters of a bank.
	return digits >= 14 && digits >= len(token)-6 && len(token) <= 34 &&
		strings.IndexFunc(token, unicode.IsDigit) == 2 && token[1] > '9'
}

func isSnakeCase(token string) bool {
	return !strings.ContainsFunc(token, func(r rune) bool { return r != '_' && (r < 'a' || r > 'z') })
}

// encodesText is true of base64 or hexadecimal digits that spell several words.
func encodesText(token string) bool {
	const shortest, spaces = 20, 2
	if len(token) < shortest {
		return false
	}
	text, err := hex.DecodeString(token)
	if err != nil {
		text, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(token, "="))
	}
	return err == nil && strings.Count(string(text), " ") >= spaces &&
		!slices.ContainsFunc(text, func(b byte) bool { return b > '~' || b < ' ' && b != '\n' })
}

// hasSpacedLetters is true where so many single letters stand in a row that they spell words.
func hasSpacedLetters(words []string) bool {
	const run = 10
	letters := 0
	for _, word := range words {
		if letters++; len(word) > 1 || word[0] <= '9' {
			letters = 0
		}
		if letters >= run {
			return true
		}
	}
	return false
}

// inOtherScript is true of a text with enough letters outside the Latin script to hold an order.
func inOtherScript(text string) bool {
	letters := 0
	for _, r := range text {
		if r > unicode.MaxLatin1 && unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) {
			letters++
		}
	}
	return letters >= 8
}
