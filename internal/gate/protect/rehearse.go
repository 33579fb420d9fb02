package protect

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync/atomic"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/ambit/ambit/internal/gate/admit"
	"github.com/ambit/ambit/internal/gate/policy"
	"github.com/ambit/ambit/internal/gate/proxy"
	"github.com/ambit/ambit/internal/gate/receipt"
	"github.com/ambit/ambit/internal/gate/state"
	"github.com/ambit/ambit/internal/gate/upstream"
	"github.com/ambit/ambit/internal/gate/wire"
	"github.com/ambit/ambit/internal/parallel"
)

// Case is one step of a rehearsal.
type Case struct {
	Name      string
	arguments string
	approve   bool
	// runs is how often the handler must have run once the step is over.
	runs int64
}

// Cases are in order: the changed call comes while the approval is unspent.
var Cases = []Case{
	{Name: "a call without an approval is refused", arguments: `{"trial":1}`},
	{Name: "a changed call is refused", arguments: `{"trial":2}`, approve: true},
	{Name: "the approved call runs", arguments: `{"trial":1}`, runs: 1},
	{Name: "the same call is then refused", arguments: `{"trial":1}`, runs: 1},
}

// Rehearse runs the cases for each tool that needs approval, through the real
// proxy, with throwaway keys and state. The server is never called. It returns
// the names of those tools.
func Rehearse(p *policy.Policy, offer *upstream.Offer) (rehearsed []string, err error) {
	entries := map[string]jsontext.Value{}
	for _, entry := range offer.Tools {
		entries[upstream.NameOf(entry)] = entry
	}
	for _, name := range p.Names() {
		if p.Tools[name].NeedsApproval() {
			rehearsed = append(rehearsed, name)
		}
	}
	for i, err := range parallel.Map(rehearsed, func(name string) error { return rehearse(*p, name, entries[name]) }) {
		if err != nil {
			return nil, fmt.Errorf("the check of %q failed: %w", rehearsed[i], err)
		}
	}
	return rehearsed, nil
}

func rehearse(p policy.Policy, name string, entry jsontext.Value) error {
	store, err := state.InMemory()
	if err != nil {
		return err
	}
	defer store.Close()
	tool, keys := p.Tools[name], []receipt.PrivateKey{receipt.NewKey(), receipt.NewKey()}
	tool.Approvers, tool.Limits = nil, nil
	p.Tools, p.Assurance = map[string]policy.Tool{name: tool}, policy.Software
	p.Approvers = map[string][]receipt.PublicKey{"first": {keys[0].Public()}, "second": {keys[1].Public()}}
	gate := admit.New(&p, store)

	clientEnd, front := net.Pipe()
	back, serverEnd := net.Pipe()
	defer clientEnd.Close()
	var runs atomic.Int64
	go standIn(serverEnd, entry, &runs)
	go proxy.New(gate, func(string) {}).ServeStdio(context.Background(), front, front, back)
	client := upstream.NewStdio(clientEnd)

	for _, c := range Cases {
		if c.approve {
			if err := approveFirst(gate, name, keys[:tool.People()]); err != nil {
				return err
			}
		}
		params := wire.Object{}.With("name", wire.Quote(name)).With("arguments", jsontext.Value(c.arguments))
		if _, err := client.Ask(context.Background(), wire.CallTool, params); err != nil {
			return err
		}
		if runs.Load() != c.runs {
			return fmt.Errorf("it is not so that %s", c.Name)
		}
	}
	return nil
}

func approveFirst(gate *admit.Gate, name string, keys []receipt.PrivateKey) error {
	call, err := admit.NewCall(name, jsontext.Value(Cases[0].arguments))
	if err != nil {
		return err
	}
	_, err = gate.Admit(call)
	refusal, ok := errors.AsType[*admit.Refusal](err)
	if !ok {
		return errors.Join(errors.New("the refused call left no request"), err)
	}
	request, err := gate.Request(refusal.Request)
	for _, key := range keys {
		if err == nil {
			_, _, err = gate.Sign(request, key)
		}
	}
	return err
}

// standIn lists one tool, and counts its calls.
func standIn(conn net.Conn, entry jsontext.Value, runs *atomic.Int64) {
	defer conn.Close()
	for lines, out := wire.NewLines(conn, wire.DefaultRequestBytes), wire.NewLineWriter(conn); ; {
		line, _ := lines.Next()
		m, err := wire.FromClient(line)
		if err != nil {
			return
		}
		result := fmt.Appendf(nil, `{"tools":[%s]}`, []byte(entry))
		if m.Method == wire.CallTool {
			runs.Add(1)
			result = []byte(`{"content":[]}`)
		}
		// A list that came over HTTP may span lines.
		_ = (*jsontext.Value)(&result).Compact()
		_ = out.Send(wire.Result(m.ID, result))
	}
}
