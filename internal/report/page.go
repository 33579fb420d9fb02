package report

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/secrets"
)

const (
	// proseWidth is the most columns that a paragraph takes.
	proseWidth = 100
	// maxColumnWidth keeps one long cell from pushing a whole table to the right.
	maxColumnWidth = 60
)

// page writes text for a terminal or a log. Scanned text must pass through safe.
type page struct {
	Style
	w       io.Writer
	started bool
}

// safe masks and escapes scanned text.
func safe(text string) string { return escape.Terminal(secrets.Mask(text)) }

func (p *page) line(parts ...string) {
	p.started = true
	fmt.Fprint(p.w, strings.TrimRight(strings.Join(parts, ""), " ")+"\n")
}

// gap separates two blocks.
func (p *page) gap() {
	if p.started {
		p.line()
	}
}

func (p *page) heading(text string) {
	p.gap()
	p.line(p.Bold(text))
}

// paragraph wraps scanned text, with every line indented.
func (p *page) paragraph(indent, text string) {
	width := proseWidth
	if p.Width > 0 {
		width = min(width, p.Width)
	}
	var line strings.Builder
	used := 0
	for word := range strings.FieldsSeq(secrets.Mask(text)) {
		word = escape.Terminal(word)
		if used > 0 && len(indent)+used+columns(word) > width {
			p.line(indent, line.String())
			line.Reset()
			used = 0
		}
		line.WriteString(word + " ")
		used += columns(word) + 1
	}
	if used > 0 {
		p.line(indent, line.String())
	}
}

// cell is escaped text and the way to paint it, if any.
type cell struct {
	text  string
	paint func(string) string
}

func (p *page) table(indent string, rows [][]cell) {
	if len(rows) == 0 {
		return
	}
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, c := range row {
			if width := columns(c.text); width <= maxColumnWidth {
				widths[i] = max(widths[i], width)
			}
		}
	}
	for _, row := range rows {
		parts := append(make([]string, 0, 2*len(row)+1), indent)
		for i, c := range row {
			padding := strings.Repeat(" ", max(widths[i]-columns(c.text), 0)+2)
			if c.paint != nil {
				c.text = c.paint(c.text)
			}
			parts = append(parts, c.text, padding)
		}
		p.line(parts...)
	}
}

func columns(text string) int { return utf8.RuneCountInString(text) }

func (p *page) severity(severity composition.Severity) string {
	switch severity {
	case composition.Low:
		return string(severity)
	case composition.Medium:
		return p.Yellow(string(severity))
	}
	return p.Red(string(severity))
}

func (p *page) decision(decision composition.Decision) cell {
	c := cell{text: decisions[decision].word}
	switch decision {
	case composition.Gate:
		c.paint = p.Red
	case composition.ReviewFailClosed:
		c.paint = p.Yellow
	}
	return c
}

// callPath writes the calls from a handler down to a library, one a line.
func (p *page) callPath(indent string, path []composition.Step) {
	p.table(indent, each(path, func(step composition.Step) []cell {
		return []cell{{text: "-> " + safe(step.Name)}, {safe(position(step.Location)), p.Dim}}
	}))
}
