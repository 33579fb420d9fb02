package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/ambit/ambit/internal/document"
	"github.com/ambit/ambit/internal/gate/admit"
	"github.com/ambit/ambit/internal/gate/policy"
	"github.com/ambit/ambit/internal/gate/receipt"
	"github.com/ambit/ambit/internal/gate/state"
	"github.com/ambit/ambit/internal/gate/upstream"
)

// places are where the policy and the state are.
type places struct {
	*console
	policy, state string
}

func addPlaces(c *console, flags *pflag.FlagSet) *places {
	p := &places{console: c}
	flags.StringVar(&p.policy, "policy", policy.FileName, "the policy's `FILE`")
	flags.StringVar(&p.state, "state", "",
		"the state's `PATH`, or a postgres:// URL (default: the policy's path, ending in .db)")
	return p
}

func (p *places) location() string { return cmp.Or(p.state, policy.Beside(p.policy, ".db")) }

// withState runs work on a gate that has no policy.
func (p *places) withState(work func(*admit.Gate) error) error {
	// A freeze in the wrong folder must not look like a success.
	if _, err := os.Stat(p.policy); err != nil && p.state == "" {
		if _, err := os.Stat(p.location()); err != nil {
			return fmt.Errorf("there is no %s and no state beside it; give --policy or --state", p.policy)
		}
	}
	store, err := state.Open(p.location())
	if err != nil {
		return err
	}
	defer store.Close()
	// A mistyped place would otherwise look like a gate with nothing to report.
	if store.New {
		p.note("made a new, empty state in " + state.Describe(p.location()))
	}
	return work(admit.New(nil, store))
}

func (p *places) withGate(work func(*admit.Gate) error) error {
	loaded, err := policy.Load(p.policy)
	if err != nil {
		return err
	}
	return p.withState(func(gate *admit.Gate) error {
		gate.Policy = loaded
		return work(gate)
	})
}

func readKey(path string) (key receipt.PrivateKey, err error) {
	if path == "" {
		return key, errors.New(`give your key with --key FILE, or use a passkey on the page of "ambit-gate serve"`)
	}
	data, err := policy.ReadFile(path)
	if err != nil {
		return key, err
	}
	if key, err = receipt.ParsePrivateKey(document.Decode(data)); err != nil {
		return key, fmt.Errorf("%s: %w", path, err)
	}
	return key, nil
}

// server holds the flags of a command that asks a server what it offers.
type server struct {
	*console
	url, protocol string
	headers       []string
	timeout       time.Duration
}

func addServer(c *console, flags *pflag.FlagSet) *server {
	s := &server{console: c}
	flags.StringVar(&s.url, "url", "", "reach the server over Streamable HTTP at `URL`, in place of a command")
	flags.StringArrayVar(&s.headers, "header", nil, "with --url, send `'NAME: VALUE'` (repeatable)")
	flags.StringVar(&s.protocol, "protocol", "", "speak this `REVISION` of MCP, such as 2026-07-28")
	flags.DurationVar(&s.timeout, "timeout", time.Minute, "give up on the server after this `TIME`")
	return s
}

func oneServer(url string, command []string) error {
	if (url == "") == (len(command) == 0) {
		return errors.New(`give either the server's command after "--", or its --url`)
	}
	return nil
}

func (s *server) survey(command []string) (*upstream.Offer, error) {
	if err := oneServer(s.url, command); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), s.timeout)
	defer cancel()
	offer, err := s.ask(ctx, command)
	if err != nil && ctx.Err() != nil {
		return nil, fmt.Errorf("the server did not answer within %s; see --timeout", s.timeout)
	}
	return offer, err
}

func (s *server) ask(ctx context.Context, command []string) (*upstream.Offer, error) {
	if s.url == "" {
		process, err := upstream.Start(command, s.stderr)
		if err != nil {
			return nil, err
		}
		defer context.AfterFunc(ctx, func() { _ = process.Stop() })()
		offer, err := upstream.Survey(ctx, upstream.NewStdio(process), s.protocol)
		if ended := process.Stop(); err != nil {
			return nil, errors.Join(err, ended)
		}
		return offer, nil
	}
	endpoint, err := upstream.NewEndpoint(s.url)
	if err != nil {
		return nil, err
	}
	client := &upstream.HTTP{Endpoint: endpoint, Header: http.Header{}}
	for _, header := range s.headers {
		name, value, ok := strings.Cut(header, ":")
		if !ok {
			return nil, errors.New("--header takes 'NAME: VALUE'")
		}
		client.Header.Add(name, strings.TrimSpace(value))
	}
	defer client.End(ctx)
	return upstream.Survey(ctx, client, s.protocol)
}
