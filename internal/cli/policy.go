package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/internal/git"
	"github.com/ambit/ambit/internal/osfs"
	"github.com/ambit/ambit/internal/policy"
	"github.com/ambit/ambit/internal/settings"
)

// policySource is settings whose policy judges a project.
type policySource struct {
	*settings.Settings
	name string
}

func addPolicyFlag(flags *pflag.FlagSet, file *string) {
	flags.Func("policy", "also apply the policy in `FILE`, which ambit.yaml cannot loosen", setText(file))
}

// policies returns the project's own policy, and the one in file unless that is "".
func (p *project) policies(file string) ([]policySource, error) {
	sources := []policySource{{p.settings, settings.FileName}}
	if file == "" {
		return sources, nil
	}
	dir, name := filepath.Dir(file), filepath.Base(file)
	s, err := settings.LoadPolicy(osfs.Dir(dir), name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("the policy %s does not exist", file)
	case err != nil:
		return nil, inFolder(dir, err)
	case !s.Restricts() && s.RequireReason == "":
		return nil, fmt.Errorf("the policy %s demands nothing; give it forbid, allowed_hosts or require_reason", file)
	}
	return append(sources, policySource{s, name}), nil
}

// violations judges the work tree, of which head is the scan. Where a policy's settings are not the project's, it
// judges a scan under those too, so that an exclude or a correction hides nothing from it.
func (p *project) violations(
	c *console, head *composition.Assessment, sources ...policySource,
) ([]policy.Violation, error) {
	var found []policy.Violation
	for _, source := range sources {
		if !source.Restricts() {
			continue
		}
		found = append(found, source.violations(head)...)
		if source.ScansLike(p.settings) {
			continue
		}
		own, err := p.assessUnder(c, source.Settings)
		if err != nil {
			return nil, fmt.Errorf("cannot scan under %s: %w", source.name, err)
		}
		found = append(found, source.violations(own)...)
	}
	return unseen(found, nil), nil
}

// forbidden lists what the project's policy, and the one in file unless that is "", refuse.
func (p *project) forbidden(c *console, head *composition.Assessment, file string) ([]baseline.Change, error) {
	sources, err := p.policies(file)
	if err != nil {
		return nil, err
	}
	violations, err := p.violations(c, head, sources...)
	return baseline.Summarize(changesOf(violations), composition.Low).Changes, err
}

func (s policySource) violations(a *composition.Assessment) []policy.Violation {
	return policy.Judge{Policy: &s.Policy, Name: s.name, Now: time.Now()}.Violations(a)
}

// unseen keeps the first violation of each ID that is not among the known ones.
func unseen(found, known []policy.Violation) []policy.Violation {
	seen := map[string]bool{}
	for _, v := range known {
		seen[v.ID] = true
	}
	return slices.DeleteFunc(found, func(v policy.Violation) bool {
		was := seen[v.ID]
		seen[v.ID] = true
		return was
	})
}

func changesOf(violations []policy.Violation) []baseline.Change {
	var changes []baseline.Change
	for _, v := range violations {
		changes = append(changes, v.Change)
	}
	return changes
}

// lackingReasons returns the accepted changes for which a policy wants a reason that the lock does not give.
func lackingReasons(accepted []baseline.Change, sources []policySource) []baseline.Change {
	var lacking []baseline.Change
	for _, change := range accepted {
		if i := slices.IndexFunc(sources, func(s policySource) bool { return s.LacksReason(change) }); i >= 0 {
			lacking = append(lacking, baseline.Change{
				Kind: baseline.ReasonMissing, Severity: baseline.ReasonMissing.Info().Severity,
				Actions: change.Actions, Scope: change.Scope, Location: change.Location,
				Message: fmt.Sprintf("Under %s, accepting this needs a new reason: %s", sources[i].name, change.Message),
			})
		}
	}
	return lacking
}

func reasonsError(lacking []baseline.Change) error {
	var lines []string
	for _, change := range lacking {
		lines = append(lines, change.Message)
	}
	return errors.New(strings.Join(lines, "\n") + "\nThe lock was left as it is; say why with --reason")
}

// enforce adds what the policies refuse. b is nil without --base. With it, the base's policies judge as well, so a
// pull request that loosens one gains nothing by that until it is merged.
func (g *gate) enforce(found *outcome, b *base) error {
	head, err := g.head()
	if err != nil {
		return err
	}
	violations, err := g.violations(g.console, head, g.sources...)
	if err != nil {
		return err
	}
	if b != nil {
		former := g.formerPolicies(b)
		for _, source := range former {
			brought, err := g.brought(head, b, source, violations)
			if err != nil {
				return err
			}
			violations = append(violations, brought...)
		}
		// A first lock marks its entries as inherited, and claims no review.
		if b.hadLock {
			found.changes = append(found.changes, lackingReasons(found.accepted, slices.Concat(g.sources, former))...)
		}
	}
	found.changes = append(found.changes, changesOf(violations)...)
	return nil
}

// allowsSelfApproval takes the base's word for it, unless the organisation's policy withholds its own.
func (g *gate) allowsSelfApproval(b *base) bool {
	others := slices.Concat(g.sources[1:], g.formerPolicies(b))
	return b.settings.AllowSelfApproval &&
		!slices.ContainsFunc(others, func(s policySource) bool { return !s.AllowSelfApproval })
}

// brought lists the further violations of a former policy. It leaves out those that the base has too: otherwise no
// pull request could renew an exception that has ended.
func (g *gate) brought(
	head *composition.Assessment, b *base, former policySource, known []policy.Violation,
) ([]policy.Violation, error) {
	found, err := g.violations(g.console, head, former)
	if found = unseen(found, known); err != nil || len(found) == 0 {
		return nil, err
	}
	if _, err := fs.Lstat(b.FS, path.Clean(g.file)); errors.Is(err, fs.ErrNotExist) {
		return found, nil
	}
	before, err := g.assessTree(g.console, b.Snapshot, former.Settings)
	if err != nil {
		return nil, fmt.Errorf("cannot scan %s: %w", b.name, err)
	}
	return unseen(found, former.violations(before)), nil
}

// formerPolicies returns the base's version of each policy that the pull request changed.
// One that cannot be read is left out, since the pull request may be the one that mends it.
func (g *gate) formerPolicies(b *base) []policySource {
	former := []policySource{{b.settings, "the base's " + settings.FileName}}
	for _, file := range g.policyPlaces() {
		if folder, err := fs.Sub(b.Root, path.Dir(file)); err == nil {
			if s, err := settings.LoadPolicy(folder, path.Base(file)); err == nil {
				former = append(former, policySource{s, "the base's " + path.Base(file)})
			}
		}
	}
	return slices.DeleteFunc(former, func(was policySource) bool {
		return slices.ContainsFunc(g.sources, func(is policySource) bool { return is.Digest() == was.Digest() })
	})
}

// policyPlaces returns the paths of --policy from the repository's root: as it was typed and with links followed,
// since a pull request can put a link in a folder's place.
func (g *gate) policyPlaces() []string {
	root, err := git.Root(g.dir)
	if g.policyFile == "" || err != nil {
		return nil
	}
	typed := g.policyFile
	if !filepath.IsAbs(typed) {
		typed = filepath.Join(resolved("."), typed)
	}
	typed, _ = filepath.Rel(resolved(root), typed)
	places := slices.Compact([]string{filepath.ToSlash(typed), below(root, g.policyFile)})
	return slices.DeleteFunc(places, func(file string) bool { return !fs.ValidPath(file) })
}
