package baseline

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/ambit/ambit/internal/secrets"
)

// valid makes text survive the trip through JSON unchanged.
func valid(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

// readable prepares scanned text for the lock. Digests still count the secrets.
func readable(text string) string {
	return secrets.Mask(strings.ReplaceAll(valid(text), "\r\n", "\n"))
}

// squeeze drops the differences in spacing that formatters make in docstrings.
func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// sortedWords is equal for two lists that differ only in order.
func sortedWords(text string) string {
	return key(sortedSet(strings.Fields(strings.ReplaceAll(text, ",", " ")))...)
}

func sameWords(a, b string) bool { return a == b || squeeze(a) == squeeze(b) }

// lines is text that is written as a list if it has several lines, so that a
// pull request's diff shows the one that changed.
type lines string

// MarshalJSONTo implements json.MarshalerTo.
func (l lines) MarshalJSONTo(encoder *jsontext.Encoder) error {
	if !strings.Contains(string(l), "\n") {
		return encoder.WriteToken(jsontext.String(string(l)))
	}
	return json.MarshalEncode(encoder, strings.Split(string(l), "\n"))
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (l *lines) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '[' {
		return json.UnmarshalDecode(decoder, (*string)(l))
	}
	var list []string
	err := json.UnmarshalDecode(decoder, &list)
	*l = lines(strings.Join(list, "\n"))
	return err
}

// mention lists names for a sentence: the first few, quoted, and a count of the rest.
func mention(names []string) string {
	const most = 3
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, quote(name))
	}
	if len(names) > most {
		quoted = append(quoted, fmt.Sprintf("%d more", len(names)-most))
	}
	return inWords(quoted)
}

// quote leaves escaping to the report, which knows where the text ends up.
func quote(name string) string { return `"` + name + `"` }

// inWords joins phrases as "a, b and c".
func inWords(phrases []string) string {
	last := len(phrases) - 1
	if last < 1 {
		return strings.Join(phrases, "")
	}
	return strings.Join(phrases[:last], ", ") + " and " + phrases[last]
}
