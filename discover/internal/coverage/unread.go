package coverage

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tree"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/parallel"
)

// unreadGaps reports the files in other languages that may hold a tool.
func unreadGaps(whole *corpus.Corpus, files []string, tests bool) (gaps []inventory.Gap) {
	found := parallel.Map(files, func(file string) *inventory.Gap {
		if tree.IsTest(file) && !tests {
			return nil
		}
		text, content := whole.Load(file)
		if sign := SignOfTool(file, text); sign != "" {
			return new(gapIn(whole, file, 0, "unread_language", sign+", and its language is not read"))
		}
		return content.Gap
	})
	for _, gap := range found {
		if gap != nil {
			gaps = append(gaps, *gap)
		}
	}
	return gaps
}

// SignOfTool says in a clause why some code that is not analysed may hold a tool, or returns "".
func SignOfTool(file, text string) string {
	lower := strings.ToLower(text)
	if !strings.Contains(lower, "tool") && !strings.Contains(lower, "kernelfunction") {
		return ""
	}
	if sdk := importedSDK(file, text); sdk != "" {
		return "it uses " + sdk
	}
	signs := knowledge.Signs()
	if signs.Sure.MatchString(lower) || signs.Context.MatchString(lower) && signs.Likely.MatchString(lower) {
		return "it has the words of a tool's definition"
	}
	return ""
}

func importedSDK(file, text string) string {
	var spellings []string
	switch strings.ToLower(path.Ext(file)) {
	case ".pyx", ".mojo":
		spellings = modulesOf("python", "from %s ", "from %s.", "import %s")
	case ".coffee", ".civet", ".gjs", ".gts", ".marko":
		spellings = modulesOf("js", `"%s"`, `'%s'`, `"%s/`, `'%s/`)
	case ".scala", ".sc", ".groovy", ".clj", ".cljc", ".jsp", ".jsh":
		spellings = modulesOf("jvm", "%s.")
	case ".fs", ".fsx", ".vb", ".csx", ".razor", ".cshtml":
		spellings = modulesOf("dotnet", " %s")
	default:
		spellings = slices.Sorted(maps.Keys(knowledge.Conventions().OtherSDKs))
	}
	for _, spelling := range spellings {
		if strings.Contains(text, spelling) {
			words := strings.Fields(spelling)
			return strings.Trim(words[len(words)-1], `"'/.\:`)
		}
	}
	return ""
}

func modulesOf(family string, patterns ...string) []string {
	var spellings []string
	for _, framework := range knowledge.Builtin(family) {
		for _, module := range framework.Modules {
			for _, pattern := range patterns {
				spellings = append(spellings, fmt.Sprintf(pattern, module))
			}
		}
	}
	return spellings
}
