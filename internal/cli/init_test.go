package cli

import (
	"regexp"
	"runtime/debug"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// A policy that demands commit pins also holds for the actions that an action uses.
func TestOthersActionsArePinnedToCommits(t *testing.T) {
	pinned := regexp.MustCompile(`@[0-9a-f]{40} # v[\d.]+$|/ambit@REF$`)
	for _, text := range []string{readPage(t, "action.yml"), gitHubWorkflow, gitLabJob} {
		if err := yaml.Unmarshal([]byte(text), new(yaml.Node)); err != nil {
			t.Error(err)
		}
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); strings.Contains(line, "uses:") && !pinned.MatchString(line) {
				t.Errorf("not pinned: %s", line)
			}
		}
	}
}

func TestTheJobRunsARefThatExists(t *testing.T) {
	commit := strings.Repeat("ab", 20)
	built := func(modified string) []debug.BuildSetting {
		return []debug.BuildSetting{{Key: "vcs.revision", Value: commit}, {Key: "vcs.modified", Value: modified}}
	}
	for _, c := range []struct {
		version string
		built   []debug.BuildSetting
		want    string
	}{
		{"v1.2.3", built("false"), commit}, {"v1.2.3-4-gabcdef1", built("false"), commit},
		{"v1.2.3", nil, "v1.2.3"}, {"v1.2.3-rc.1", nil, "v1.2.3-rc.1"},
		{"v1.2.3-dirty", built("true"), "main"}, {"v1.2.3-4-gabcdef1", nil, "main"}, {"vX", nil, "main"},
		{"v0.0.0-dev", nil, "main"}, {"v1.2.4-0.20260101000000-abcdefabcdef", nil, "main"},
	} {
		if got := refOf(c.version, c.built); got != c.want {
			t.Errorf("%s: got %s, want %s", c.version, got, c.want)
		}
	}
}
