package grammars

import "bytes"

func ktRespell(code []byte) {
	ktRenameLookAlikes(code)
	ktEndStatements(code)
}

// ktEndStatements puts a semicolon in front of a statement that starts with a
// parenthesis, which the grammar reads as a call of the line before.
func ktEndStatements(code []byte) {
	var previous []byte
	previousIndent := 0
	for line := range bytes.Lines(code) {
		text := bytes.TrimSpace(line)
		if len(text) == 0 || text[0] == '/' || text[0] == '*' {
			continue
		}
		indent := bytes.IndexByte(line, text[0])
		if text[0] == '(' && indent > 0 && indent <= previousIndent && ktEndsInValue(previous) {
			line[indent-1] = ';'
		}
		previous, previousIndent = text, indent
	}
}

func ktEndsInValue(line []byte) bool {
	last := line[len(line)-1]
	if line[0] == '@' || bytes.Contains(line, []byte("//")) || bytes.HasPrefix(line, []byte("if ")) && last == ')' {
		return false
	}
	return bytes.IndexByte([]byte(`)]}"`), last) >= 0
}

// ktRenameLookAlikes changes the first letter of the names that the grammar takes for
// keywords. It ends a statement in front of any word in "e", so that
// "return emptyList()" returns nothing, and reads "isOpen" as "is Open".
func ktRenameLookAlikes(code []byte) {
	for start := 0; start < len(code); start++ {
		end := start
		for end < len(code) && isWordByte(code[end]) {
			end++
		}
		if ktLooksLikeKeyword(code[start:end]) {
			code[start] = 'x'
		}
		start = end
	}
}

func ktLooksLikeKeyword(word []byte) bool {
	if len(word) == 0 || word[0] != 'e' && word[0] != 'i' && word[0] != 'a' {
		return false
	}
	switch string(word) {
	case "else", "enum", "expect", "external", "in", "is", "as", "init", "inner", "inline", "infix", "interface", "internal", "import":
		return false
	}
	for _, prefix := range [...]string{"e", "in", "is", "as", "import"} {
		if bytes.HasPrefix(word, []byte(prefix)) {
			return true
		}
	}
	return false
}

func ktRepairs() []repair {
	const modifier = `open|inner|final|sealed|operator|infix|inline|external|expect|override|annotation|public|private|internal|abstract`
	return []repair{
		newRepair(`\b(fun)\s+interface\b`, blank),
		newRepair(`\.\.(<)`, blank),
		// The prefix of a multi-dollar string goes inside its quotes.
		newRepair(`[\s(,=](\$\$+"(?:"")?)`, func(opening []byte) { overwrite(string(bytes.TrimLeft(opening, "$")))(opening) }),
		// An assignment to a member of a call's result is read as an operator.
		newRepair(`[)}](?:!!)?(?:\s*\??\.\w+(?:!!)?|\[[^\]\n]*\])+ *([-+*/]?=)[^=]`, overwrite("+")),
		// The guard of a when entry is read as one more condition.
		newRepair(`[\n{]\s*(?:!?is\s+[\w.<>*]+|[A-Z"][\w."]*)\s+(if)\b.*->`, overwrite(",")),
		// A when entry that could continue the one before it.
		newRepair(`[^{,;\s]\s*\n[ \t]*([ \t])(?:else\s*|in\s.*)->`, overwrite(";")),
		// A modifier that is used as a name.
		newRepair(`\b(`+modifier+`)(?:[(.?!,)\[:]| =| ->)`, asOneName),
		// The receiver of a function type, where it is more than a name.
		newRepair(`\b(\w+(?:(?:\.\w+)+|(?:\.\w+)*<[^<>\n]*>)\??)\.\(.*\)\s*->`, asOneName),
		newRepair(`(?m)^[ \t]*(context\(\w+:[^()\n]*\))`, func(parameters []byte) {
			asOneName(parameters)
			parameters[0] = '@'
		}),
		// A trailing comma, which the grammar allows only in some lists.
		newRepair(`(,)(?:\s|//.*)*(?:[)>\]]|->)`, blank),
		// A class body on one line.
		newRepair(`(?m)\b(?:class|object|interface)\b.*\{ .*[^;{\s]( )\}[ )]*\r?$`, overwrite(";")),
		// Lines that continue the one before them.
		newRepair(`\bclass\s+\w+(?:<[^>\n]*>)?((?:\s+(?:@[\w.:]+(?:\([^)/]*\))?|private|protected|internal|public|actual))*\s+)constructor\b`, ktJoinLines),
		newRepair(`(?m)^[^/\n]*[^/\s](\s*\n\s*)(?:catch\s*\(|finally\s*\{|as\??\s)`, ktJoinLines),
	}
}

func ktJoinLines(text []byte) {
	for i, c := range text {
		if c == '\n' || c == '\r' {
			text[i] = ' '
		}
	}
}
