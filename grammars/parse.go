// Package grammars parses source files with tree-sitter and lowers them into the
// neutral form of package ir. No other tree of packages sees a syntax node.
package grammars

import (
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/ambit/ambit/grammars/internal/csharp"
	"github.com/ambit/ambit/grammars/internal/golang"
	"github.com/ambit/ambit/grammars/internal/java"
	"github.com/ambit/ambit/grammars/internal/kotlin"
	"github.com/ambit/ambit/grammars/internal/lower"
	"github.com/ambit/ambit/grammars/internal/python"
	"github.com/ambit/ambit/grammars/internal/rust"
	"github.com/ambit/ambit/grammars/internal/syntax"
	"github.com/ambit/ambit/grammars/internal/typescript"
	"github.com/ambit/ambit/grammars/ir"
)

// readers holds the grammar and the rules of each language, prepared on first use.
var readers = map[*ir.Language]func() *lower.Language{
	ir.TypeScript: prepared(typescript.Language),
	ir.JavaScript: prepared(typescript.JavaScript),
	ir.Python:     prepared(python.Language),
	ir.Java:       prepared(java.Language),
	ir.Kotlin:     prepared(kotlin.Language),
	ir.Go:         prepared(golang.Language),
	ir.CSharp:     prepared(csharp.Language),
	ir.Rust:       prepared(rust.Language),
}

var tsxReader = prepared(typescript.TSX)

func prepared(describe func() *lower.Language) func() *lower.Language {
	return sync.OnceValue(func() *lower.Language { return lower.Prepared(describe()) })
}

// readerOf returns nil for a file in no language that is read.
func readerOf(file, text string) *lower.Language {
	if strings.EqualFold(path.Ext(file), ".tsx") {
		return tsxReader()
	}
	if reader := readers[ir.Detect(file, text)]; reader != nil {
		return reader()
	}
	return nil
}

// ErrTooDeep reports syntax that is nested deeper than the limit given to Parse.
var ErrTooDeep = syntax.ErrTooDeep

// OverrunError reports that the parser ran out of time on a file. See also Watch.
type OverrunError = syntax.OverrunError

// Parse lowers and binds one source file, whose language ir.Detect tells.
// The text is UTF-8 without a byte order mark. A syntax error does not fail the
// call: it is listed in File.Errors. Parse is safe for concurrent use.
func Parse(path, text string, maxDepth int) (*ir.File, error) {
	reader := readerOf(path, text)
	if reader == nil {
		return nil, fmt.Errorf("%s: not a language that is read", path)
	}
	file, err := reader.Read(path, text, maxDepth)
	// A component's script may be JSX.
	if err == nil && len(file.Errors) > 0 && ir.HostedIn(path) == ir.TypeScript {
		if other, err := tsxReader().Read(path, text, maxDepth); err == nil && len(other.Errors) == 0 {
			return other, nil
		}
	}
	return file, err
}

// Outline returns a file's imports and top-level names, which costs less than lowering it.
// With an error, the outline is Partial.
func Outline(path, text string, maxDepth int) (ir.Outline, error) {
	reader := readerOf(path, text)
	if reader == nil {
		return ir.Outline{Partial: true}, fmt.Errorf("%s: not a language that is read", path)
	}
	return reader.ReadOutline(path, text, maxDepth)
}

// Watch guards every call of Parse until stop is called. If one runs away with
// processor time or memory, overrun is called once, from another goroutine, with
// the path of its file. The parse cannot be stopped, so overrun must end the process.
func Watch(overrun func(path string)) (stop func()) { return syntax.Watch(overrun) }
