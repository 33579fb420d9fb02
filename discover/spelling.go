package discover

import (
	"strings"

	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tree"
)

// These go by how a name is spelled, and resolve nothing. They may order a report, and must decide no result.

// LooksRoutine reports whether a callee, such as "name.trim", is spelled like one that only handles values.
func LooksRoutine(callee string) bool {
	harmless, standard, last := knowledge.Harmless(), knowledge.Standard(), knowledge.Last(callee)
	return harmless.PureFunctions[callee] || harmless.PureModules.Covers(callee) || harmless.PureMethods[last] ||
		standard.Mutates(last) || standard.Functions[callee] != "" && standard.Functions[callee] != "import" ||
		last != callee && last != "get" && (standard.CollectionMethods[last] != "" || standard.UniversalMethods[last] != "")
}

// LooksLikeLog reports whether a callee is spelled like one that writes a log line.
func LooksLikeLog(callee string) bool {
	words, last := knowledge.Harmless(), knowledge.Last(callee)
	logger := strings.ToLower(knowledge.Last(strings.TrimSuffix(callee, "."+last)))
	return words.Emitters[strings.ToLower(last)] &&
		(words.LoggingGlobals.Covers(callee) || words.LoggingModules[logger] || logger == "span" ||
			strings.HasSuffix(logger, "logger"))
}

// LooksLikeEnvironment reports whether a name, such as "process.env.HOME", is spelled like a read of the environment.
func LooksLikeEnvironment(name string) bool {
	return knowledge.Harmless().Environment.Covers(name) || knowledge.Harmless().Environment.Covers("std."+name)
}

// LooksLikeTest reports whether a file's path follows its language's conventions for tests.
func LooksLikeTest(file string) bool { return tree.IsTest(file) }
