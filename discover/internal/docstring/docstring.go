// Package docstring splits a Python docstring into its sections.
package docstring

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/knowledge"
)

// Docstring is one in Google's, NumPy's or Sphinx's style.
type Docstring struct {
	// Summary is the text before the first section, and Rest all but the section on parameters.
	Summary, Rest string
	// Result is what it says of the returned value.
	Result     string
	Parameters map[string]string
}

var (
	// "name: text", "name (type): text", or NumPy's "name : type".
	parameterLine = regexp.MustCompile(`^\*{0,2}(\w+)(?: ?\(.*?\))? ?(?::\s*(.*))?$`)
	resultType    = regexp.MustCompile(`^(?:[^:\s]+|[^:]*\]):\s*`)
	sphinxField   = regexp.MustCompile(`^:(\w+)(?: (?:[^:]* )?(\w+))?:\s*(.*)$`)
)

// Parse reads a docstring that has lost its indentation.
func Parse(text string) Docstring {
	d := Docstring{Summary: text, Parameters: map[string]string{}}
	lines := strings.Split(text, "\n")
	var rest []string
	for i, first := 0, true; i < len(lines); {
		length, isParameters := d.section(lines[i:])
		if length > 0 && first {
			d.Summary, first = strings.TrimSpace(strings.Join(lines[:i], "\n")), false
		}
		if length = max(length, 1); !isParameters {
			rest = append(rest, lines[i:i+length]...)
		}
		i += length
	}
	d.Rest = strings.TrimSpace(strings.Join(rest, "\n"))
	return d
}

// section reads the section that the lines start with, and returns its length: 0 if there is none.
func (d *Docstring) section(lines []string) (length int, isParameters bool) {
	words := knowledge.Docstrings()
	if field := sphinxField.FindStringSubmatch(lines[0]); field != nil {
		length = 1 + indented(lines[1:], 0)
		if isParameters = words.Fields[field[1]]; isParameters {
			d.Parameters[field[2]] = paragraph(field[3], lines[1:length])
		} else if words.Results[field[1]] {
			d.Result = paragraph(field[3], lines[1:length])
		}
		return length, isParameters
	}
	heading, isGoogle := strings.CutSuffix(strings.ToLower(strings.TrimRight(lines[0], " ")), ":")
	if isParameters = words.Parameters[heading]; !isParameters && !words.Sections[heading] || len(lines) < 2 {
		return 0, false
	}
	body := lines[1 : 1+indented(lines[1:], 0)]
	if length = 1 + len(body); isGoogle && strings.TrimSpace(strings.Join(body, "")) == "" {
		return 0, false
	} else if !isGoogle {
		if !isUnderline(lines[1]) {
			return 0, false
		}
		if body = lines[2:]; slices.ContainsFunc(body, isUnderline) {
			body = body[:max(slices.IndexFunc(body, isUnderline)-1, 0)]
		}
		length = 2 + len(body)
	}
	if isGoogle && words.Results[heading] {
		d.Result = resultType.ReplaceAllString(paragraph("", body), "")
	}
	for isParameters && len(body) > 0 {
		end := 1 + indented(body[1:], indentation(body[0]))
		if entry := parameterLine.FindStringSubmatch(strings.TrimSpace(body[0])); entry == nil {
			end = 1
		} else if isGoogle {
			d.Parameters[entry[1]] = paragraph(entry[2], body[1:end])
		} else {
			d.Parameters[entry[1]] = paragraph("", body[1:end])
		}
		body = body[end:]
	}
	return length, isParameters
}

func isUnderline(line string) bool { return strings.HasPrefix(line, "---") }

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// indented counts the first lines that are blank or indented by more than a margin.
func indented(lines []string, margin int) int {
	isOutside := func(line string) bool { return strings.TrimSpace(line) != "" && indentation(line) <= margin }
	if end := slices.IndexFunc(lines, isOutside); end >= 0 {
		return end
	}
	return len(lines)
}

func paragraph(first string, more []string) string {
	lines := []string{first}
	for _, line := range more {
		lines = append(lines, strings.TrimSpace(line))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
