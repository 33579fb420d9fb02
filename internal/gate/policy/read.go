package policy

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/ambit/ambit/internal/document"
	"github.com/ambit/ambit/internal/gate/canon"
	"github.com/ambit/ambit/internal/suggest"
)

const maxFileBytes = 16 << 20

// Beside returns the path of a file that belongs to a policy, such as its ".db".
func Beside(policyPath, suffix string) string {
	return strings.TrimSuffix(policyPath, filepath.Ext(policyPath)) + suffix
}

// ReadFile returns the bytes of a policy, a handoff, a key or a receipt.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if len(data) > maxFileBytes {
		return nil, fmt.Errorf("%s is over %d MiB", path, maxFileBytes>>20)
	}
	return data, err
}

// Read loads a policy, and returns the digest of its exact bytes too.
func Read(path string) (p *Policy, digest string, err error) {
	data, err := ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, "", fmt.Errorf(`%w; name the policy with --policy, or write one with "ambit-gate protect"`, err)
	} else if err != nil {
		return nil, "", err
	}
	if p, err = parse(document.Decode(data)); err != nil {
		return nil, "", fmt.Errorf("%s: %w", path, err)
	}
	return p, document.SHA256(data), nil
}

// parse refuses unknown members, since a misspelt limit would limit nothing.
func parse(data []byte) (*Policy, error) {
	var header struct {
		Format string `json:"format"`
	}
	if json.Unmarshal(data, &header) == nil && header.Format != Format {
		return nil, fmt.Errorf("its format is %q, and this ambit-gate reads %q", header.Format, Format)
	}
	p := &Policy{Page: DefaultPage, Assurance: Passkey, Lifetime: DefaultLifetime}
	err := json.Unmarshal(data, p, json.RejectUnknownMembers(true))
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return nil, fmt.Errorf("line %d: it is not valid JSON: %w", line(syntax.ByteOffset), syntax.Err)
	}
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		cause := semantic.Err
		if cause == nil {
			cause = errors.New("it has the wrong type")
		}
		return nil, fmt.Errorf("line %d: %s: %w", line(semantic.ByteOffset), semantic.JSONPointer, cause)
	}
	if err != nil {
		return nil, err
	}
	return p, p.Check()
}

// Check reports all that is wrong with a policy.
func (p *Policy) Check() error {
	problems := []error{CheckPage(p.Page), oneOf("assurance", p.Assurance, Passkey, Software)}
	if p.Server == "" {
		problems = append(problems, errors.New(`"server" is missing`))
	}
	if p.Lifetime <= 0 {
		problems = append(problems, errors.New(`"approval_lifetime" is missing`))
	}
	// One person must not count as two.
	people, holders := map[string]string{}, map[string]string{}
	for _, signer := range p.Pinned() {
		person, key := canon.Fold(strings.TrimSpace(signer.Name)), string(signer.Key.Material)
		if person == "" || key == "" {
			problems = append(problems, errors.New("an approver lacks a name or a key"))
		}
		if other, ok := people[person]; ok && other != signer.Name {
			problems = append(problems, fmt.Errorf("the approvers %q and %q have one name", other, signer.Name))
		}
		if other, ok := holders[key]; ok && other != signer.Name {
			problems = append(problems, fmt.Errorf("the approvers %q and %q share a key", other, signer.Name))
		}
		people[person], holders[key] = signer.Name, signer.Name
	}
	for _, name := range p.Names() {
		if err := p.checkTool(p.Tools[name]); err != nil {
			problems = append(problems, fmt.Errorf("tool %q: %w", name, err))
		}
	}
	return errors.Join(problems...)
}

var digestForm = regexp.MustCompile(`^sha256:[0-9a-f]{64}$`)

func (p *Policy) checkTool(tool Tool) error {
	if !digestForm.MatchString(tool.Digest) {
		return errors.New(`its "digest" is not one that "ambit-gate protect" wrote`)
	}
	if tool.Decision == PassThrough && (tool.Limits != nil || tool.Approvers != nil) {
		return errors.New(`a pass_through call is not checked against "limits" or "approvers"; make its decision "gate"`)
	}
	problems := []error{oneOf("decision", tool.Decision, PassThrough, ReviewFailClosed, Gate, Refuse), tool.Limits.check()}
	if tool.Class != "" {
		problems = append(problems, oneOf("assurance_class", tool.Class, ClassA, Quorum))
	}
	for _, name := range tool.Approvers {
		problems = append(problems, oneOf("approver", name, sortedKeys(p.Approvers)...))
	}
	return errors.Join(problems...)
}

// CheckPage refuses an address on which a browser would offer no passkey.
func CheckPage(page string) error {
	u, err := url.Parse(page)
	if err != nil || page != u.Scheme+"://"+strings.ToLower(u.Host) || net.ParseIP(u.Hostname()) != nil ||
		u.Hostname() == "" || u.Scheme != "https" && (u.Scheme != "http" || u.Hostname() != "localhost") {
		return fmt.Errorf("the page %q is not an origin for passkeys; use http://localhost:PORT or https://NAME", page)
	}
	return nil
}

func oneOf[T ~string](what string, value T, choices ...T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	var names []string
	for _, choice := range choices {
		names = append(names, string(choice))
	}
	return suggest.Unknown(what, string(value), names)
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
