package excerpt

import (
	"bytes"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ambit/ambit/grammars/ir"
	"github.com/ambit/ambit/internal/secrets"
)

// maxComparedBytes is the size of the largest file whose changed lines are sought.
const maxComparedBytes = 2 << 20

// textOf is empty for what is not a regular text file of a fair size.
func textOf(folder fs.FS, file string) string {
	if info, err := fs.Lstat(folder, file); err != nil || !info.Mode().IsRegular() || info.Size() > maxComparedBytes {
		return ""
	}
	text, err := fs.ReadFile(folder, file)
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return ""
	}
	return strings.ReplaceAll(strings.TrimPrefix(strings.ToValidUTF8(string(text), "\uFFFD"), "\ufeff"), "\r\n", "\n")
}

// maskedLines masks the file whole, since a secret can span lines. Where that
// loses count of them, or any value may be a secret, it shows none.
func maskedLines(file, text string) []string {
	lines, count := strings.Split(secrets.Mask(text), "\n"), strings.Count(text, "\n")+1
	if len(lines) != count || strings.Contains(strings.ToLower(path.Base(file)), ".env") && ir.LanguageOf(file) == nil {
		return slices.Repeat([]string{masked}, count)
	}
	if ir.Detect(file, text) == nil {
		maskSettings(lines)
	}
	return lines
}

var (
	// secretBlock matches the key or the table under which settings hand values to a program or a server.
	secretBlock = regexp.MustCompile(`(?i)(^|[^a-z])(env|environment|env_?vars|headers)["']?\s*[]:=]`)
	secretFlag  = regexp.MustCompile(`--[\w-]+`)
)

// maskSettings masks the values in a file of settings that may be secrets whatever their shape.
func maskSettings(lines []string) {
	// A block ends where the indentation falls back to its own, and a table at the next.
	blockIndent, inTable, previous := -1, false, ""
	for i, text := range lines {
		code := strings.TrimSpace(text)
		indent, opens := strings.Index(text, code), secretBlock.FindStringIndex(text)
		isTable := indent == 0 && strings.HasPrefix(code, "[")
		if inTable = isTable && opens != nil || inTable && !isTable; code != "" && indent <= blockIndent {
			blockIndent = -1
		}
		flags := secretFlag.FindAllString(previous, -1)
		switch name := strings.IndexAny(text, ":=") + 1; {
		case isTable, strings.Trim(code, "{}[],") == "":
		case blockIndent >= 0 || inTable:
			lines[i] = text[:max(name, indent)] + " " + masked
		case opens != nil:
			if blockIndent = indent; strings.Trim(text[opens[1]:], " {[") != "" {
				lines[i] = text[:opens[1]] + " " + masked
			}
		case flags != nil && name == 0 && secrets.IsSecretKey(flags[len(flags)-1][2:]):
			lines[i] = text[:indent] + masked
		}
		previous = code
	}
}

const masked = "[masked]"
