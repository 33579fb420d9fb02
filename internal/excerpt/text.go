package excerpt

import (
	"bytes"
	"io/fs"
	"path"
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
	return lines
}

const masked = "[masked]"
