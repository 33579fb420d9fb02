package grammars

import "strings"

// tabStop is what the parser counts a tab as.
const tabStop = "        "

// copyUpTo adds the source up to an offset to the parser's text, without what
// cannot change its tree. Each name becomes "x", so that more snippets repeat.
// Empty lines are left out. So is indentation or, where it has a meaning, it is written with tabs.
func (f *folder) copyUpTo(end int32) {
	for at := f.copied; at < end; {
		word := leadingWord(f.text[at:end])
		if f.isName(word, at) {
			f.put('x', at)
			at += int32(len(word))
			continue
		}
		for range max(1, len(word)) {
			f.put(f.text[at], at)
			at++
		}
		if f.text[at-1] == '\n' {
			at = f.indent(at, end)
		}
	}
	f.copied = end
}

func (f *folder) put(c byte, origin int32) {
	f.folded, f.origins = append(f.folded, c), append(f.origins, origin)
}

// indent passes the empty lines at an offset, and then the indentation or as much of it as makes whole tabs.
func (f *folder) indent(at, end int32) int32 {
	// A backslash joins only the next line.
	if before := f.text[:at]; !strings.HasSuffix(before, "\\\n") && !strings.HasSuffix(before, "\\\r\n") {
		at = end - int32(len(strings.TrimLeft(f.text[at:end], "\r\n")))
	}
	if !f.table.indents {
		return end - int32(len(strings.TrimLeft(f.text[at:end], " \t")))
	}
	for ; strings.HasPrefix(f.text[at:end], tabStop); at += int32(len(tabStop)) {
		f.put('\t', at)
	}
	return at
}

func leadingWord(text string) string {
	length := 0
	for length < len(text) && isWordByte(text[length]) {
		length++
	}
	return text[:length]
}

// isName reports whether any other name would parse as the word at an offset does.
func (f *folder) isName(word string, at int32) bool {
	if len(word) < 2 || isDigit(word[0]) || f.table.words[word] || strings.ContainsFunc(word, func(r rune) bool { return r >= 0x80 || r == '$' }) {
		return false
	}
	before, after := f.text[:at], f.text[int(at)+len(word):]
	isEscape := strings.HasSuffix(before, `\`)
	isExponent := len(before) > 1 && before[at-1] == '.' && isDigit(before[at-2])
	isPrefix := after != "" && (after[0] == '"' || after[0] == '\'' || after[0] == '\\')
	return !isEscape && !isExponent && !isPrefix
}
