package cli

import (
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// version is set by the linker in a release build.
var version string

// currentVersion returns a semantic version without the leading "v".
func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "0.0.0-dev"
}

var (
	refPattern    = regexp.MustCompile(`^\w[\w./-]*$`)
	commitPattern = regexp.MustCompile(`^[0-9a-f]{40}$`)
	// unreleased matches what "git describe" adds to a tag, and the version of a build that has none.
	unreleased = regexp.MustCompile(`-\d+-g[0-9a-f]+$|-dirty$|\+|^v0\.0\.0`)
)

// ownRef names this build in Ambit's repository.
func ownRef() string {
	var built []debug.BuildSetting
	if info, ok := debug.ReadBuildInfo(); ok {
		built = info.Settings
	}
	return refOf("v"+currentVersion(), built)
}

// refOf prefers the commit, since a policy may demand that actions be pinned to one.
func refOf(version string, built []debug.BuildSetting) string {
	i := slices.IndexFunc(built, func(s debug.BuildSetting) bool { return s.Key == "vcs.revision" })
	switch {
	case i >= 0 && slices.Contains(built, debug.BuildSetting{Key: "vcs.modified", Value: "false"}):
		return built[i].Value
	case !semver.IsValid(version) || module.IsPseudoVersion(version) || unreleased.MatchString(version):
		return "main"
	}
	return version
}
