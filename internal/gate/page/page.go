// Package page serves the page on which people enrol passkeys and approve calls.
// It holds no authority: all that it does is carry a signature to the state.
package page

import (
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/go-webauthn/webauthn/protocol"
	"github.com/go-webauthn/webauthn/protocol/webauthncose"

	"github.com/ambit/ambit/internal/gate/admit"
	"github.com/ambit/ambit/internal/gate/canon"
	"github.com/ambit/ambit/internal/gate/listen"
	"github.com/ambit/ambit/internal/gate/policy"
	"github.com/ambit/ambit/internal/gate/receipt"
	"github.com/ambit/ambit/internal/secrets"
)

//go:embed assets
var assets embed.FS

const (
	maxBodyBytes = 64 << 10
	contentRules = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)

// Page is the handler.
type Page struct {
	origin string
	// gate reads the policy anew, so that a passkey works as soon as it is pinned.
	gate func() (*admit.Gate, error)
	// token opens the list of requests. One request is opened by its id.
	token string
	// challenge need not be fresh, since enrolment only shows a public key.
	challenge string
	routes    *http.ServeMux
}

// New returns the page for an origin such as http://localhost:7411.
func New(origin string, gate func() (*admit.Gate, error)) *Page {
	p := &Page{origin, gate, rand.Text(), receipt.Challenge([]byte(rand.Text())), http.NewServeMux()}
	for pattern, file := range map[string]string{
		"/{$}": "page.html", "/enrol": "page.html", "/thaw": "page.html", "/requests/{id}": "page.html",
		"/page.js": "page.js", "/page.css": "page.css",
	} {
		p.routes.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) {
			http.ServeFileFS(w, r, assets, "assets/"+file)
		})
	}
	p.routes.Handle("GET /api/enrol", respond(p.enrolment))
	p.routes.Handle("POST /api/enrol", respond(p.enrol))
	p.routes.Handle("GET /api/requests", withGate(p, p.list))
	p.routes.Handle("GET /api/requests/{id}", withGate(p, show))
	p.routes.Handle("POST /api/requests/{id}", withGate(p, approve))
	p.routes.Handle("DELETE /api/requests/{id}", withGate(p, deny))
	p.routes.Handle("GET /api/thaw", withGate(p, frozen))
	p.routes.Handle("POST /api/thaw", withGate(p, thaw))
	return p
}

// Address returns the link that lists the waiting requests.
func (p *Page) Address() string { return p.origin + "/#" + p.token }

func (p *Page) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", contentRules)
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Referrer-Policy", "same-origin")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	_, host, _ := strings.Cut(p.origin, "://")
	origin := r.Header.Get("Origin")
	if r.Host != host && !listen.IsLoopback(r.Host) || origin != p.origin && (origin != "" || r.Method != http.MethodGet) {
		http.Error(w, "Open this page at "+p.origin, http.StatusForbidden)
		return
	}
	r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)
	p.routes.ServeHTTP(w, r)
}

func respond[T any](answer func(*http.Request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		value, err := answer(r)
		if err != nil {
			http.Error(w, secrets.Mask(err.Error()), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.MarshalWrite(w, value)
	}
}

func withGate[T any](p *Page, answer func(*admit.Gate, *http.Request) (T, error)) http.HandlerFunc {
	return respond(func(r *http.Request) (value T, err error) {
		gate, err := p.gate()
		if err != nil {
			return value, err
		}
		return answer(gate, r)
	})
}

type enrolment struct {
	Origin     string                                 `json:"origin"`
	Challenge  string                                 `json:"challenge"`
	Algorithms []webauthncose.COSEAlgorithmIdentifier `json:"algorithms"`
}

func (p *Page) enrolment(*http.Request) (enrolment, error) {
	return enrolment{p.origin, p.challenge, receipt.Algorithms}, nil
}

func (p *Page) enrol(r *http.Request) (receipt.PublicKey, error) {
	credential, err := io.ReadAll(r.Body)
	if err != nil {
		return receipt.PublicKey{}, err
	}
	return receipt.Enrol(credential, p.challenge, p.origin)
}

// summary is a request without its arguments. Its text is spelled out.
type summary struct {
	ID         string   `json:"id"`
	Server     string   `json:"server"`
	Tool       string   `json:"tool"`
	People     int      `json:"people"`
	ApprovedBy []string `json:"approvedBy"`
}

func summarize(r *admit.Request) summary {
	return summary{r.ID, canon.ASCII(r.Server), canon.ASCII(r.Tool), r.People, r.ApprovedBy}
}

func (p *Page) list(gate *admit.Gate, r *http.Request) (all []summary, err error) {
	if subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+p.token)) != 1 {
		return nil, errors.New(`to list the requests, open the link that "ambit-gate serve" printed`)
	}
	err = gate.Pending(func(request *admit.Request) error {
		all = append(all, summarize(request))
		return nil
	})
	return all, err
}

// signing is what the browser needs to have a claim signed.
type signing struct {
	Origin      string                      `json:"origin"`
	Draft       receipt.Receipt             `json:"draft"`
	Challenge   string                      `json:"challenge"`
	Credentials []protocol.URLEncodedBase64 `json:"credentials"`
}

func signingOf(gate *admit.Gate, claim receipt.Claim, signers []policy.Signer) (signing, error) {
	draft, err := gate.Draft(claim, gate.Policy.Page)
	s := signing{Origin: gate.Policy.Page, Draft: draft, Challenge: receipt.Challenge(draft.Payload)}
	for _, signer := range signers {
		if signer.Key.IsPasskey() {
			s.Credentials = append(s.Credentials, signer.Key.Credential)
		}
	}
	return s, err
}

type shown struct {
	summary
	signing
	Lines []admit.Line `json:"lines"`
}

func show(gate *admit.Gate, r *http.Request) (shown, error) {
	request, err := gate.Request(r.PathValue("id"))
	if err != nil {
		return shown{}, err
	}
	s, err := signingOf(gate, request.Claim, request.Signers)
	return shown{summarize(request), s, request.Lines()}, err
}

func approve(gate *admit.Gate, r *http.Request) (summary, error) {
	var signed receipt.Receipt
	if err := json.UnmarshalRead(r.Body, &signed); err != nil {
		return summary{}, err
	}
	request, err := gate.Approve(r.PathValue("id"), signed)
	if err != nil {
		return summary{}, err
	}
	return summarize(request), nil
}

var done = jsontext.Value("{}")

func deny(gate *admit.Gate, r *http.Request) (jsontext.Value, error) {
	return done, gate.Deny(r.PathValue("id"), "")
}

func frozen(gate *admit.Gate, _ *http.Request) (signing, error) {
	claim, err := gate.ThawClaim()
	if err != nil {
		return signing{}, err
	}
	return signingOf(gate, claim, gate.Policy.Pinned())
}

func thaw(gate *admit.Gate, r *http.Request) (jsontext.Value, error) {
	var signed receipt.Receipt
	if err := json.UnmarshalRead(r.Body, &signed); err != nil {
		return nil, err
	}
	return done, gate.Thaw(signed)
}
