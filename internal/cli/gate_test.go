package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/internal/escape"
)

// TestGate runs testdata/transcripts/gate, where "edit", "commit", "gives" and
// "accepts-each" are commands too.
func TestGate(t *testing.T) {
	params := transcriptParams(t, filepath.Join(repositoryRoot, "testdata", "transcripts", "gate"))
	params.ContinueOnError = true
	params.Cmds["edit"] = func(ts *testscript.TestScript, _ bool, args []string) { edit(ts, args) }
	params.Cmds["commit"] = commit
	params.Cmds["gives"] = gives
	params.Cmds["accepts-each"] = acceptsEach
	testscript.Run(t, params)
}

// edit replaces text in files, "edit FILE OLD NEW [FILE OLD NEW...]", and returns
// how to undo that. An empty OLD appends, and \n is a line break.
func edit(ts *testscript.TestScript, args []string) (undo func()) {
	if len(args)%3 != 0 {
		ts.Fatalf("an edit is FILE OLD NEW")
	}
	saved := map[string][]byte{}
	for e := range slices.Chunk(args, 3) {
		file, old, with := ts.MkAbs(e[0]), strings.ReplaceAll(e[1], `\n`, "\n"), strings.ReplaceAll(e[2], `\n`, "\n")
		data, _ := os.ReadFile(file)
		if _, seen := saved[file]; !seen {
			saved[file] = data
		}
		text := string(data) + with
		if old != "" {
			if !strings.Contains(string(data), old) {
				ts.Fatalf("%s does not contain %q", e[0], old)
			}
			text = strings.Replace(string(data), old, with, 1)
		}
		ts.Check(os.MkdirAll(filepath.Dir(file), 0o777))
		ts.Check(os.WriteFile(file, []byte(text), 0o666))
	}
	return func() {
		for file, data := range saved {
			if data == nil {
				ts.Check(os.Remove(file))
			} else {
				ts.Check(os.WriteFile(file, data, 0o666))
			}
		}
	}
}

// commit commits the whole work tree.
func commit(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(ts.Exec("git", "add", "--all"))
	ts.Check(ts.Exec("git", "commit", "--quiet", "--allow-empty", "--message=step"))
}

// acceptsEach runs the commands that "ambit diff" prints, "accepts-each COUNT". Each must
// take away the entry that it stands under and leave the others, alone and then in turn.
// So must the name that --json gives each change.
func acceptsEach(ts *testscript.TestScript, _ bool, args []string) {
	changes := func() (messages, commands []string) {
		_ = ts.Exec("ambit", "diff", "--json")
		var result baseline.Result
		ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &result))
		for _, change := range result.Changes {
			messages = append(messages, change.Message)
			commands = append(commands, escape.ShellLine("ambit", "baseline", "--accept", change.Accept, "--reason", "WHY"))
		}
		return messages, commands
	}
	entries := func() (headlines, commands []string) {
		_ = ts.Exec("ambit", "diff")
		for _, found := range printedEntry.FindAllStringSubmatch(ts.ReadFile("stdout"), -1) {
			headlines, commands = append(headlines, found[1]), append(commands, found[2])
		}
		return headlines, commands
	}
	lock := ts.ReadFile(baseline.FileName)
	if all, _ := changes(); strconv.Itoa(len(all)) != args[0] {
		ts.Fatalf("the changes are %q", all)
	}
	for _, list := range []func() ([]string, []string){changes, entries} {
		restore := func() { ts.Check(os.WriteFile(ts.MkAbs(baseline.FileName), []byte(lock), 0o666)) }
		restore()
		all, commands := list()
		run := func(command string, want []string) {
			ts.Check(ts.Exec("sh", "-c", command))
			if left, _ := list(); !slices.Equal(left, want) {
				ts.Fatalf("%s leaves %q, want %q", command, left, want)
			}
		}
		for i, command := range commands {
			run(command, slices.Concat(all[:i], all[i+1:]))
			restore()
		}
		for i, command := range commands {
			run(command, all[i+1:])
		}
		ts.Check(ts.Exec("ambit", "diff"))
	}
}

var printedEntry = regexp.MustCompile(`(?m)^\S.*(?:low|medium|high|critical): (.*)\n(?:  .*\n)*?  accept: (.*)$`)

// gives tries an edit against the lock and takes it back: "gives 'KIND ACTION...'
// FILE OLD NEW...". The change of that kind must name just those actions, and no
// change may name others unless it is a finding. "gives nothing" expects no change,
// and a list with semicolons exactly those changes.
func gives(ts *testscript.TestScript, _ bool, args []string) {
	defer edit(ts, args[1:])()
	failed := ts.Exec("ambit", "diff", "--json") != nil
	var result baseline.Result
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &result))
	want := strings.Fields(args[0])
	var named, all []string
	found, strays := false, false
	for _, change := range result.Changes {
		all = append(all, strings.Join(append([]string{string(change.Kind)}, change.Actions...), " "))
		if string(change.Kind) == want[0] {
			found, named = true, append(named, change.Actions...)
		} else if change.Kind != baseline.NewFinding {
			strays = strays || slices.ContainsFunc(change.Actions, func(name string) bool {
				return !slices.Contains(want, name)
			})
		}
	}
	if strings.Contains(args[0], ";") && args[0] == strings.Join(all, "; ") {
		return
	}
	slices.Sort(named)
	if wantsChange := want[0] != "nothing"; failed != wantsChange || found != wantsChange || strays ||
		!slices.Equal(slices.Compact(named), want[1:]) {
		ts.Fatalf("got %q", all)
	}
}
