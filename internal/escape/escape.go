// Package escape keeps scanned text from acting as anything but text. Each
// function is for one place where text can end up.
package escape

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// hidden reports whether r can move the cursor, reorder a line or go unseen:
// control characters, bidirectional marks, zero-width and tag characters.
func hidden(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

// Terminal returns text as one line that is safe in a terminal and in a CI log.
// Hidden characters become Go escapes, and the marks that start a workflow
// command ("::" at the start of a word, "##[") are broken up.
func Terminal(text string) string {
	var out strings.Builder
	copied := 0
	for i, r := range text {
		spelled, size := "", utf8.RuneLen(r)
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD"):
			spelled, size = fmt.Sprintf(`\x%02x`, text[i]), 1
		case hidden(r):
			spelled = strings.Trim(fmt.Sprintf("%+q", r), "'")
		case r == ':' && strings.HasPrefix(text[i:], "::") && startsWord(text, i):
			spelled = `\x3a`
		case r == '[' && (strings.HasSuffix(text[:i], "##") || strings.HasSuffix(text[:i], "##vso")):
			spelled = `\x5b`
		default:
			continue
		}
		out.WriteString(text[copied:i])
		out.WriteString(spelled)
		copied = i + size
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

func startsWord(text string, i int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:i])
	return i == 0 || unicode.IsSpace(before)
}

// Lines is Terminal for a message of several lines.
func Lines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Terminal(line)
	}
	return strings.Join(lines, "\n")
}

// Markdown returns text as one line of Markdown that renders as plain text, in
// a table cell too. It makes no link, mention, emoji or HTML.
func Markdown(text string) string {
	text = Terminal(text)
	var out strings.Builder
	for i, r := range text {
		switch {
		case strings.ContainsRune("\\`*_[]<>|~&!$", r), i == 0 && strings.ContainsRune("-+=", r):
			out.WriteByte('\\')
			out.WriteRune(r)
		case linksText(text, i):
			// GitHub finds links in the rendered text, where a backslash is
			// already gone. An empty comment splits that text in two.
			out.WriteByte('\\')
			out.WriteRune(r)
			out.WriteString("<!---->")
		case r == '#':
			out.WriteString(`\#`)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// linksText reports whether the character at i makes the text around it a
// mention, a reference, an emoji or an address.
func linksText(text string, i int) bool {
	if i+1 == len(text) || text[i+1] == ' ' {
		return false
	}
	switch text[i] {
	case '@', '#', ':':
		return true
	case '.':
		return i >= 3 && strings.EqualFold(text[i-3:i], "www")
	}
	return false
}

// MarkdownCode returns text as a Markdown code span for a table cell or a sentence.
func MarkdownCode(text string) string {
	text = Terminal(text)
	if strings.Contains(text, "|") {
		// A bar needs a backslash in a table and must not have one elsewhere.
		return "<code>" + Markdown(text) + "</code>"
	}
	fence := Fence(text, 1)
	if text == "" || len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// Fence returns a run of at least n backticks that text does not contain.
func Fence(text string, n int) string {
	run := 0
	for i := range len(text) {
		if text[i] != '`' {
			run = 0
			continue
		}
		run++
		n = max(n, run+1)
	}
	return strings.Repeat("`", n)
}

// CommandMessage returns a message of several lines as the text of a GitHub
// workflow command.
func CommandMessage(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(Lines(text), "%", "%25"), "\n", "%0A")
}

var propertyEscapes = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")

// CommandProperty returns text as a property of a GitHub workflow command.
func CommandProperty(text string) string {
	return propertyEscapes.Replace(Terminal(text))
}

var (
	messageEscapes = strings.NewReplacer("](", "] (", "{", "{{", "}", "}}")
	labelEscapes   = strings.NewReplacer("[", `\[`, "]", `\]`, `\`, `\\`)
)

// SARIFMessage returns text as part of a SARIF message, with no placeholder and no link.
func SARIFMessage(text string) string {
	return messageEscapes.Replace(Terminal(text))
}

// SARIFLabel returns text as the label of a link in a SARIF message.
func SARIFLabel(text string) string {
	return labelEscapes.Replace(SARIFMessage(text))
}

// Cut shortens text to at most limit bytes, between characters, and marks the cut.
func Cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	end := max(limit-len("…"), 0)
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + "…"
}

// Shell returns word as one argument for a POSIX shell. A word with hidden
// characters takes the $'...' form, so that the line stays safe to print.
func Shell(word string) string {
	plain := func(r rune) bool {
		return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-./@+,:", r))
	}
	switch {
	case Terminal(word) != word:
		var out strings.Builder
		for _, b := range []byte(word) {
			if plain(rune(b)) && b != ':' {
				out.WriteByte(b)
			} else {
				fmt.Fprintf(&out, `\%03o`, b)
			}
		}
		return "$'" + out.String() + "'"
	case word != "" && !strings.ContainsFunc(word, func(r rune) bool { return !plain(r) }):
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// ShellLine returns words as one command line.
func ShellLine(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = Shell(word)
	}
	return strings.Join(quoted, " ")
}
