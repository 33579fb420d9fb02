package report

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"unicode"

	cdx "github.com/CycloneDX/cyclonedx-go"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
)

var origin = Origin{Version: "1.2.3", Root: func() string { return "" }}

// sample returns a scan of n actions with name in every identifier and text in every free text.
func sample(n int, name, text string) Source {
	at := inventory.Location{File: name + ".py", Line: 7}
	evidence := []composition.Evidence{
		{Source: "description", Text: text},
		{Source: "code", Text: text, Path: []composition.Step{{Name: name, Location: at}, {Name: name, Location: at}}},
	}
	a := &composition.Assessment{Inventory: &inventory.Inventory{
		Files:      []inventory.File{{Path: at.File}},
		Scopes:     []inventory.Scope{{Key: name, Kind: inventory.ScopeAgent, Framework: name, Location: at}},
		Unresolved: []inventory.Unresolved{{Location: at, Scope: name, Reason: "remote", Detail: text, Expression: text}},
		Gaps:       []inventory.Gap{{File: name, Reason: "symlink", Detail: text}},
	}}
	for i := range n {
		action := &inventory.Action{
			Name:        name + fmt.Sprint(i),
			Scope:       name,
			Location:    at,
			Attached:    []inventory.Location{at},
			Description: text,
			Parameters: []inventory.Parameter{
				{Name: name, Type: text, Description: text},
			},
			Route: &inventory.Route{Method: "GET", Path: text},
		}
		a.Actions = append(a.Actions, composition.Action{
			Action: action, Can: []composition.Capability{{Name: "code_execution", Evidence: evidence}},
			Hosts:          []composition.Capability{{Name: text, Evidence: evidence}},
			Classification: composition.Classification{Decision: composition.Gate, ReceiptRequired: true, Reason: text},
		})
		if i%10 > 1 {
			continue
		}
		finding := composition.Finding{
			Rule: "own-rule", Severity: composition.High, Title: name, Scope: name, Reason: text,
			Members: []composition.Member{{Role: name, Action: action.Name, Scope: name, Location: at, Evidence: evidence}},
		}
		if i%10 == 0 {
			finding.Tool = action.Name
		}
		a.Findings = append(a.Findings, finding)
	}
	return Source{Origin: origin, Assessment: a}
}

// sampleDiff has a change for each action of a sample.
func sampleDiff(s Source) Diff {
	var changes []baseline.Change
	for _, a := range s.Actions {
		changes = append(changes, baseline.Change{
			Kind:     baseline.CapabilityGained,
			Severity: composition.High,
			Actions:  []string{a.Name},
			Scope:    a.Scope,
			Location: a.Location,
			Before:   "old " + a.Description,
			After:    a.Description,
			Message:  a.Name + " " + a.Description,
			Reason:   a.Description,
			Accept:   a.Name,
			Path:     a.Can[0].Evidence[1].Path,
		})
	}
	changes[0].Finding = &s.Findings[0]
	result := &baseline.Result{RequiresReview: true, Changes: changes, Accepted: changes, BelowThreshold: changes}
	return Diff{
		Origin:  origin,
		Result:  result,
		Head:    s.Assessment,
		Against: "lock",
		Anchor:  "lock",
		Refresh: []string{"ambit", "baseline"},
	}
}

type writer interface {
	Write(io.Writer, Format, Style) error
}

func render(t *testing.T, report writer, format Format) string {
	t.Helper()
	var out strings.Builder
	if err := report.Write(&out, format, Style{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// inEveryFormat calls check with each rendering of each kind of report.
func inEveryFormat(t *testing.T, s Source, check func(t *testing.T, format Format, out string)) {
	for name, kind := range map[string]struct {
		report  writer
		formats []Format
	}{
		"source":  {s, append([]Format{Manifest}, SourceFormats...)},
		"diff":    {sampleDiff(s), DiffFormats},
		"explain": {Explain(s.Actions[0].Name, s.Assessment), ExplainFormats},
	} {
		for _, format := range kind.formats {
			t.Run(name+"/"+string(format), func(t *testing.T) { check(t, format, render(t, kind.report, format)) })
		}
	}
}

const hostile = "::error::a\n::warning::b\r\x1b[2J\u202e\u009b ##[error] <script>x</script> | " +
	"[c](https://example.com) ``` @team \xff"

var (
	annotation = regexp.MustCompile(`^::(error|notice) file=[^:,]+,line=\d+,endLine=\d+,title=[^:,]+::`)
	// inert is what a Markdown reader shows as text, and the few tags that reports use.
	inert = regexp.MustCompile(
		"(?ms)^````(diff|sh)$.*?^````$|^```sh$.*?^```$|\\\\.|```` .*? ````|<!---->|</?(code|br|details|details " +
			"open|summary)>",
	)
)

func TestHostileTextStaysText(t *testing.T) {
	inEveryFormat(t, sample(2, hostile, hostile), func(t *testing.T, format Format, out string) {
		if !strings.Contains(out, "script") {
			t.Fatalf("the text is missing:\n%s", out)
		}
		for line := range strings.SplitSeq(strings.TrimSuffix(out, "\n"), "\n") {
			if strings.ContainsFunc(line, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf) }) ||
				strings.Contains(line, "##[") {
				t.Errorf("not safe to print: %q", line)
			}
			if isCommand := strings.HasPrefix(
				strings.TrimSpace(line),
				"::",
			); isCommand != (format == GitHub) ||
				isCommand && !annotation.MatchString(line) {
				t.Errorf("a wrong workflow command: %q", line)
			}
		}
		switch format {
		case Text, GitHub:
		case Markdown:
			if active := inert.ReplaceAllString(out, ""); strings.ContainsAny(active, "<[@") {
				t.Errorf("active Markdown is left:\n%s", active)
			}
		default:
			if !jsontext.Value(out).IsValid() {
				t.Errorf("not JSON:\n%s", out)
			}
		}
	})
}

func TestSecretsAreMasked(t *testing.T) {
	const password = "q7Zx2Lm9Vt4Rb8Nc"
	inEveryFormat(
		t,
		sample(2, "tool", "see postgres://app:"+password+"@db.example.com"),
		func(t *testing.T, _ Format, out string) {
			if strings.Contains(out, password) || !strings.Contains(out, "masked") {
				t.Errorf("the password is not masked:\n%s", out)
			}
		},
	)
}

func TestLargeReportsFitWhereTheyAreShown(t *testing.T) {
	s := sample(3000, "tool", strings.Repeat("long text ", 30))
	for _, report := range []writer{s, sampleDiff(s)} {
		if out := render(t, report, Markdown); len(out) > 65_536 || !strings.Contains(out, " more. ") {
			t.Errorf("%T: the Markdown has %d bytes, or does not say what is missing", report, len(out))
		}
		out := render(t, report, GitHub)
		if got := strings.Count(out, "::error "); got != 10 || !strings.Contains(out, " more results") {
			t.Errorf("%T: %d error annotations, want 10, the last of which counts the rest", report, got)
		}
	}
}

func TestColourOnlyAddsToPlainText(t *testing.T) {
	s := sample(2, "tool", "text")
	for _, report := range []writer{s, sampleDiff(s), Explain("tool0", s.Assessment)} {
		var painted strings.Builder
		if err := report.Write(&painted, Text, Style{Color: true}); err != nil {
			t.Fatal(err)
		}
		stripped := regexp.MustCompile("\x1b\\[\\d+m").ReplaceAllString(painted.String(), "")
		if diff := cmp.Diff(render(t, report, Text), stripped); diff != "" || stripped == painted.String() {
			t.Errorf("%T has no colour, or other text with it:\n%s", report, diff)
		}
	}
}

func TestJSONKeepsTheMembersOfTheV1Report(t *testing.T) {
	decoder := jsontext.NewDecoder(strings.NewReader(render(t, sample(1, "tool", "text"), JSON)))
	present := map[jsontext.Pointer]bool{}
	for _, err := decoder.ReadToken(); err == nil; _, err = decoder.ReadToken() {
		present[decoder.StackPointer()] = true
	}
	for parent, members := range map[string]string{
		"":         "version parser_version scan_digest limitations claim_boundary",
		"/files/0": "file bytes sha256",
		"/actions/0": "name file line language framework parser_version confidence file_sha256 " +
			"registration_sha256 classification_before classification_after",
		"/actions/0/classification": "decision receipt_required reason confidence",
		"/unresolved_dynamic_registrations/0": "file line language framework parser_version reason file_sha256 " +
			"registration_sha256",
		"/composition_findings/0": "id severity title affected_actions only_tightens reason " +
			"does_not_prove",
		"/skipped/0":                                    "file reason",
		"/proposed_manifest":                            "@version parser_version claim_boundary",
		"/proposed_manifest/actions/0":                  "name",
		"/proposed_manifest/actions/0/source_evidence":  "file line framework parser_version file_sha256 registration_sha256",
		"/proposed_manifest/actions/0/proposed_control": "decision receipt_required assurance_class category",
	} {
		for member := range strings.FieldsSeq(members) {
			if !present[jsontext.Pointer(parent+"/"+member)] {
				t.Errorf("%s/%s is missing", parent, member)
			}
		}
	}
}

func TestATerminalGetsTheLastColumnWrapped(t *testing.T) {
	var out strings.Builder
	p := &page{w: &out, Style: Style{Width: 30}}
	p.table("  ", [][]cell{{{text: "name"}, {text: "one two three four five six seven"}}})
	if want := "  name  one two three four\n        five six seven\n"; out.String() != want {
		t.Errorf("got\n%swant\n%s", out.String(), want)
	}
}

func TestCycloneDXReferencesResolve(t *testing.T) {
	s := sample(3, "tool", "text")
	s.Actions[1].Name = s.Actions[0].Name
	var bom cdx.BOM
	if err := cdx.NewBOMDecoder(bytes.NewBufferString(render(t, s, CycloneDX)), cdx.BOMFileFormatJSON).
		Decode(&bom); err != nil {
		t.Fatal(err)
	}
	var refs []string
	for _, component := range *bom.Components {
		refs = append(refs, component.BOMRef)
	}
	want := []string{"scope:tool", "scope:tool/tool:tool0/1", "scope:tool/tool:tool0/2", "scope:tool/tool:tool2/1"}
	if diff := cmp.Diff(want, refs); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]cdx.Dependency{{Ref: want[0], Dependencies: new(want[1:])}}, *bom.Dependencies); diff != "" {
		t.Error(diff)
	}
	if got := (*bom.Compositions)[0].Aggregate; got != cdx.CompositionAggregateIncomplete {
		t.Errorf("with a gap, the list is called %s", got)
	}
}

func BenchmarkThousandActions(b *testing.B) {
	s := sample(1000, "refund_order", "Refund an order to the card that paid for it.")
	run := func(name string, report writer, formats []Format) {
		for _, format := range formats {
			b.Run(name+"/"+string(format), func(b *testing.B) {
				for b.Loop() {
					if err := report.Write(io.Discard, format, Style{}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
	run("source", s, SourceFormats)
	run("diff", sampleDiff(s), DiffFormats)
}
