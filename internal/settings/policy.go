package settings

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/internal/policy"
	"github.com/ambit/ambit/internal/yamlfile"
)

// LoadPolicy reads an organisation's settings from a file in a folder, which also holds their rule packs.
func LoadPolicy(folder fs.FS, name string) (*Settings, error) {
	text, err := readFile(folder, name)
	if err != nil {
		return nil, err
	}
	return parse(folder, name, text, nil)
}

// ScansLike reports whether two settings give the same assessment: they differ at most in their policies.
func (s *Settings) ScansLike(other *Settings) bool {
	a, b := *s, *other
	a.Policy, a.AllowSelfApproval = b.Policy, b.AllowSelfApproval
	return a.Digest() == b.Digest()
}

func (f *file) checkPolicy(s *Settings) {
	if hosts := yamlfile.Member(f.root, "allowed_hosts"); hosts.Tag == "!!null" {
		f.Fail(hosts, "allowed_hosts lists nothing; write [] to allow no host, or remove it to allow all")
	}
	for i, host := range s.AllowedHosts {
		if err := policy.CheckHost(host); err != nil {
			f.Fail(yamlfile.Item(f.root, "allowed_hosts", i), "%v", err)
		}
	}
	if s.RequireReason != "" {
		var err error
		if s.RequireReason, err = composition.ParseSeverity(string(s.RequireReason)); err != nil {
			f.Fail(yamlfile.Member(f.root, "require_reason"), "%v", err)
		}
	}
	if len(s.Forbid)+len(s.Exceptions) == 0 {
		return
	}
	names := policy.Forbiddable(s.Rules)
	for i, name := range s.Forbid {
		if err := policy.CheckName(name, names); err != nil {
			f.Fail(yamlfile.Item(f.root, "forbid", i), "%v", err)
		}
	}
	for i := range s.Exceptions {
		if err := s.Exceptions[i].Validate(names); err != nil {
			f.Fail(yamlfile.Item(f.root, "exceptions", i), "%v", err)
		}
	}
}

func canonicalPolicy(p policy.Policy) policy.Policy {
	p.Forbid = sortedSet(p.Forbid)
	if len(p.AllowedHosts) > 0 {
		p.AllowedHosts = sortedSet(p.AllowedHosts)
	}
	p.Exceptions = slices.SortedFunc(slices.Values(p.Exceptions), func(a, b policy.Exception) int {
		return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
	})
	return p
}
