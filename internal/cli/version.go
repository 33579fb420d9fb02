package cli

import (
	"runtime/debug"
	"strings"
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
