package discover

import (
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/forms"
	g "github.com/ambit/ambit/grammars"
)

// sieve is the byte-level test for one form. The same test decides which files
// are parsed and which forms are tried in them, so it cannot change a result.
type sieve struct {
	form  *Form
	words []corpus.Word
	// needs are words of which the file must hold one, if there are any.
	needs []corpus.Word
	// stems are the beginnings of the names of an open-ended API.
	stems []string
}

type frameworkSieve struct {
	framework *Framework
	modules   []corpus.Word
	sieves    []sieve
}

func words(texts ...string) []corpus.Word {
	prepared := make([]corpus.Word, len(texts))
	for i, text := range texts {
		prepared[i] = corpus.NewWord(text)
	}
	return prepared
}

func hasAny(source *corpus.Source, wanted []corpus.Word, fits func(before, after string) bool) bool {
	return slices.ContainsFunc(wanted, func(word corpus.Word) bool { return source.Has(word, fits) })
}

func newSieve(form *Form) sieve {
	v := sieve{form: form}
	distinctive := form.Loose
	for _, api := range form.API {
		if stem, open := strings.CutSuffix(forms.Last(api), "*"); open {
			v.stems = append(v.stems, stem)
		} else {
			v.words = append(v.words, corpus.NewWord(forms.Last(api)))
		}
		distinctive = distinctive || strings.Contains(strings.ToLower(api), "tool") && api != "tools"
	}
	keys := selectorKeys(form.Tools, form.Reaches)
	switch {
	case form.Kind == forms.Literal:
		v.words = words(string(form.When))
	case form.Kind == forms.Scope && form.Callback == "" && keys != nil:
		v.needs = words(keys...)
	case len(form.On) > 0 && !distinctive && keys != nil:
		v.needs = words(keys...)
	case len(form.On) > 0 && !distinctive:
		v.needs = words(append([]string{form.Framework.Name}, form.On...)...)
	}
	return v
}

// selectorKeys returns the names that selectors look for, or nil if one of them is a position.
func selectorKeys(selectors ...forms.Selector) []string {
	var keys []string
	for _, selector := range selectors {
		for alternative := range strings.FieldsSeq(string(selector)) {
			key := forms.Last(alternative)
			if key == "all" || key == "last" || key[0] <= '9' {
				return nil
			}
			keys = append(keys, key)
		}
	}
	return keys
}

func (v *sieve) passes(source *corpus.Source, imported, active bool) bool {
	form := v.form
	var fits func(before, after string) bool
	switch {
	case form.Kind == forms.Literal:
		fits = func(_, after string) bool { return isKeyOf(after, form.Is) }
	case isMethod(form) && (active || form.Loose):
		fits = func(before, after string) bool {
			return corpus.IsMember(before, after) && !strings.HasPrefix(after, ".") || source.Language == g.Kotlin || strings.HasPrefix(after, ".bind")
		}
	case !imported:
		return false
	}
	if v.needs != nil && !slices.ContainsFunc(v.needs, source.MayHave) {
		return false
	}
	found := hasAny(source, v.words, fits) || slices.ContainsFunc(v.stems, func(stem string) bool { return strings.Contains(source.Text, stem) })
	return found && (v.needs == nil || hasAny(source, v.needs, nil))
}

// isMethod reports whether a form can be used in a file that does not import its SDK.
func isMethod(form *Form) bool {
	return len(form.On) > 0 || form.Kind == forms.Foreign && slices.ContainsFunc(form.API, func(api string) bool {
		return strings.Contains(api, ".") && strings.Contains(strings.ToLower(forms.Last(api)), "tools") && forms.Last(api) != "tools"
	})
}

// isKeyOf reports whether the text after a word makes it a key, with one of the values if any are given.
func isKeyOf(after string, values []string) bool {
	after, isKey := strings.CutPrefix(strings.TrimLeft(after, `"' `), ":")
	after = strings.TrimLeft(after, " \r\n\t")
	return isKey && (values == nil || slices.ContainsFunc(values, func(value string) bool {
		return len(after) > len(value) && strings.HasPrefix(after[1:], value) && strings.ContainsRune("\"'`", rune(after[0]))
	}))
}

// isModule reports whether the text around a word makes it the name of an imported module.
func isModule(before, after string) bool {
	if before = strings.TrimSuffix(before, "npm:"); before != "" && strings.ContainsRune("\"'`", rune(before[len(before)-1])) {
		return after != "" && strings.ContainsRune("\"'`/@", rune(after[0]))
	}
	line := strings.TrimSpace(corpus.LineBefore(before))
	return strings.HasPrefix(after, "::") || strings.HasPrefix(after, ".") && !strings.Contains(line, " ") && line != "" && !corpus.IsMember(before, after) && line[0] == '@' ||
		slices.Contains([]string{"import", "from", "using", "use", "import static", "global using", "using static"}, line) || strings.HasPrefix(line, "import ") && strings.HasSuffix(line, ",") ||
		strings.HasPrefix(line, "using ") && strings.HasSuffix(line, "=")
}

func (f *frameworkSieve) importedBy(c *corpus.Corpus, source *corpus.Source) bool {
	if hasAny(source, f.modules, isModule) {
		return true
	}
	// "from google import genai" spells a module in two parts.
	if source.Language == g.Python && slices.ContainsFunc(f.modules, source.MayHave) {
		for _, module := range f.framework.Modules {
			if parent, child, ok := strings.Cut(module, "."); ok && strings.Contains(source.Text, "from "+parent+" import "+child) {
				return true
			}
		}
	}
	return source.Language == g.CSharp && slices.ContainsFunc(c.Project.GlobalImports(source.Path), f.framework.Covers)
}

// seed is a file that may hold a registration, and the forms that it may use.
type seed struct {
	*corpus.Source
	imports []*Framework
	forms   []*Form
}

// seeds returns the files to start from.
func (s *scanner) seeds() []*seed {
	sieves := map[string][]frameworkSieve{}
	for family, catalogue := range s.catalogues {
		for _, framework := range catalogue.Frameworks {
			f := frameworkSieve{framework: framework, modules: words(framework.Modules...)}
			for i := range framework.Forms {
				f.sieves = append(f.sieves, newSieve(&framework.Forms[i]))
			}
			sieves[family] = append(sieves[family], f)
		}
	}
	var seeds []*seed
	for _, source := range s.corpus.Sources {
		if source.Included && source.Gap == nil {
			seeds = append(seeds, &seed{Source: source})
		}
	}
	var mutex sync.Mutex
	corpus.Each(seeds, func(file *seed) {
		for _, f := range sieves[file.Language.Family] {
			if f.importedBy(s.corpus, file.Source) {
				file.imports = append(file.imports, f.framework)
				mutex.Lock()
				s.active[f.framework], s.agentic[file.Source] = true, true
				mutex.Unlock()
			}
		}
	})
	corpus.Each(seeds, func(file *seed) {
		for _, f := range sieves[file.Language.Family] {
			imported, active := slices.Contains(file.imports, f.framework), s.active[f.framework]
			for i := range f.sieves {
				if v := &f.sieves[i]; v.passes(file.Source, imported, active) {
					file.forms = append(file.forms, v.form)
				}
			}
		}
	})
	return slices.DeleteFunc(seeds, func(file *seed) bool { return file.forms == nil && !s.parseAll })
}
