package tree

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/grammars/ir"
)

// unreadExtensions are those of programming languages that have no lowering.
var unreadExtensions = strings.Fields(`
	.abap .apex .bal .bash .bat .c .cc .cgi .civet .clj .cljc .cljs .cls .cmd .coffee .cpp .cr .cshtml .csx .cxx
	.dart .dib .el .elm .erb .erl .ex .exs .fish .fs .fsx .gd .gjs .gleam .groovy .gts .h .hh .hpp .hs .hx .jl .jsh
	.jsp .lisp .livemd .lua .luau .m .marko .ml .mm .mojo .nim .nu .odin .pas .php .phtml .pl .pm .ps1 .psm1 .purs
	.pyx .qmd .r .rake .raku .razor .rb .rkt .rmd .ru .sc .scala .sh .swift .tcl .v .vb .vim .zig .zsh`)

// documentExtensions and documentNames tell that a link leads to no source,
// even where its target cannot be seen.
var (
	documentExtensions = []string{
		".adoc", ".cfg", ".conf", ".css", ".csv", ".env", ".gif", ".html", ".ico", ".ini", ".jpeg", ".jpg", ".json",
		".lock", ".log", ".md", ".mdc", ".mdx", ".pdf", ".pem", ".png", ".rst", ".sh", ".so", ".svg", ".toml",
		".txt", ".webp", ".xml", ".yaml", ".yml",
	}
	documentNames = []string{
		"authors", "changelog", "copying", "dockerfile", "licence", "license", "makefile", "notice", "readme",
		".dockerignore", ".editorconfig", ".gitignore", ".npmrc", ".nvmrc", ".prettierrc",
	}
)

// dependencyFolders are filled by package managers alone.
var dependencyFolders = []string{
	"node_modules", "bower_components", "jspm_packages", ".pnpm-store", "site-packages", "dist-packages", "__pypackages__",
}

// installMarks are the entries that show a folder to be installed, where its
// name proves nothing. An empty folder name fits any.
var installMarks = []struct{ folder, entry, reason string }{
	{"", "pyvenv.cfg", leftEnvironment},
	{"", "conda-meta", leftEnvironment},
	{"", ".cargo-checksum.json", leftDependencies},
	{"vendor", "modules.txt", leftDependencies},
	{"vendor", "autoload.php", leftDependencies},
}

// testConvention holds path.Match patterns for the names of folders and files.
type testConvention struct {
	folders, files []string
	// production names the folders in "src" that hold only shipped code: a
	// package there may be called "test".
	production []string
	// sourceSets names the folders in "src" that hold tests.
	sourceSets []string
}

var everyLanguage = testConvention{
	folders: []string{
		"test", "tests", "__tests__", "e2e", "__mocks__", "fixtures", "testdata", "?*.Tests",
		"unit-tests", "unit_tests", "integration-tests", "integration_tests", "e2e-tests", "e2e_tests",
		"test-utils", "test_utils", "testutils", "testutil", "test-helpers", "test_helpers", "test-support",
	},
	files: []string{"*.test.*", "*.spec.*"},
}

func conventionOf(language *ir.Language) testConvention {
	if language == nil {
		return otherTests
	}
	return familyTests[language.Family]
}

var otherTests = testConvention{folders: []string{"*Tests"}, files: []string{"*_spec.rb", "*_test.*"}}

var familyTests = map[string]testConvention{
	"js": {
		folders: []string{"__test__", "__fixtures__", "__testfixtures__"},
		files: []string{
			"*.test-d.*", "*.e2e-spec.*", "*.cy.*", "*.vitest.*", "*.jest.*", "*.test-helpers.*", "*.test-utils.*",
			"*.stories.*",
		},
	},
	"python": {files: []string{"test_*", "*_test.py", "conftest.py"}},
	"jvm":    {production: []string{"main", "*Main"}, sourceSets: []string{"*Test", "*-test", "testFixtures", "it"}},
	"go":     {files: []string{"*_test.go"}},
	"dotnet": {folders: []string{"Tests", "?*.Test", "?*.*Tests"}},
	"rust":   {files: []string{"tests.rs"}},
}

// IsTest reports whether a file's path follows its language's conventions for tests.
func IsTest(file string) bool {
	language := ir.Detect(file, "")
	dir, name := path.Split(file)
	return inTestFolder(dir, language) || hasTestName(name, language)
}

func inTestFolder(dir string, language *ir.Language) bool {
	own := conventionOf(language)
	parent := ""
	for folder := range strings.SplitSeq(dir, "/") {
		if parent == "src" && matchesAny(own.production, folder) {
			return false
		}
		if matchesAny(everyLanguage.folders, folder) || matchesAny(own.folders, folder) ||
			parent == "src" && matchesAny(own.sourceSets, folder) {
			return true
		}
		parent = folder
	}
	return false
}

func hasTestName(name string, language *ir.Language) bool {
	return matchesAny(everyLanguage.files, name) || matchesAny(conventionOf(language).files, name)
}

func matchesAny(patterns []string, name string) bool {
	for _, pattern := range patterns {
		// Most names lack the pattern's literal text, which is far quicker to see.
		literal := strings.TrimSuffix(pattern, "*")
		if !strings.Contains(name, literal[strings.LastIndexByte(literal, '*')+1:]) {
			continue
		}
		if matched, _ := path.Match(pattern, name); matched {
			return true
		}
	}
	return false
}

func isUnread(name string) bool {
	return slices.Contains(unreadExtensions, strings.ToLower(path.Ext(name)))
}

func isSource(name string) bool { return ir.Detect(name, "") != nil || isUnread(name) }

func isDocument(file string) bool {
	name := strings.ToLower(path.Base(file))
	return slices.Contains(documentExtensions, path.Ext(name)) || slices.Contains(documentNames, name)
}

// installedAs returns why a folder's entries show it to be installed, or "".
func installedAs(folder string, entries []fs.DirEntry) string {
	for _, entry := range entries {
		for _, mark := range installMarks {
			if entry.Name() == mark.entry && (mark.folder == "" || mark.folder == folder) {
				return mark.reason
			}
		}
	}
	return ""
}
