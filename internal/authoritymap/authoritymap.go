// Package authoritymap writes an assessment as one HTML file that needs nothing else.
package authoritymap

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/secrets"
)

// Map is what a page shows.
type Map struct {
	// Title names what was scanned, and Version is Ambit's.
	Title, Version string
	*composition.Assessment
	// Baseline names the baseline, or is "" if there is none.
	Baseline string
	Changes  []baseline.Change
	// Forbidden is what the policy refuses.
	Forbidden []baseline.Change
	// Refresh is the command line that rewrites the baseline.
	Refresh []string
}

//go:embed page
var page embed.FS

// Write writes the page. Its policy lets the browser run the page's own script
// and style, and load nothing.
func (m Map) Write(w io.Writer) error {
	data, err := json.Marshal(m.model(),
		jsontext.EscapeForHTML(true), jsontext.AllowInvalidUTF8(true), json.Deterministic(true),
		json.WithMarshalers(json.JoinMarshalers(json.MarshalToFunc(writeLine), json.MarshalToFunc(writeProse))))
	if err != nil {
		return err
	}
	style := asset("page.css")
	script := asset("model.js", "address.js", "parts.js", "terms.js", "details.js", "picture.js", "actions.js", "main.js")
	policy := "default-src 'none'; script-src " + hash(script) + "; style-src " + hash(style) +
		"; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
	filled := strings.NewReplacer("{{policy}}", policy, "/*style*/", style, "/*script*/", script, "{{data}}", string(data))
	_, err = filled.WriteString(w, asset("page.html"))
	return err
}

// writeLine encodes every plain string, so that none can show a secret or hide a character.
func writeLine(encoder *jsontext.Encoder, text string) error {
	return encoder.WriteToken(jsontext.String(escape.Terminal(secrets.Mask(text))))
}

// prose is text whose line ends are kept.
type prose string

func writeProse(encoder *jsontext.Encoder, text prose) error {
	plain := strings.ReplaceAll(strings.ReplaceAll(string(text), "\r\n", "\n"), "\t", "  ")
	return encoder.WriteToken(jsontext.String(escape.Lines(secrets.Mask(plain))))
}

// command is a shell line, which is already safe to show and must stay as it is.
type command string

func asset(names ...string) string {
	var text strings.Builder
	for _, name := range names {
		content, err := page.ReadFile("page/" + name)
		if err != nil {
			panic(err)
		}
		text.Write(content)
	}
	// A browser hashes a script after it has changed the line ends of a Windows checkout.
	return strings.ReplaceAll(text.String(), "\r\n", "\n")
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
