package excerpt

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ambit/ambit/grammars/ir"
	"github.com/ambit/ambit/internal/secrets"
)

var (
	// settingsKey matches a line up to its value.
	settingsKey = regexp.MustCompile(`^\s*(?:- )?(?:"([\w$.-]+)"\s*:\s*|([\w$.-]+)(?::\s+|:$|\s+=\s*))?`)
	label       = regexp.MustCompile(`^("[^"]*"|[\w. -]+),?$`)
	section     = regexp.MustCompile(`^\[[\w."-]+]$`)
	// variable matches a line up to the value of an environment variable.
	variable = regexp.MustCompile(`^.*?\b(?:[A-Z][A-Z\d_]+"?\s*[:=]|(?:ENV|ARG)\s+\w+[\s=])`)
	// word matches a reference, a mask, a key, or else what stands between spaces, quotes and brackets.
	word = regexp.MustCompile(`\$\{\{ *[\w.]+ *}}|\$\{(?:env:|input:)?[\w.-]+}|\[masked]|` +
		`"[\w$.-]+"\s*:|\b[A-Z][A-Z_]+=\b|[^][\s"',{}=]+`)
	// reference stands for a value that is kept elsewhere.
	reference = regexp.MustCompile(`^(\$\{.+}|\$[A-Z_]+|\[masked]|true|false|null)$`)
	// public matches a key, a flag, a package with a scope or a version, an address of digits, or punctuation.
	public = regexp.MustCompile(`^("[\w$.-]+"\s*:|[A-Z_]+=|--[a-z][a-z-]*|-[a-zA-Z]|` +
		`@[a-z][a-z-]*/[a-z][a-z-]*(@[\w.]+)?|[a-z][a-z/-]*@(latest|v\d+|v?\d+(\.\d+)+)|\d+(\.\d+){2,3}(:\d+)?|[-|>\\:.])$`)
	number = regexp.MustCompile(`^\d{1,6},?$`)
	origin = regexp.MustCompile(`^\w+://[\w.-]+(:\d+)?/?$`)
)

// hideValues leaves of a file of settings only what can be no secret.
func (s *source) hideValues() {
	if strings.HasPrefix(s.lines[0].key, "#!") || ir.LanguageOf(s.file) != nil || words().Scripts.match(s.file) {
		return
	}
	isRecipe, previous := words().Recipes.match(s.file) || words().Workflows.match(s.file), ""
	for _, l := range s.lines {
		parts := settingsKey.FindStringSubmatch(l.text)
		head, key := parts[0], parts[1]+parts[2]
		value, isSecret := l.text[len(head):], secrets.IsSecretKey(key)
		if key != "" {
			previous = key
		}
		switch start := variable.FindString(l.text); {
		case section.MatchString(l.text), key != "" && !isSecret && number.MatchString(value):
		case slices.Contains(words().Labels, strings.ToLower(key)) && label.MatchString(value):
		case !isRecipe || isSecret:
			l.text = head + hideWords(value, &previous, isPublic)
		case start != "":
			name := strings.Fields(strings.Trim(start, `:=" `))
			previous = name[len(name)-1]
			l.text = hideWords(start, new(string), isAny) + hideWords(l.text[len(start):], &previous, func(text string) bool {
				return isPublic(text) || number.MatchString(text) || origin.MatchString(text)
			})
		default:
			l.text = head + hideWords(value, new(string), isAny)
		}
	}
}

func isAny(string) bool { return true }

func isPublic(text string) bool {
	return public.MatchString(text) || slices.Contains(words().Plain, text)
}

// hideWords masks each word that is not plain, or follows the name of a secret. It keeps previous up to date.
func hideWords(text string, previous *string, isPlain func(string) bool) string {
	return word.ReplaceAllStringFunc(text, func(found string) string {
		isSecret := secrets.IsSecretKey(strings.Trim(*previous, `":= `)) && !reference.MatchString(*previous)
		if found != "-" {
			*previous = found
		}
		if reference.MatchString(found) || !isSecret && isPlain(found) {
			return found
		}
		return masked
	})
}
