package report

import (
	"io"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/internal/alert"
	"github.com/ambit/ambit/internal/escape"
)

// codeQualityEntry is one element of a GitLab Code Quality report.
type codeQualityEntry struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

var codeQualitySeverities = map[composition.Severity]string{
	composition.Low: "minor", composition.Medium: "major", composition.High: "critical", composition.Critical: "blocker",
}

func writeCodeQuality(w io.Writer, alerts []alert.Alert) error {
	entries := make([]codeQualityEntry, len(alerts))
	for i, a := range alerts {
		entries[i] = codeQualityEntry{
			Description: escape.Terminal(a.Summary(maxAlertBytes) + " " + a.Remedy),
			CheckName:   a.Rule.ID,
			Fingerprint: a.Fingerprint,
			Severity:    codeQualitySeverities[a.Severity],
		}
		entries[i].Location.Path = a.File
		entries[i].Location.Lines.Begin = a.Line
	}
	return escape.WriteJSON(w, entries)
}
