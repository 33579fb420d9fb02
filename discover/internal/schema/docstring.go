package schema

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/docstring"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

// docPart says what an SDK sends of a docstring; data/docstrings.yaml lists the choices.
type docPart string

// styleOf returns how a tool's SDK reads a docstring.
func (s *reader) styleOf(t *tools.Tool) docStyle {
	if !t.Origin.File.Language.Introspective {
		return docStyle{}
	}
	framework, module := t.Usage.Form.FrameworkName(), ""
	if !t.Usage.Form.Description.Mentions("$doc") {
		framework = "custom"
	} else if receiver := t.Usage.Receiver; receiver != nil {
		module, _ = receiver.Path()
	}
	for _, style := range docs().Styles {
		switch {
		case style.Frameworks != nil && !style.Frameworks[framework]:
		case style.Modules != nil && !style.Modules.Covers(module):
		case style.Since != "" && s.compareVersion(t.Origin, style.Since) < 0:
		case style.When != "" && !s.isTrue(s.usages.PartOf(t.Usage.Args.Named(style.When))):
		default:
			return style
		}
	}
	return docStyle{}
}

func (s *reader) isTrue(p usage.Part) bool {
	if p.Value == nil {
		return false
	}
	truth, _ := s.usages.Flag(p.Value)
	return truth
}

// of returns what is sent of a docstring.
func (style docStyle) of(doc *ir.Node) string {
	text, parsed := doc.Text, docstring.Parse(doc.Text)
	switch part := style.Description; {
	case part == "written":
		text = asWritten(doc)
	case part == "summary", part == "parsed" && len(parsed.Parameters) > 0:
		text = parsed.Summary
	case part == "rest":
		text = parsed.Rest
	case part == "line":
		text, _, _ = strings.Cut(text, "\n")
	case part == "flat":
		text = strings.Join(strings.Fields(parsed.Summary), " ")
	}
	if first, others, ok := strings.Cut(text, "\n"); ok && style.Gap != "" {
		text = first + style.Gap + strings.TrimSpace(others)
	}
	if parsed.Result != "" && style.Result != "" {
		return strings.NewReplacer("{text}", text, "{result}", parsed.Result).Replace(style.Result)
	}
	return text
}

var escapes = strings.NewReplacer("\\\n", "", `\\`, `\`, `\n`, "\n", `\t`, "\t", `\"`, `"`, `\'`, `'`)

// asWritten gives a docstring back the white space that the neutral form takes from it.
func asWritten(doc *ir.Node) string {
	source := strings.ReplaceAll(doc.Source(), "\r\n", "\n")
	quoted := strings.TrimLeft(source, "rRuU")
	quotes := 1
	if strings.HasPrefix(quoted, `"""`) || strings.HasPrefix(quoted, "'''") {
		quotes = 3
	}
	if len(quoted) < 2*quotes {
		return doc.Text
	}
	text := quoted[quotes : len(quoted)-quotes]
	if !strings.EqualFold(source[:1], "r") {
		text = escapes.Replace(text)
	}
	if !slices.Equal(strings.Fields(text), strings.Fields(doc.Text)) {
		return doc.Text
	}
	return text
}
