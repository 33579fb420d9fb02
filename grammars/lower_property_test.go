package grammars

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/ambit/ambit/grammars/internal/syntax"
	"github.com/ambit/ambit/grammars/ir"
)

// sourceToken is a leaf of the parser's tree, or a whole string or element.
type sourceToken struct {
	kind       string
	start, end int
}

func sourceTokens(tb testing.TB, s sample) (tokens []sourceToken) {
	tb.Helper()
	// The copied syntax has no keywords or signs, so the parser is asked.
	reader := readerOf(s.path, "")
	repaired, err := reader.Parse(s.path, s.text, depthInTests)
	if err != nil {
		tb.Fatal(err)
	}
	defer repaired.Close()
	parser := sitter.NewParser()
	defer parser.Close()
	parser.SetLanguage(reader.Language)
	tree, err := parser.ParseCtx(context.Background(), nil, repaired.Parsed)
	if err != nil {
		tb.Fatal(err)
	}
	defer tree.Close()
	wholes := []string{
		"string", "string_literal", "template_string", "template_literal_type", "regex", "jsx_element",
		"interpolated_string_expression", "interpreted_string_literal", "raw_string_literal", "character_literal",
		"long_literal", "lifetime", "label",
	}
	var visit func(*sitter.Node)
	visit = func(node *sitter.Node) {
		switch {
		case node.IsExtra() || node.StartByte() == node.EndByte():
		case node.ChildCount() == 0 || slices.Contains(wholes, node.Type()):
			tokens = append(tokens, sourceToken{node.Type(), int(node.StartByte()), int(node.EndByte())})
		default:
			for i := range int(node.ChildCount()) {
				visit(node.Child(i))
			}
		}
	}
	visit(tree.RootNode())
	return tokens
}

// withNoise puts blanks and comments after random tokens, wherever the language allows them.
func withNoise(s sample, tokens []sourceToken, random *rand.Rand) string {
	var out strings.Builder
	at, brackets := 0, 0
	for _, token := range tokens {
		out.WriteString(s.text[at:token.end])
		at = token.end
		if slices.Contains([]string{"(", "[", "{"}, token.kind) {
			brackets++
		} else if slices.Contains([]string{")", "]", "}"}, token.kind) {
			brackets--
		}
		noise := []string{" ", "\t", ` /* "a" = (b, */ `}
		switch language := ir.LanguageOf(s.path); {
		case language == ir.Python && strings.HasPrefix(s.text[at:], "\n"):
			noise = []string{" ", ` # "a" = (b,`}
		case language == ir.Python && brackets > 0 && (token.kind == "," || token.kind == "("):
			noise = []string{"\n" + strings.Repeat(" ", 24), ` # "a" = (b,` + "\n" + strings.Repeat(" ", 24)}
		case language == ir.Python:
			noise = []string{" ", " \\\n "}
		case language == ir.Java || token.kind == "," || token.kind == "(" || token.kind == "{":
			noise = append(noise, "\n", " // 'a' = [b;\n")
		}
		if random.IntN(3) == 0 {
			out.WriteString(noise[random.IntN(len(noise))])
		}
	}
	return out.String() + s.text[at:]
}

func TestCommentsAndLayoutNeverChangeTheForm(t *testing.T) {
	for _, s := range loweringSamples(t) {
		want, tokens, compared := parseSound(t, s.path, s.text).Root.String(), sourceTokens(t, s), 0
		for seed := range uint64(40) {
			text := withNoise(s, tokens, rand.New(rand.NewPCG(seed, 0)))
			if seed%2 == 1 {
				text = strings.ReplaceAll(text, "\n", "\r\n")
			}
			file, err := Parse(s.path, text, depthInTests)
			if err != nil {
				t.Fatal(err)
			}
			// A repair does not see through a comment. That is reported, so it hides nothing.
			if len(file.Errors) > 0 {
				continue
			}
			compared++
			if got := file.Root.String(); got != want {
				t.Fatalf("%s, seed %d: got %s, want %s in\n%s",
					s.path, seed, fromDifference(got, want), fromDifference(want, got), text)
			}
		}
		if compared < 5 {
			t.Errorf("%s: only %d variants parsed", s.path, compared)
		}
	}
}

func fromDifference(text, other string) string {
	at := 0
	for at < len(text) && at < len(other) && text[at] == other[at] {
		at++
	}
	return text[max(at-40, 0):min(at+80, len(text))]
}

// isMeaningless lists the tokens that the form leaves out on purpose.
func isMeaningless(s sample, token sourceToken) bool {
	line := s.text[strings.LastIndexByte(s.text[:token.start], '\n')+1:]
	switch token.kind {
	case ",", ";", "pass", "\n", "#endif":
		return true
	case ".", "::":
		// C# and Kotlin parse a separator here that their compilers refuse.
		line = strings.TrimPrefix(line, "global ")
		if strings.HasPrefix(line, "using ") || strings.HasPrefix(s.text[token.end:], "class") {
			return true
		}
	case "type", "static":
		return strings.HasPrefix(line, "import") || strings.HasPrefix(line, "export")
	case "|":
		return strings.HasSuffix(strings.TrimSpace(s.text[:token.start]), "=")
	case "string":
		return ir.LanguageOf(s.path) == ir.Python &&
			strings.HasPrefix(strings.TrimSpace(line), s.text[token.start:token.start+1])
	}
	return strings.HasPrefix(line, "package ") ||
		strings.HasPrefix(line, "namespace ") && ir.LanguageOf(s.path) == ir.CSharp
}

// changesOf returns other spellings for a token; the empty one removes it.
func changesOf(text string) []string {
	changes := []string{""}
	switch last := len(text) - 1; {
	case syntax.IsWordByte(text[last]):
		changes = append(changes, text+"1")
	case last > 0 && strings.IndexByte("\"'`", text[last]) >= 0:
		quote := len(strings.TrimRight(text, text[last:]))
		changes = append(changes, text[:quote]+"x"+text[quote:])
	}
	for _, group := range []string{
		"const let var", "in of", "== === != !== < <= + - && || ??", "& |", "= += -=", "++ --", ". ?. ::", "* **", "? !",
		"public private static final abstract readonly async get set", "extends implements super", "and or is in",
		"break continue return throw raise yield await", "class interface enum", "as satisfies", "typeof keyof",
	} {
		if words := strings.Fields(group); slices.Contains(words, text) {
			changes = append(changes, slices.DeleteFunc(words, func(word string) bool { return word == text })...)
		}
	}
	return changes
}

func TestEveryMeaningfulTokenChangesTheForm(t *testing.T) {
	for _, s := range loweringSamples(t) {
		s.text = withoutWants(s.text)
		checkTokensCount(t, s, sourceTokens(t, s))
	}
}

func checkTokensCount(t *testing.T, s sample, tokens []sourceToken) {
	t.Helper()
	before := parseSound(t, s.path, s.text).Root.String()
	for _, token := range tokens {
		if isMeaningless(s, token) {
			continue
		}
		for _, change := range changesOf(s.text[token.start:token.end]) {
			file, err := Parse(s.path, s.text[:token.start]+change+s.text[token.end:], depthInTests)
			if err != nil {
				t.Fatal(err)
			}
			checkWellFormed(t, file)
			if len(file.Errors) == 0 && file.Root.String() == before {
				line, _ := file.Line(int32(token.start))
				t.Errorf("%s:%d: %q for %q changes nothing", s.path, line, change, s.text[token.start:token.end])
			}
		}
	}
}
