package imports

import (
	"encoding/xml"
	"path"
	"strings"
)

// msbuild is what a folder's project files, and the property files above them, say.
type msbuild struct {
	version            string
	packages           [][2]string
	references, usings []string
	// irregular is set where the files do not tell all that is compiled with them.
	irregular bool
}

func (*dotnet) isManifest(name string) bool { return strings.EqualFold(path.Ext(name), ".csproj") }

func (d *dotnet) build(dir string) *msbuild {
	return d.builds.get(dir, func() *msbuild {
		build := &msbuild{}
		for _, file := range d.othersIn(dir) {
			if d.isManifest(file) {
				build.read(dir, d.readManifest(file))
			}
		}
		for at := range upFrom(dir) {
			for _, name := range []string{"Directory.Build.props", "Directory.Build.targets", "Directory.Packages.props"} {
				build.read(dir, d.readManifest(path.Join(at, name)))
			}
		}
		return build
	})
}

func (b *msbuild) read(dir, text string) {
	if text == "" {
		return
	}
	var project struct {
		Imports  []struct{} `xml:"Import"`
		Choices  []struct{} `xml:"Choose"`
		Versions []string   `xml:"PropertyGroup>Version"`
		Groups   []struct {
			Items []struct {
				XMLName        xml.Name
				Include        string `xml:",attr"`
				Alias          string `xml:",attr"`
				Static         string `xml:",attr"`
				Version        string `xml:",attr"`
				VersionElement string `xml:"Version"`
			} `xml:",any"`
		} `xml:"ItemGroup"`
	}
	if err := newXMLDecoder(text).Decode(&project); err != nil || len(project.Imports)+len(project.Choices) > 0 {
		b.irregular = true
	}
	if b.version == "" && len(project.Versions) > 0 {
		b.version = project.Versions[0]
	}
	for _, group := range project.Groups {
		for _, item := range group.Items {
			switch item.XMLName.Local {
			case "PackageReference", "PackageVersion":
				b.packages = append(b.packages, [2]string{item.Include, item.Version + item.VersionElement})
			case "ProjectReference":
				b.references = append(b.references, path.Join(dir, strings.ReplaceAll(item.Include, `\`, "/")))
			case "Using":
				if item.Include != "" && item.Alias == "" && !strings.EqualFold(item.Static, "true") {
					b.usings = append(b.usings, item.Include)
				}
			case "Reference":
				b.irregular = true
			case "Compile":
				b.irregular = b.irregular || strings.Contains(item.Include, "$") || strings.HasPrefix(item.Include, "..")
			}
		}
	}
}

func (d *dotnet) manifest(dir string, files []string) *manifest {
	m, build := newManifest(dir), d.build(dir)
	m.Name, m.Version = stemOf(files[0]), build.version
	for _, required := range build.packages {
		m.require(required[0], required[1])
	}
	return m
}

func (d *dotnet) dependencies(dir string) dependencies {
	build := d.build(dir)
	found := dependencies{unknown: build.irregular || d.manifestIn(dotnetFamily, dir) == nil}
	for _, reference := range build.references {
		found.add(dirOf(reference))
		found.unknown = found.unknown || !d.isOther(reference)
	}
	return found
}
