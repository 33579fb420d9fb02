package report

import (
	"fmt"
	"io"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/internal/alert"
	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/sarif"
)

// Origin says what produced a report, and where.
type Origin struct {
	// Version is Ambit's version.
	Version string
	// Root returns the scanned folder's path from the repository's root. Only
	// the formats that a code host reads call it.
	Root func() string
}

// Source is the report of one scan.
type Source struct {
	Origin
	*composition.Assessment
	// Only is the one file whose tools were asked for, or "" for a folder.
	Only string
	// SettingsDigest identifies the settings in force.
	SettingsDigest string
	// Settings spells them out.
	Settings []string
	// Forbidden is what the policy refuses.
	Forbidden []baseline.Change
}

// SourceFormats are the formats of a Source. The first is the default.
var SourceFormats = []Format{Text, JSON, SARIF, Markdown, GitHub, GitLab, CycloneDX}

// Write renders the report. Text formats leave write errors to w, which should
// be a buffer that keeps them.
func (s Source) Write(w io.Writer, format Format, style Style) error {
	switch format {
	case Text:
		s.writeText(&page{w: w, Style: style})
	case Markdown:
		s.writeMarkdown(&markdown{w: w})
	case JSON:
		return escape.WriteJSON(shallow{w}, s.record())
	case SARIF:
		options := sarif.Options{Version: s.Version, Root: s.Root(), Forbidden: s.Forbidden}
		return sarif.WriteAssessment(w, s.Assessment, options)
	case GitHub:
		writeAnnotations(w, s.alerts(), levelBySeverity)
	case GitLab:
		return writeCodeQuality(w, s.alerts())
	case CycloneDX:
		return s.writeCycloneDX(w)
	case Manifest:
		return s.writeManifest(w)
	default:
		return fmt.Errorf("a scan has no %s format", format)
	}
	return nil
}

func (s Source) alerts() []alert.Alert {
	place := alert.Place{Root: s.Root()}
	return append(alert.FromChanges(s.Forbidden, s.Rules, nil, place), alert.FromAssessment(s.Assessment, place)...)
}

// Diff is the report of one comparison.
type Diff struct {
	Origin
	Result *baseline.Result
	// Head is the scan of the code as it is now.
	Head *composition.Assessment
	// Against names what it was compared with, such as "ambit.lock.json".
	Against string
	// Anchor is the file, relative to the scanned folder, that takes the
	// annotations that concern no file.
	Anchor string
	// Refresh is the command line that rewrites the lock, such as {"ambit",
	// "baseline", "services/api"}. It is nil where there is no lock to accept into.
	Refresh []string
	// Standing adds to the SARIF the findings that no change brings.
	Standing bool
	// Unexplained are the critical findings that the lock accepts with no reason. They stay in every report.
	Unexplained []composition.Finding
	// Unwatched are the edited files that no change speaks for.
	Unwatched []*baseline.Hunk
	// AllLines shows every changed line that is not harmless.
	AllLines bool
	// FirstLock is set where the base has no lock and the head has one.
	FirstLock *FirstLock
}

// FirstLock is a lock that a pull request adds.
type FirstLock struct {
	Base  string
	Tools int
	// Changes are what it accepts that the base's code does not have. A review shows them in the place of all.
	Changes []baseline.Change
}

// DiffFormats are the formats of a Diff. The first is the default.
var DiffFormats = []Format{Text, JSON, SARIF, Markdown, GitHub, GitLab}

// Write renders the report, as Source.Write does.
func (d Diff) Write(w io.Writer, format Format, style Style) error {
	switch format {
	case Text:
		d.writeText(&page{w: w, Style: style})
	case Markdown:
		d.writeMarkdown(&markdown{w: w})
	case JSON:
		return escape.WriteJSON(w, d.record())
	case SARIF:
		options := sarif.Options{Version: d.Version, Root: d.Root(), Anchor: d.Anchor, Refresh: d.Refresh}
		if options.Standing = d.Unexplained; d.Standing {
			options.Standing = d.Head.Findings
		}
		return sarif.WriteChanges(w, d.Result.Changes, d.Head.Rules, options)
	case GitHub:
		// Every change that is listed fails the check, whatever its severity.
		writeAnnotations(w, d.alerts(), func(composition.Severity) string { return "error" })
	case GitLab:
		return writeCodeQuality(w, d.alerts())
	default:
		return fmt.Errorf("a diff has no %s format", format)
	}
	return nil
}

func (d Diff) alerts() []alert.Alert {
	return alert.FromChanges(d.Result.Changes, d.Head.Rules, d.Refresh, alert.Place{Root: d.Root(), Anchor: d.Anchor})
}
