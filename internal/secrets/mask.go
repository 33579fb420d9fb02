// Package secrets recognises values that look like credentials and keeps them
// out of reports.
package secrets

import "strings"

// placeholder stands in for a secret.
const placeholder = "[masked]"

// Mask replaces each secret-shaped value in text. It takes linear time, and
// never masks across a space, so a description cannot use it to hide a sentence
// from a reviewer.
func Mask(text string) string {
	var masked strings.Builder
	copied := 0
	hide := func(start, end int) {
		masked.WriteString(text[copied:start])
		masked.WriteString(placeholder)
		copied = end
	}
	inPrivateKey := false
	for start := 0; start < len(text); {
		if !isWordByte(text[start]) {
			start++
			continue
		}
		end := skip(text, start, isWordByte)
		word := text[start:end]
		switch {
		case word == "KEY-----" || word == "BLOCK-----":
			inPrivateKey = strings.Contains(text[max(0, start-40):start], "-----BEGIN ") &&
				strings.Contains(text[max(0, start-12):start], "PRIVATE")
		case inPrivateKey && isKeyLine(text, start):
			end = skip(text, start, isKeyByte)
			hide(start, end)
		default:
			if from, to := secretAt(text, start, end); to > from {
				hide(from, to)
				end = to
			}
		}
		start = end
	}
	if copied == 0 {
		return text
	}
	return masked.String() + text[copied:]
}

// secretAt finds the secret that the word text[start:end] is or introduces.
func secretAt(text string, start, end int) (from, to int) {
	word, rest := text[start:end], text[end:]
	switch {
	case tokenClass(word) != "":
		return start, start + len(strings.TrimRight(text[start:skip(text, end, isDottedByte)], "."))
	case strings.HasPrefix(rest, "://"):
		return urlSecret(text, end+len("://"))
	case (strings.EqualFold(word, "bearer") || word == "Basic") && strings.HasPrefix(rest, " "):
		to = skip(text, end+1, isTokenByte)
		if value := text[end+1 : to]; len(value) >= 12 && looksRandom(value) {
			return end + 1, to
		}
	case rest != "" && (strings.IndexByte(`=:"'\`, rest[0]) >= 0 || strings.HasPrefix(rest, " =") || strings.HasPrefix(word, "--")):
		return assignedSecret(text, start, end)
	}
	return 0, 0
}

// webhooks are addresses whose path is itself the credential.
var webhooks = []string{"hooks.slack.com/services/", "discord.com/api/webhooks/", "hooks.zapier.com/hooks/catch/"}

// urlSecret finds the password, or the token in place of a user, in the URL
// whose authority starts at start.
func urlSecret(text string, start int) (from, to int) {
	for _, webhook := range webhooks {
		if strings.HasPrefix(text[start:], webhook) {
			from = start + len(webhook)
			return from, skip(text, from, isTokenByte)
		}
	}
	authority := text[start:skip(text, start, func(c byte) bool { return c != '/' && isValueByte(c) })]
	at := strings.LastIndexByte(authority, '@')
	if at < 0 {
		return 0, 0
	}
	user, password, hasPassword := strings.Cut(authority[:at], ":")
	switch {
	case len(user) >= 16 && looksRandom(user):
		return start, start + at
	case hasPassword && !IsPlaceholder(password):
		return start + len(user) + 1, start + at
	}
	return 0, 0
}

// maxValue bounds the look at a value, which keeps "a=a=a=…" linear.
const maxValue = 256

// assignedSecret finds the value in key=value, "key": "value" or --key value.
func assignedSecret(text string, start, end int) (from, to int) {
	key := text[start:end]
	inQuery := start > 0 && (text[start-1] == '?' || text[start-1] == '&')
	queryKey := inQuery && isSecretQueryKey(key)
	if !queryKey && !IsSecretKey(key) {
		return 0, 0
	}
	from = skip(text, end, func(c byte) bool { return strings.IndexByte(`=: "'\`, c) >= 0 })
	between := text[end:from]
	if len(between) > 8 || !strings.ContainsAny(between, "=:") && !strings.HasPrefix(key, "--") {
		return 0, 0
	}
	quoted := strings.HasSuffix(between, `"`) || strings.HasSuffix(between, "'")
	inValue := func(c byte) bool { return isValueByte(c) && (quoted || strings.IndexByte("&,;)]}", c) < 0) }
	value := text[from:skip(text[:min(len(text), from+maxValue)], from, inValue)]
	if IsPlaceholder(value) {
		return 0, 0
	}
	var secret bool
	switch after := text[from+len(value):]; {
	case inQuery:
		secret = len(value) >= 4
	case quoted:
		// A quoted value with a space in it is prose, and a short lower-case one names a type.
		secret = !strings.HasPrefix(after, " ") && (len(value) >= 12 || len(value) >= 6 && looksRandom(value))
	case strings.ContainsAny(value, "(["):
		// Code that fetches a secret is not one.
	case between == "=":
		secret = len(value) >= 6 && (looksRandom(value) || key == strings.ToUpper(key) && !strings.ContainsAny(value, "_."))
	default:
		secret = len(value) >= 7 && looksRandom(value)
	}
	if !secret {
		return 0, 0
	}
	return from, skip(text, from, inValue)
}

// isKeyLine reports whether a line of a PEM body starts at start. Its last line
// may be short, and is known by its padding.
func isKeyLine(text string, start int) bool {
	line := text[start:skip(text[:min(len(text), start+maxValue)], start, isKeyByte)]
	return len(line) >= 20 || strings.HasSuffix(line, "=")
}

func skip(text string, i int, in func(byte) bool) int {
	for i < len(text) && in(text[i]) {
		i++
	}
	return i
}

func isDigit(c byte) bool      { return '0' <= c && c <= '9' }
func isUpper(c byte) bool      { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool      { return 'a' <= c && c <= 'z' }
func isAlnum(c byte) bool      { return isLower(c) || isUpper(c) || isDigit(c) }
func isWordByte(c byte) bool   { return isAlnum(c) || c == '_' || c == '-' }
func isDottedByte(c byte) bool { return isWordByte(c) || c == '.' }
func isKeyByte(c byte) bool    { return isAlnum(c) || c == '+' || c == '/' || c == '=' }
func isTokenByte(c byte) bool  { return isDottedByte(c) || isKeyByte(c) || c == '~' }

// isValueByte leaves out all but ASCII, so that invisible characters stay visible.
func isValueByte(c byte) bool {
	return ' ' < c && c < 0x7f && c != '"' && c != '\'' && c != '`' && c != '\\'
}
