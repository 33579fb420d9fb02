package baseline

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/secrets"
)

// valid makes text survive the trip through JSON unchanged.
func valid(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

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

// Text is stored as a list of its paragraphs if it has several, so that a
// pull request's diff shows the one that changed.
type Text string

const paragraphBreak = "\n\n"

// MarshalJSONTo implements json.MarshalerTo.
func (t Text) MarshalJSONTo(encoder *jsontext.Encoder) error {
	if !strings.Contains(string(t), paragraphBreak) {
		return encoder.WriteToken(jsontext.String(string(t)))
	}
	return json.MarshalEncode(encoder, strings.Split(string(t), paragraphBreak))
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (t *Text) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	return t.read(decoder, paragraphBreak)
}

func (t *Text) read(decoder *jsontext.Decoder, separator string) error {
	if decoder.PeekKind() != '[' {
		return json.UnmarshalDecode(decoder, (*string)(t))
	}
	var list []string
	err := json.UnmarshalDecode(decoder, &list)
	*t = Text(strings.Join(list, separator))
	return err
}

func sentence(lead, detail string) string { return lead + ": " + strings.TrimSuffix(detail, ".") + "." }

// brief cuts text to the length of a phrase.
func brief(text string) string { return escape.Cut(text, 80) }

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
