package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/pflag"

	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/gate/policy"
	"github.com/ambit/ambit/internal/gate/protect"
	"github.com/ambit/ambit/internal/gate/receipt"
	"github.com/ambit/ambit/internal/gate/state"
	"github.com/ambit/ambit/internal/gate/upstream"
	"github.com/ambit/ambit/internal/safefile"
	"github.com/ambit/ambit/internal/secrets"
)

const (
	clientSuffix = ".client.json"
	doesNotProve = "The four cases ran against a stand-in, with throwaway keys and state. " +
		"They do not prove that a person approves, or that every path to the server goes through the gate."
)

type protection struct {
	*places
	server                          *server
	draft                           policy.Policy
	lock, scope                     *string
	actions, approvers              []string
	apply, verify, reviewed, noLock bool
}

func protectCommand(c *console, flags *pflag.FlagSet) func([]string) error {
	p := &protection{draft: policy.Policy{Format: policy.Format, Lifetime: policy.DefaultLifetime}}
	flags.StringArrayVar(&p.approvers, "approver", nil, "let `NAME=KEY` approve calls (repeatable)")
	flags.StringVar((*string)(&p.draft.Assurance), "assurance", string(policy.Passkey),
		"the weakest `KIND` of key that can approve: passkey or software")
	flags.StringArrayVar(&p.actions, "action", nil,
		"let only the tool `NAME` be approved, and refuse the others that are not reads (repeatable)")
	p.lock = flags.String("lock", "",
		"take decisions from the lock in `FILE` (default: "+protect.LockName+", if it exists)")
	flags.BoolVar(&p.noLock, "no-lock", false, "take decisions from the list, though there is a lock")
	p.scope = addScope(flags)
	flags.BoolVar(&p.apply, "apply", false, "write the policy and the client's configuration")
	flags.BoolVar(&p.verify, "verify", false, "check that each gated tool needs its approval, without calling it")
	flags.BoolVar(&p.reviewed, "reviewed", false, "record your review of the policy, so that a changed one is refused")
	flags.StringVar(&p.draft.Server, "name", "", "call the server `NAME` in the state (default: its own name)")
	flags.StringVar(&p.draft.Page, "page", policy.DefaultPage, "the `ORIGIN` of the approval page")
	p.server, p.places = addServer(c, flags), addPlaces(c, flags)
	return func(command []string) error {
		switch {
		case p.reviewed && p.apply:
			return errors.New("a policy is reviewed after it is written: run --apply, read the policy, then run --reviewed")
		case p.reviewed:
			return p.handOff(command)
		}
		return p.propose(command)
	}
}

func (p *protection) propose(command []string) error {
	if err := p.addApprovers(); err != nil {
		return err
	}
	lock, err := p.readLock()
	if err != nil {
		return err
	}
	clientPath := policy.Beside(p.policy, clientSuffix)
	if p.apply {
		if err := unused(p.policy, clientPath, policy.Beside(p.policy, policy.HandoffSuffix)); err != nil {
			return err
		}
	}
	offer, err := p.server.survey(command)
	if err != nil {
		return err
	}
	leftOut, err := protect.Propose(&p.draft, offer, lock, p.actions)
	if err != nil {
		return err
	}
	p.describe(&p.draft, offer)
	for _, tool := range leftOut {
		p.say("Left out %q: %s. The gate will hide it.", tool.Tool, tool.Why)
	}
	if p.verify {
		if _, err := p.rehearse(&p.draft, offer); err != nil {
			return err
		}
	}
	if !p.apply {
		p.say("\nThis was a dry run. Add --apply to write %s.", p.policy)
		return nil
	}
	client, start, err := p.clientConfiguration(command)
	if err != nil {
		return err
	}
	if err := writeJSON(p.policy, p.draft); err != nil {
		return err
	}
	if err := writeJSON(clientPath, client); err != nil {
		return err
	}
	p.say("\nWrote %s. Review it, record that with \"ambit-gate protect --reviewed\",\n"+
		"and give it to an account that the agent cannot write as.", p.policy)
	p.say("Wrote %s. Nothing is enforced until it replaces this server in the client's configuration:", clientPath)
	line, _ := json.Marshal(client, jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true))
	p.say("  %s", secrets.Mask(string(line)))
	if start != nil {
		p.say("Start the gate with: %s", secrets.Mask(escape.ShellLine(start...)))
	}
	return nil
}

func (p *protection) addApprovers() error {
	if len(p.approvers) == 0 {
		return errors.New("name who may approve, with --approver NAME=KEY\n" +
			`"ambit-gate serve" enrols a passkey, and "ambit-gate keygen" makes a software key`)
	}
	p.draft.Approvers = map[string][]receipt.PublicKey{}
	for _, approver := range p.approvers {
		name, text, _ := strings.Cut(approver, "=")
		var key receipt.PublicKey
		if err := key.UnmarshalText([]byte(text)); err != nil {
			return fmt.Errorf("--approver takes NAME=KEY; the key of %.40q: %w", name, err)
		}
		p.draft.Approvers[name] = append(p.draft.Approvers[name], key)
	}
	return nil
}

func (p *protection) readLock() (*protect.Lock, error) {
	if *p.lock != "" {
		return protect.ReadLock(*p.lock, *p.scope)
	} else if p.noLock {
		return nil, nil
	}
	lock, err := protect.ReadLock(protect.LockName, *p.scope)
	if errors.Is(err, fs.ErrNotExist) && *p.scope == "" {
		return nil, nil
	}
	return lock, err
}

func (p *protection) describe(proposed *policy.Policy, offer *upstream.Offer) {
	p.say("%s  %s", escape.Terminal(proposed.Server), count(len(proposed.Tools), "tool", "tools"))
	table := tabwriter.NewWriter(p.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  TOOL\tA CALL\tWHY")
	var stuck []string
	for _, name := range proposed.Names() {
		tool, fate := proposed.Tools[name], "passes"
		if tool.NeedsApproval() {
			fate = "needs " + count(tool.People(), "person", "people")
			if !proposed.Approvable(tool) {
				stuck = append(stuck, escape.Terminal(name))
			}
		} else if tool.Decision == policy.Refuse {
			fate = "is refused"
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\n", escape.Terminal(name), fate, escape.Terminal(tool.Why))
	}
	table.Flush()
	if offer.Instructions != nil {
		p.say(`The server's instructions are pinned too. "ambit-gate list" prints them, and each tool in full.`)
	}
	switch {
	case stuck != nil && proposed.Assurance == policy.Passkey:
		p.say("Too few approvers have a passkey, so nobody can approve %s.\n"+
			`Enrol one with "ambit-gate serve", or accept software keys with --assurance software.`, strings.Join(stuck, ", "))
	case stuck != nil:
		p.say("There are too few approvers for %s.", strings.Join(stuck, ", "))
	case proposed.Assurance == policy.Software:
		p.say("The assurance is lowered: whatever can read an approver's key file can approve.")
	}
}

func (p *protection) rehearse(proposed *policy.Policy, offer *upstream.Offer) ([]string, error) {
	tools, err := protect.Rehearse(proposed, offer)
	if err != nil {
		return nil, err
	}
	if tools == nil {
		p.say("\nNo tool needs approval, so there was nothing to check.")
		return nil, nil
	}
	p.say("\nFor %s:", count(len(tools), "gated tool", "gated tools"))
	for _, c := range protect.Cases {
		p.say("  ok  %s", c.Name)
	}
	p.say("%s", strings.Replace(doesNotProve, ". ", ".\n", 1))
	return tools, nil
}

// handOff binds the policy as it is on disk, with the owner's edits.
func (p *protection) handOff(command []string) error {
	reviewed, digest, err := policy.Read(p.policy)
	if err != nil {
		return err
	}
	path := policy.Beside(p.policy, policy.HandoffSuffix)
	if err := unused(path); err != nil {
		return err
	}
	for _, name := range p.actions {
		if !reviewed.Tools[name].NeedsApproval() {
			return fmt.Errorf("%s does not gate %q", p.policy, name)
		}
	}
	offer, err := p.server.survey(command)
	if err != nil {
		return err
	}
	if protect.Digest(offer) != reviewed.List {
		return fmt.Errorf("the server offers something else than when %s was written; propose and review it anew", p.policy)
	}
	p.describe(reviewed, offer)
	tools, err := p.rehearse(reviewed, offer)
	if err != nil {
		return err
	}
	handoff := policy.Handoff{Format: policy.HandoffFormat, Policy: digest, Rehearsed: tools, DoesNotProve: doesNotProve}
	if err := writeJSON(path, handoff); err != nil {
		return err
	}
	p.say("\nWrote %s. The gate will refuse to start if a byte of %s changes.", path, p.policy)
	return nil
}

type clientConfiguration struct {
	Servers map[string]clientEntry `json:"mcpServers"`
}

type clientEntry struct {
	Type    string   `json:"type"`
	Command string   `json:"command,omitzero"`
	Args    []string `json:"args,omitzero"`
	URL     string   `json:"url,omitzero"`
}

// clientConfiguration uses absolute paths, since a client starts servers in a
// folder of its own. Over HTTP, start is the command that starts the gate.
func (p *protection) clientConfiguration(command []string) (_ clientConfiguration, start []string, err error) {
	absolute := func(path string) string {
		full, failed := filepath.Abs(path)
		err = errors.Join(err, failed)
		return full
	}
	args := []string{"run", "--policy", absolute(p.policy)}
	if state.IsURL(p.state) {
		args = append(args, "--state", p.state)
	} else if p.state != "" {
		args = append(args, "--state", absolute(p.state))
	}
	entry := clientEntry{Type: "http", URL: "http://" + defaultListen + "/mcp"}
	if command = slices.Clone(command); len(command) == 0 {
		start = slices.Concat([]string{"ambit-gate"}, args, []string{"--url", p.server.url})
	} else {
		for i, word := range command {
			// A bare word may be a program or a subcommand, though a file has its name.
			if _, missing := os.Stat(word); missing == nil &&
				(strings.ContainsAny(word, `/\`) || i > 0 && strings.Contains(word, ".")) {
				command[i] = absolute(word)
			}
		}
		self, failed := os.Executable()
		err = errors.Join(err, failed)
		entry = clientEntry{Type: "stdio", Command: self, Args: slices.Concat(args, []string{"--"}, command)}
	}
	return clientConfiguration{map[string]clientEntry{p.draft.Server: entry}}, start, err
}

// unused fails before any work is done if a file would be overwritten.
func unused(paths ...string) error {
	var taken []string
	for _, path := range paths {
		if err := safefile.Check(path, false); errors.Is(err, fs.ErrExist) {
			taken = append(taken, path)
		} else if err != nil {
			return err
		}
	}
	if taken != nil {
		return fmt.Errorf("nothing is overwritten, so first move away %s", strings.Join(taken, " and "))
	}
	return nil
}

func writeJSON[T any](path string, value T) error {
	var data bytes.Buffer
	if err := escape.WriteJSON(&data, value, jsontext.AllowInvalidUTF8(false)); err != nil {
		return err
	}
	return safefile.Write(path, data.Bytes(), false)
}
