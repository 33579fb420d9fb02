package imports

import (
	"path"
	"slices"
	"strings"
)

// launchers are the files that tell a runtime which module to start, with the
// member that holds "file" or "file:object" references.
var launchers = map[string]string{"langgraph.json": "graphs", "fastmcp.json": "source"}

// EntryPoints returns the files that look like tests but that a manifest starts
// or publishes. A manifest that itself lies among tests is a fixture.
func (p *Project) EntryPoints(isTest func(string) bool) []string {
	var named []string
	for _, family := range []string{jsFamily, pythonFamily, rustFamily} {
		for _, found := range p.allManifests(family) {
			if found.entryPoints != nil && !isTest(path.Join(found.Dir, "manifest")) {
				named = append(named, found.entryPoints()...)
			}
		}
	}
	for _, file := range p.others {
		member, launches := launchers[path.Base(file)]
		if !launches || isTest(file) {
			continue
		}
		for _, reference := range parseJSON(p.readManifest(file)).get(member).leaves() {
			target, _, _ := strings.Cut(reference, ":")
			named = append(named, path.Join(dirOf(file), target))
		}
	}
	named = slices.DeleteFunc(named, func(file string) bool { return !p.isSource(file) || !isTest(file) })
	slices.Sort(named)
	return slices.Compact(named)
}
