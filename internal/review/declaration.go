package review

import (
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/secrets"
)

// declaration is a new tool's name, parameters and description. None of it is left out, since an instruction
// can hide in any line, so short lines are joined.
func declaration(a *inventory.Action, isDescribedAnew bool) []baseline.Line {
	const width = 120
	lines := []baseline.Line{{Sign: '+', Text: signature(a), Weight: baseline.Decisive}}
	if !isDescribedAnew {
		return lines
	}
	for i, text := range significant(a.Description) {
		switch last := &lines[len(lines)-1]; {
		case i == 0:
			last.Text += ": " + text
		case len(lines) > 1 && len(last.Text)+len(text) < width:
			last.Text += " " + text
		default:
			lines = append(lines, baseline.Line{Sign: '+', Text: "  " + text, Weight: baseline.Decisive})
		}
	}
	return lines
}

func signature(a *inventory.Action) string {
	var names []string
	for _, p := range inputsOf(a) {
		names = append(names, p.Name)
	}
	text := a.Name + "(" + strings.Join(names, ", ") + ")"
	if a.Approval != "" && a.Approval != inventory.ApprovalNever {
		text += " [asks for approval]"
	}
	return secrets.Mask(text)
}

func parameters(a *inventory.Action) (lines []baseline.Line) {
	for _, p := range inputsOf(a) {
		if p.Description != "" {
			text := secrets.Mask(p.Name + ": " + p.Description)
			lines = append(lines, baseline.Line{Sign: '+', Text: text, Weight: baseline.Ordinary})
		}
	}
	return lines
}

// inputsOf opens a sole parameter that only wraps the real ones.
func inputsOf(a *inventory.Action) (inputs []inventory.Parameter) {
	if a.Input == nil || len(a.Input.Properties) != 1 || len(a.Input.Properties[0].Properties) == 0 {
		return a.Parameters
	}
	wrapper := a.Input.Properties[0]
	if wrapper.Description != "" {
		inputs = append(inputs, inventory.Parameter{Name: wrapper.Name, Description: wrapper.Description})
	}
	for _, p := range wrapper.Properties {
		inputs = append(inputs, inventory.Parameter{Name: wrapper.Name + "." + p.Name, Description: p.Description})
	}
	return inputs
}
