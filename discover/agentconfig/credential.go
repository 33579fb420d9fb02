package agentconfig

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ambit/ambit/internal/document"
	"github.com/ambit/ambit/internal/secrets"
)

// Credential describes a value that looks like a secret, without the value.
type Credential struct {
	Key   string `json:"key"`
	Class string `json:"class"`
	// Length counts the characters of the value that holds it.
	Length int `json:"length"`
	Line   int `json:"line"`
}

func (r *reader) findCredentials(node *document.Node, parent string) {
	if node.Key == "env_http_headers" {
		// Its values are the names of variables.
		return
	}
	flag := ""
	for i, item := range node.Items {
		if item.Kind >= document.List {
			r.findCredentials(item, cmp.Or(item.Key, parent))
			continue
		}
		key, value := item.Key, item.Text
		if node.Is(document.List) {
			key, value = argumentKey(flag, value)
			if flag = ""; strings.HasPrefix(item.Text, "-") && key == "" {
				flag = item.Text
			}
		}
		// Elsewhere a random value is more likely an id.
		passedOn := has("env headers http_headers args", parent) || slices.Contains(urlKeys, key)
		if class := classOf(key, value, passedOn); class != "" && !item.Is(document.Bool) {
			key = cmp.Or(key, fmt.Sprintf("%s[%d]", parent, i))
			r.Credentials = append(r.Credentials, Credential{label(key), class, utf8.RuneCountInString(value), item.Line})
		}
	}
}

// argumentKey names an argument: --key=value, KEY=value, "Key: value", or the value after a flag.
func argumentKey(flag, argument string) (key, value string) {
	if secrets.IsSecretKey(flag) && !strings.HasPrefix(argument, "-") {
		return flag, argument
	}
	key = argument[:max(strings.IndexAny(argument, "=:"), 0)]
	if secrets.IsSecretKey(key) && !strings.ContainsAny(key, " (/") && !isGenerated(key) {
		return key, strings.TrimSpace(argument[len(key)+1:])
	}
	return "", argument
}

// classOf names the kind of secret in a value, or is "".
func classOf(key, value string, passedOn bool) string {
	if _, fallback, ok := strings.Cut(value, ":-"); ok && strings.HasPrefix(value, "${") {
		value = strings.TrimSuffix(fallback, "}")
	}
	if class := secrets.Class(value); class != "" {
		return class
	}
	literal := strings.TrimPrefix(value, "Bearer ")
	isPath := strings.HasPrefix(value, "~/") || strings.HasPrefix(value, "/") && !isGenerated(value) ||
		strings.Contains(value, `:\`)
	switch {
	case secrets.IsPlaceholder(literal) || isPath:
	case secrets.IsSecretKey(key) && len(literal) >= 4:
		return "secret"
	case passedOn && isGenerated(value):
		return "random_value"
	}
	return ""
}

// isGenerated reports whether text has a long run that mixes letters of both cases and digits.
func isGenerated(text string) bool {
	endsRun := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for run := range strings.FieldsFuncSeq(text, endsRun) {
		if len(run) >= 20 && strings.ContainsFunc(run, unicode.IsDigit) && strings.ContainsFunc(run, unicode.IsUpper) &&
			strings.ContainsFunc(run, unicode.IsLower) {
			return true
		}
	}
	return false
}

// EnvCredentials describes the secrets in a .env file.
func EnvCredentials(data []byte) []Credential {
	var credentials []Credential
	number := 0
	for line := range strings.Lines(string(document.Decode(data))) {
		number++
		key, value, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "export "), "=")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		// The last line of a private key can look like a name and "=".
		if key == "" || strings.ContainsAny(key, "# +/") || isGenerated(key) {
			continue
		}
		if value != "" && (value[0] == '"' || value[0] == '\'') {
			value, _, _ = strings.Cut(value[1:], value[:1])
		} else {
			value, _, _ = strings.Cut(value, " #")
		}
		if class := classOf(key, value, true); class != "" {
			credentials = append(credentials, Credential{label(key), class, utf8.RuneCountInString(value), number})
		}
	}
	return credentials
}
