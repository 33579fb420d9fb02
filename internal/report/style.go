// Package report renders a scan or a diff for people and for other programs.
package report

// Format is a way to render a report.
type Format string

// The formats.
const (
	Text      Format = "text"
	JSON      Format = "json"
	SARIF     Format = "sarif"
	Markdown  Format = "markdown"
	GitHub    Format = "github"
	GitLab    Format = "gitlab"
	CycloneDX Format = "cyclonedx"
	// Manifest is the proposed action-control manifest, which --emit asks for.
	Manifest Format = "manifest"
)

// Style says what the place that text goes to can show. The zero value is plain text.
type Style struct {
	Color bool
	// Width is the terminal's width in columns, or 0 if the text goes elsewhere.
	Width int
}

func (s Style) paint(code, text string) string {
	if !s.Color || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// bold marks a heading or a name.
func (s Style) bold(text string) string { return s.paint("1", text) }

// dim marks a detail.
func (s Style) dim(text string) string { return s.paint("2", text) }

// Red marks what stops a merge.
func (s Style) Red(text string) string { return s.paint("31", text) }

// green marks what needs no attention.
func (s Style) green(text string) string { return s.paint("32", text) }

// yellow marks what needs a look.
func (s Style) yellow(text string) string { return s.paint("33", text) }
