package composition

import (
	"fmt"
	"slices"
	"strings"
)

// Severity ranks findings and changes.
type Severity string

// The severities, from least to most severe.
const (
	Low      Severity = "low"
	Medium   Severity = "medium"
	High     Severity = "high"
	Critical Severity = "critical"
)

var severities = []Severity{Low, Medium, High, Critical}

// ParseSeverity reads a severity in any letter case.
func ParseSeverity(text string) (Severity, error) {
	severity := Severity(strings.ToLower(text))
	if !slices.Contains(severities, severity) {
		return "", fmt.Errorf("unknown severity %q; use low, medium, high or critical", text)
	}
	return severity, nil
}

// Rank orders severities: it is 1 for Low and 4 for Critical.
func (s Severity) Rank() int { return slices.Index(severities, s) + 1 }
