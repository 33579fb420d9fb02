package discover

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ambit/ambit/discover/internal/corpus"
	g "github.com/ambit/ambit/grammars"
)

// answers reports whether a protocol method is compared with, not sent.
func answers(before, after string) bool {
	line := strings.TrimRight(corpus.LineBefore(before), `"' `)
	after = strings.TrimLeft(after, `"' `)
	return strings.HasSuffix(line, "case") || strings.HasSuffix(line, "==") || strings.HasPrefix(after, "=>") || strings.HasPrefix(after, "->") || strings.HasPrefix(after, ".equals")
}

var (
	descriptionWords = words("description", "Description", "DESCRIPTION")
	nameWords        = words("name", "Name", "NAME", "toolName", "tool_name")
)

// functionTypes are what the SDKs of model providers call a tool's record.
var functionTypes = []string{"FunctionDefinition", "FunctionDeclaration"}

var (
	functionTypeWords = words(functionTypes...)
	schemaKeyWords    = words("parameters", "Parameters", "params", "input_schema", "inputSchema", "InputSchema", "args_schema", "getInputSchema")
)

func anywhere(_, _ string) bool { return true }

// mayHoldPlainShape is the byte-level test for a subclass of a tool, or a provider's record, with a description and a schema.
func mayHoldPlainShape(source *corpus.Source) bool {
	if !slices.ContainsFunc(descriptionWords, source.MayHave) || !slices.ContainsFunc(schemaKeyWords, source.MayHave) {
		return false
	}
	for before, rest, found := "", source.Text, true; ; {
		if _, rest, found = strings.Cut(rest, "Tool"); !found {
			return hasAny(source, functionTypeWords, anywhere)
		}
		before = source.Text[:len(source.Text)-len(rest)-len("Tool")]
		if rest != "" && !unicode.IsLetter(rune(rest[0])) && source.InBases(before) {
			return true
		}
	}
}

// mayHoldShape is the byte-level test for a class, a marked function or a record that could be a tool.
func mayHoldShape(source *corpus.Source) bool {
	if mayHoldContract(source) || hasAny(source, functionTypeWords, anywhere) {
		return true
	}
	text := source.Text
	for from := 0; ; {
		at := strings.Index(text[from:], "ool")
		if at < 0 {
			break
		}
		at += from
		from = at + 3
		if at == 0 || text[at-1]|0x20 != 't' {
			continue
		}
		line := strings.TrimSpace(corpus.LineBefore(text[:at]))
		marked := strings.HasPrefix(line, "@") || strings.HasPrefix(line, "#[") || strings.HasPrefix(line, "[") && source.Language == g.CSharp
		if marked && !strings.ContainsAny(line, "( ") || text[at-1] == 'T' && (source.InBases(text[:at]) || isFactoryCall(text[from:])) {
			return true
		}
	}
	isKey := func(_, after string) bool {
		after = strings.TrimLeft(after, `"' `)
		return strings.HasPrefix(after, ":") || strings.HasPrefix(after, "=")
	}
	return hasAny(source, descriptionWords, isKey) && hasAny(source, nameWords, isKey) &&
		(strings.Contains(text, "Tool") || strings.Contains(text, "TOOL") || strings.Contains(text, "tool") || strings.Contains(text, "inputSchema") || strings.Contains(text, "Action"))
}

// isFactoryCall reports whether the text after a name calls it with several arguments, one of them a function or a sentence.
func isFactoryCall(after string) bool {
	if strings.HasPrefix(after, "<") || strings.HasPrefix(after, "[") {
		after = after[strings.IndexAny(after[:min(len(after), 200)], ">]")+1:]
	}
	head := after[:min(len(after), 300)]
	first, _, several := strings.Cut(head, ",")
	return strings.HasPrefix(head, "(") && several && !strings.ContainsAny(strings.TrimSpace(first[1:]), "(){: ")
}
