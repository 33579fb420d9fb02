package shapes

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/knowledge"
)

// shapeWords are the words by which a file may hold a shape.
type shapeWords struct {
	descriptions, otherKinds, ownProtocols, callables, schemas, replies []corpus.Word
	action, contract, properties, enum, class, function                 corpus.Word
}

var words = sync.OnceValue(func() *shapeWords {
	prepare := func(texts []string) (prepared []corpus.Word) {
		for _, text := range texts {
			if text[0] != '$' {
				prepared = append(prepared, corpus.NewWord(knowledge.Last(text)))
			}
		}
		return prepared
	}
	conventions := knowledge.Conventions()
	return &shapeWords{
		descriptions: prepare(conventions.Record.Description.Alternatives()),
		otherKinds:   prepare(append(slices.Sorted(maps.Keys(conventions.FunctionTypes)), "inputSchema")),
		ownProtocols: prepare(slices.Sorted(maps.Keys(conventions.OwnProtocols))),
		callables:    prepare(slices.Sorted(maps.Keys(conventions.CallableWords))),
		schemas:      prepare(slices.Sorted(maps.Keys(conventions.ModelSchemaKeys))),
		replies:      prepare(slices.Sorted(maps.Keys(conventions.ReplyWords))),
		properties:   corpus.NewWord("properties"),
		enum:         corpus.NewWord("enum"),
		class:        corpus.NewWord("class"),
		function:     corpus.NewWord("Function"),
		action:       corpus.NewWord("ction"),
		contract:     corpus.NewWord("Tool interface"),
	}
})

// mayHoldShape asks whether a file has a word that some shape needs. A strict one needs a description too.
func mayHoldShape(source *corpus.Source, strict bool) bool {
	w := words()
	described := slices.ContainsFunc(w.descriptions, source.MayHave)
	hasSchema := described && source.MayHave(w.properties) && slices.ContainsFunc(w.schemas, source.MayHave)
	isEnum := source.Language.StructUpdate && source.MayHave(w.enum) && source.SaysTool()
	switch {
	case hasSchema || isEnum:
		return true
	case strict && !described:
		return false
	case source.SaysTool() || slices.ContainsFunc(w.otherKinds, source.MayHave):
		return true
	case strict:
		return false
	}
	return described && (source.Spells(w.action) || slices.ContainsFunc(w.schemas, source.MayHave)) ||
		source.MayHave(w.class) && source.Spells(w.function) ||
		strings.Contains(source.Text, "@") && slices.ContainsFunc(w.callables, source.Spells)
}

// namesOwnProtocol reports whether a file speaks of a kind of tool that no SDK defines.
func namesOwnProtocol(source *corpus.Source) bool {
	return source.SaysTool() && (slices.ContainsFunc(words().ownProtocols, source.Spells) ||
		source.Language.Structural && source.Spells(words().contract))
}
