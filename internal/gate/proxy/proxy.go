// Package proxy relays between an MCP client and a server. It checks every
// call on the way in, and hides what was not reviewed on the way out.
package proxy

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/ambit/ambit/internal/gate/admit"
	"github.com/ambit/ambit/internal/gate/policy"
	"github.com/ambit/ambit/internal/gate/upstream"
	"github.com/ambit/ambit/internal/gate/wire"
)

// Proxy is the part of the relay that is the same on every transport.
type Proxy struct {
	// MaxRequestBytes bounds a client's message.
	MaxRequestBytes int

	gate   *admit.Gate
	policy *policy.Policy
	note   func(text string)
	// ownID starts the ids of the gate's own requests.
	ownID string
	// generation rises whenever the server's list may have changed.
	generation atomic.Int64
	holding    atomic.Int64

	views         table[*view]
	noted         table[bool]
	questions     table[chan bool]
	holds         table[context.CancelFunc]
	continuations table[continuation]
	tasks         table[*admit.Admission]
	// interrupted holds the requests of admitted calls that the client cancelled.
	interrupted table[bool]
}

// New returns a proxy that tells its operator things through note.
func New(gate *admit.Gate, note func(text string)) *Proxy {
	return &Proxy{
		MaxRequestBytes: wire.DefaultRequestBytes, gate: gate, policy: gate.Policy, note: note,
		ownID: "ambit-gate-" + rand.Text()[:8] + "-",
	}
}

// noteOnce keeps a fault that lasts from filling the log.
func (p *Proxy) noteOnce(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if _, known := p.noted.get(text); !known {
		p.noted.put(text, true)
		p.note(text)
	}
}

func (p *Proxy) newID() jsontext.Value { return wire.Quote(p.ownID + rand.Text()) }

// call is a client's call of a tool, with what its transport knows.
type call struct {
	*wire.Message
	tool string
	// session keeps apart the ids of different clients, and credential the lists that they are shown.
	session, credential string
	// opensURLs is true if the client said in its handshake that it can send its user to a page.
	opensURLs bool
	// ask reaches the server as this client.
	ask upstream.Ask
	// checkHeaders, if not nil, compares the headers that mirror arguments.
	checkHeaders func(mirrors []mirror) error
}

func (c *call) stateless() bool { return c.Params.At("_meta", wire.MetaVersion) != nil }

// verdict has one of forward, reply and hold set.
type verdict struct {
	// forward goes to the server. With it, admission is set unless the call passes through.
	forward   []byte
	admission *admit.Admission
	// reply goes to the client, for the reason in cause, if any.
	reply []byte
	cause error
	// hold is the request whose approval the call should wait for.
	hold string
}

// decide judges a call. Unless mayHold is set, the verdict is final.
func (p *Proxy) decide(ctx context.Context, c *call, mayHold bool) verdict {
	tool, pinned := p.policy.Tools[c.tool]
	var mirrors []mirror
	if pinned {
		offered, err := p.offered(ctx, c, tool.NeedsApproval())
		if rejection, ok := errors.AsType[*upstream.Rejection](err); ok && rejection.Body != nil {
			return verdict{reply: wire.Failure(c.ID, rejection.Body), cause: err}
		} else if err != nil {
			p.noteOnce("cannot list the server's tools: %v", err)
			text := "did not run the call: the server's tools could not be listed"
			return verdict{reply: wire.Error(c.ID, wire.CodeRefused, text), cause: err}
		}
		mirrors, pinned = offered[c.tool]
	}
	if !pinned {
		text := fmt.Sprintf("unknown tool %.200q: it was not reviewed, or it has changed since", c.tool)
		return verdict{reply: wire.Error(c.ID, wire.CodeInvalidParams, text)}
	}
	if c.checkHeaders != nil {
		if err := c.checkHeaders(mirrors); err != nil {
			return verdict{reply: wire.Error(c.ID, wire.CodeHeaderMismatch, err.Error()), cause: errHeaders}
		}
	}
	if tool.Decision == policy.PassThrough {
		return verdict{forward: c.Raw}
	}
	admitted, err := p.admit(c)
	if err == nil {
		return admitted
	}
	refusal, ok := errors.AsType[*admit.Refusal](err)
	if !ok {
		p.noteOnce("refused a call, since the state failed: %v", err)
		refusal = &admit.Refusal{Reason: "the gate cannot record it"}
	}
	if refusal.Request != "" && mayHold {
		if asked, ok := p.sendToPage(c, refusal.Request); ok {
			return asked
		}
	}
	return p.refuse(c, refusal)
}

// callMembers are those whose meaning the gate knows. Any other could change what an approved call does.
var callMembers = []string{"name", "arguments", "_meta", "task", "requestState", "inputResponses"}

func (p *Proxy) admit(c *call) (verdict, error) {
	for _, member := range c.Params {
		if !slices.Contains(callMembers, member.Name) {
			return verdict{}, &admit.Refusal{Reason: fmt.Sprintf("no approval covers its member %.80q", member.Name)}
		}
	}
	exact, err := admit.NewCall(c.tool, c.Params.Get("arguments"))
	if err != nil {
		return verdict{}, err
	}
	if resumed, ok, err := p.resume(c, exact); ok {
		return resumed, err
	}
	admission, err := p.gate.Admit(exact)
	forward := c.Raw
	// The server has asked nothing yet, so these answer the gate, or nobody approved them.
	if c.Params.Get("requestState") != nil || c.Params.Get("inputResponses") != nil {
		forward = c.Envelope.With("params", c.Params.With("requestState", nil).With("inputResponses", nil).JSON()).JSON()
	}
	return verdict{forward: forward, admission: admission}, err
}

// refuse answers with a result, which the model reads, and not with an error, which it may not.
func (p *Proxy) refuse(c *call, refusal *admit.Refusal) verdict {
	text := fmt.Sprintf("ambit-gate did not run %s: %s.", c.tool, refusal.Reason)
	if refusal.Request != "" {
		how := "with: ambit-gate approve " + refusal.Request + " --key FILE"
		if page := p.policy.PageOf(p.policy.Tools[c.tool], refusal.Request); page != "" {
			how = "at " + page
		}
		text += fmt.Sprintf(" This is request %s. Ask the user to review it %s\n"+
			"Once it is approved, make the same call again, with the same arguments.", refusal.Request, how)
	}
	content := fmt.Appendf(nil, `[{"type":"text","text":%s}]`, []byte(wire.Quote(text)))
	result := wire.Object{}.With("content", content).With("isError", jsontext.Value("true"))
	if c.stateless() {
		result = result.With("resultType", wire.Quote("complete"))
	}
	return verdict{reply: wire.Result(c.ID, result.JSON())}
}
