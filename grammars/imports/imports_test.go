package imports

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ambit/ambit/grammars"
	"github.com/ambit/ambit/grammars/ir"
)

func projectOf(files map[string]string) *Project {
	var sources, others []string
	for name := range files {
		if familyOf(name) != "" {
			sources = append(sources, name)
		} else {
			others = append(others, name)
		}
	}
	return NewProject(sources, others, texts(files))
}

// texts is a Reader that remembers nothing.
type texts map[string]string

func (t texts) Text(path string) string { return t[path] }

func (t texts) Language(path string) *ir.Language { return ir.Detect(path, t[path]) }

func (t texts) Opening(path string, length int) ir.Outline {
	return texts{path: t.Text(path)[:length]}.Outline(path)
}

func (t texts) Outline(path string) ir.Outline {
	outline, _ := grammars.Outline(path, t[path], 1000)
	return outline
}

func (t texts) Finder(paths []string) func(string) []string {
	return func(word string) (holders []string) {
		for _, path := range paths {
			if strings.Contains(t[path], word) {
				holders = append(holders, path)
			}
		}
		return holders
	}
}

// answer puts one question of a fixture to a project; "-" is no answer.
func answer(p *Project, verb, file string, arguments []string) string {
	show := func(m Module, found bool) string {
		if !found {
			return ""
		}
		if m.Family == jvmFamily || m.Family == dotnetFamily {
			return cmp.Or(m.Name, "global")
		}
		return cmp.Or(m.File, m.Dir+"/")
	}
	module := func() (Module, bool) {
		if arguments[0] == "own" {
			return p.Own(file), true
		}
		return p.Resolve(file, arguments[0])
	}
	var words []string
	switch verb {
	case "resolve":
		words = append(words, show(module()))
	case "child":
		m, _ := module()
		words = append(words, show(p.Child(m, arguments[1])))
	case "declaring":
		m, _ := module()
		words = p.Declaring(m, arguments[1])
	case "files":
		m, _ := module()
		words = p.Files(m)
	case "ambient":
		for _, m := range p.Ambient(file) {
			words = append(words, show(m, true))
		}
	case "globals":
		words = p.GlobalImports(file)
	case "data":
		data, _ := p.DataFile(file, arguments[0])
		words = append(words, data)
	case "package":
		found := p.PackageOf(file)
		words = append(words, found.Dir, found.Name, found.Version)
	case "requires":
		if lowest, ok := p.Requires(file, arguments[0]); ok {
			words = append(words, cmp.Or(lowest, "any"))
		}
	case "sees":
		dirs, all := p.Visible(file)
		words = append(words, fmt.Sprint(all || slices.Contains(dirs, p.PackageOf(arguments[0]).Dir)))
	case "entries":
		words = p.EntryPoints(func(name string) bool { return strings.Contains(name, file) })
	default:
		return "unknown question"
	}
	return cmp.Or(strings.TrimSpace(strings.Join(words, " ")), "-")
}

// A fixture is a project, headed by lines of "verb file arguments => answer".
// They are asked from several goroutines in several orders, with both line ends.
func TestFixtures(t *testing.T) {
	fixtures, _ := filepath.Glob("testdata/*.txtar")
	if len(fixtures) == 0 {
		t.Fatal("no fixtures")
	}
	for _, fixture := range fixtures {
		t.Run(filepath.Base(fixture), func(t *testing.T) {
			archive, err := txtar.ParseFile(fixture)
			if err != nil {
				t.Fatal(err)
			}
			for _, lineEnd := range []string{"\n", "\r\n"} {
				files := map[string]string{}
				for _, file := range archive.Files {
					files[file.Name] = strings.ReplaceAll(string(file.Data), "\n", lineEnd)
				}
				var wrong sync.Map
				var askers sync.WaitGroup
				p := projectOf(files)
				for seed := range uint64(3) {
					askers.Go(func() { ask(p, string(archive.Comment), seed, &wrong) })
				}
				askers.Wait()
				for line, got := range wrong.Range {
					t.Errorf("%s\n\tgot %s", line, got)
				}
				if t.Failed() {
					return
				}
			}
		})
	}
}

func ask(p *Project, questions string, seed uint64, wrong *sync.Map) {
	lines := strings.Split(questions, "\n")
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	for _, line := range lines {
		if question, want, asked := strings.Cut(line, " => "); asked {
			words := strings.Fields(question)
			if got := answer(p, words[0], words[1], words[2:]); got != want {
				wrong.Store(line, got)
			}
		}
	}
}

func TestLowestVersion(t *testing.T) {
	for constraint, want := range map[string]string{
		"^1.2.3": "1.2.3", ">=2.0,<3": "2.0", "<3,>=2.10": "2.10", "!=1.5, ~=1.4": "1.4", "^10.0 || ^9.1": "9.1",
		"==2.*": "2", "1.x": "1", "[1.0,2.0)": "1.0", "(,2.0]": "", "v0.3.1": "0.3.1", "1.0.0-beta.2": "1.0.0",
		"<2": "", "*": "", "latest": "", "workspace:*": "", "git+https://host/v2": "", "": "",
	} {
		if got := lowestVersion(constraint); got != want {
			t.Errorf("lowestVersion(%q) = %q, want %q", constraint, got, want)
		}
	}
}

func TestNameListsAreSorted(t *testing.T) {
	if !slices.IsSorted(standardLibrary) || !slices.IsSorted(wellKnown) {
		t.Error("they are searched by halving")
	}
}

func TestIntricateManifestsAreEmpty(t *testing.T) {
	deep := strings.Repeat("[", 4<<20)
	p := projectOf(map[string]string{"package.json": deep, "pyproject.toml": "a=" + deep, "a.ts": "", "a.py": ""})
	for _, file := range []string{"a.ts", "a.py"} {
		if got := p.PackageOf(file); got != (Package{Dir: "."}) {
			t.Errorf("%s: got %v", file, got)
		}
	}
}

// FuzzProject gives one text to every kind of file.
func FuzzProject(f *testing.F) {
	for _, seed := range []string{
		`{"name":"a","main":".","exports":{"./*":"./*"},"extends":"./tsconfig","compilerOptions":{"paths":{"*":["*"]}}}`,
		"namespace A { class B { static void C<T>(this T t) => $@\"{\"", "package a\nfun <T> T.b() = \"${\"}\"}\" /*",
		"#[path = \"lib.rs\"] mod a; mod b {", "[project]\nname='a'\ndependencies=['a[b]>=1']",
		"<Project><ItemGroup><Using Include='A'/>",
	} {
		f.Add(seed, "a")
	}
	f.Fuzz(func(t *testing.T, text, spec string) {
		files := map[string]string{}
		for name := range strings.FieldsSeq(`a.ts a.py a.java a.kt a.go a.cs src/lib.rs src/a.rs package.json tsconfig.json
			pyproject.toml setup.py requirements.txt pom.xml go.mod a.csproj Cargo.toml langgraph.json`) {
			files[name], files["b/"+name] = text, text
		}
		p := projectOf(files)
		for _, file := range p.sources {
			m, _ := p.Resolve(file, spec)
			child, _ := p.Child(p.Own(file), spec)
			for _, found := range slices.Concat(p.Files(m), p.Files(child), p.Declaring(p.Own(file), spec)) {
				if familyOf(found) != familyOf(file) || !p.isSource(found) {
					t.Errorf("%s leads to %s", file, found)
				}
			}
			p.Visible(file)
			p.Requires(file, spec)
			p.GlobalImports(file)
		}
		p.EntryPoints(func(string) bool { return false })
	})
}

func BenchmarkResolve(b *testing.B) {
	files := map[string]string{}
	for i := range 10_000 {
		dir := fmt.Sprintf("packages/p%d", i/50)
		files[dir+"/package.json"], files[dir+"/pyproject.toml"], files[dir+"/pom.xml"] = "{}", "", "<project/>"
		files[fmt.Sprintf("%s/src/m%d.ts", dir, i%50)] = ""
		files[fmt.Sprintf("%s/src/app/m%d.py", dir, i%50)] = ""
		files[fmt.Sprintf("%s/src/main/java/app/M%d.java", dir, i%50)] = "package app;"
	}
	specs := map[string]string{jsFamily: "./m1.js", pythonFamily: "app.m1", jvmFamily: "app"}
	for b.Loop() {
		p := projectOf(files)
		for _, file := range p.sources {
			if m, _ := p.Resolve(file, specs[familyOf(file)]); len(p.Declaring(m, "M1")) != 1 && stemOf(file) != "m1" {
				b.Fatal(file, m)
			}
		}
	}
}
