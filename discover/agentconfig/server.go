package agentconfig

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/document"
)

// Server is a declared MCP server.
type Server struct {
	Name string `json:"name"`
	// Section is the project or profile that it is for, if not for all.
	Section string `json:"section,omitzero"`
	Launch  `json:",inline"`
	// Origin is the scheme and host that it is reached at, or that a local proxy leads to.
	Origin string `json:"origin,omitzero"`
	// Environment and Headers are names only.
	Environment []string `json:"environment,omitzero"`
	Headers     []string `json:"headers,omitzero"`
	Disabled    bool     `json:"disabled,omitzero"`
	// Trusted is true where calls of all its tools skip confirmation.
	Trusted bool `json:"trusted,omitzero"`
	Line    int  `json:"line"`
	digest  string
}

// Summary says what is started or contacted.
func (s *Server) Summary() string {
	return strings.Join(strings.Fields(s.Program+" "+s.Package+" "+s.Origin), " ")
}

// Remote reports whether the server is reached at an address that may be another machine's.
func (s *Server) Remote() bool {
	scheme, host, _ := strings.Cut(s.Origin, "://")
	if i := strings.LastIndexByte(host, ':'); i > strings.LastIndexByte(host, ']') {
		host = host[:i]
	}
	address, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return s.Origin != "" && scheme != "unix" && scheme != "pipe" && host != "localhost" &&
		(err != nil || !address.IsLoopback())
}

var urlKeys = []string{"url", "httpUrl", "serverUrl"}

func (r *reader) readServers(all *document.Node, section string) {
	if r.expect(all, document.Object, "an object that maps names to servers") {
		for _, declaration := range all.Without().Members() {
			r.readServer(declaration, section)
		}
	}
}

// readBareServers reads a plugin's .mcp.json, which needs no "mcpServers" around them.
func (r *reader) readBareServers(root *document.Node) {
	for _, declaration := range root.Items {
		if declaration.Get(append([]string{"command"}, urlKeys...)...) != nil {
			r.readServer(declaration, "")
		}
	}
}

func (r *reader) readServer(declaration *document.Node, section string) {
	if !r.expect(declaration, document.Object, "an object") {
		return
	}
	r.read[declaration] = true
	words := slices.Concat(commandWords(declaration.Get("command")), declaration.Get("args").Values())
	r.launches = append(r.launches, strings.Join(words, "\n"))
	server := Server{
		Name: label(declaration.Key), Section: section, Line: declaration.Line,
		Environment: names(declaration.Get("env")),
		Headers:     append(names(declaration.Get("headers", "http_headers")), names(declaration.Get("env_http_headers"))...),
		Disabled:    declaration.Get("disabled").True() || declaration.Get("enabled").Value() == "false",
		Trusted:     declaration.Get("trust").True(),
		digest:      document.Digest(document.Text(section), document.Text(declaration.Key), declaration),
	}
	if declaration.Get("command") != nil {
		server.Launch = readLaunch(words)
	}
	if address := declaration.Get(urlKeys...); address != nil {
		server.Origin = origin(address.Text)
	} else if i := slices.IndexFunc(words, isWebAddress); i >= 0 && !strings.HasPrefix(server.Package, origin(words[i])) {
		server.Origin = origin(words[i])
	}
	if helper := declaration.Get("headersHelper"); helper != nil {
		r.addHook(server.Name+".headersHelper", helper)
	}
	r.Servers = append(r.Servers, server)
}

func isWebAddress(word string) bool {
	return strings.HasPrefix(word, "https://") || strings.HasPrefix(word, "http://")
}

func names(object *document.Node) []string {
	var names []string
	for _, member := range object.Members() {
		names = append(names, label(member.Key))
	}
	return names
}

// origin cuts an address to its scheme and host, since every other part can be a secret.
func origin(address string) string {
	scheme, rest, found := strings.Cut(address, "://")
	if !found || strings.ContainsAny(scheme, " =:") {
		return "(address)"
	}
	end := strings.IndexAny(rest+"/", "/?#; \\")
	if at := strings.LastIndexByte(rest, '@'); at >= 0 && (at < end || strings.Contains(rest[:end], ":")) {
		if at > end {
			// This is a password with a slash in it, or a port and a path with an "@".
			return label(scheme) + "://…"
		}
		return label(scheme + "://" + rest[at+1:end])
	}
	return label(scheme + "://" + rest[:end])
}
