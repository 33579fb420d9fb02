package baseline

import (
	"errors"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const firstFormat = formatName + "-v1"

// parseFirstFormat reads an ambit-lock-v1. Its entries have the same members as today's,
// but for the guards, which the helpers now cover. Its digests are all outdated.
func parseFirstFormat(data []byte, options ...json.Options) (*Lock, error) {
	var old struct {
		Analysis int    `json:"analysis"`
		Settings string `json:"settings"`
		Entries
		Helpers []Helper `json:"helpers"`
	}
	lines := json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, text *Text) error { return text.read(decoder, "\n") })
	if err := json.Unmarshal(data, &old, append(options, json.WithUnmarshalers(lines))...); err != nil {
		return nil, explain(data, err)
	}
	d := document{Analysis: min(old.Analysis, lastOfFirstFormat), SettingsDigest: old.Settings, Entries: old.Entries}
	if d.holdsNull() {
		return nil, errNull
	}
	l := d.lock()
	l.addHelpers(old.Helpers)
	return l, nil
}

// lastOfFirstFormat is the last analysis version that was stored in the first format.
const lastOfFirstFormat = 2

var errNull = errors.New("one of its lists holds null")

// rewordChecks gives the checks of a stored action today's words, which are compared with the code's.
func rewordChecks(a *Action) {
	for _, flow := range a.Flows {
		for i, check := range flow.Checks {
			if start, found := strings.CutSuffix(check.Text, " one of a set value"); found {
				flow.Checks[i].Text = start + " one of the values in a list"
			} else if start, found := strings.CutSuffix(check.Text, " a set value"); found {
				flow.Checks[i].Text = start + " a value known only at run time"
			}
		}
	}
}
