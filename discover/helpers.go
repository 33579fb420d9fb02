package discover

import (
	"fmt"
	"maps"
	"runtime/debug"
	"sync"

	"github.com/ambit/ambit/discover/internal/eval"
)

// helperReader reads helpers on another core while the handlers are read. It has
// an evaluator of its own, and takes them in the order in which the handlers ask
// for them, so that no result depends on timing.
type helperReader struct {
	*reacher
	asked chan eval.Helper
	// fault yields what went wrong, or "", once all are read.
	fault chan string
	// mutex guards shared, the symbols that both reachers refer to.
	mutex  sync.Mutex
	shared map[eval.Helper]*Symbol
}

// withHelpers calls read, and has the helpers that it refers to read by the time that it returns.
func (r *reacher) withHelpers(read func()) {
	if !r.corpus.Dominant {
		read()
		return
	}
	h := &helperReader{
		reacher: newReacher(r.newScanner(r.corpus)), asked: make(chan eval.Helper, 16*len(r.definitions)),
		fault: make(chan string, 1), shared: map[eval.Helper]*Symbol{},
	}
	h.claimed, h.scopeNodes, h.helpers, r.helpers = r.claimed, r.scopeNodes, h, h
	go h.readAsked()
	func() {
		defer close(h.asked)
		read()
	}()
	if fault := <-h.fault; fault != "" {
		panic(fault)
	}
	r.pending = append(r.pending, h.pending...)
	maps.Copy(r.nodes, h.nodes)
	maps.Copy(r.digests, h.digests)
	maps.Copy(r.relied, h.relied)
}

func (h *helperReader) readAsked() {
	defer close(h.fault)
	defer func() {
		if fault := recover(); fault != nil {
			h.fault <- fmt.Sprintf("%v\n%s", fault, debug.Stack())
			for range h.asked { //nolint:revive // The other reacher must not be left waiting.
			}
		}
	}()
	for helper := range h.asked {
		h.eval.Budget(h.options.Limits.Steps)
		h.helper(helper)
		h.readPending()
	}
}

func (r *reacher) helper(helper eval.Helper) *Symbol {
	h := r.helpers
	if h == nil {
		return r.symbol(code{helper.Node, r.shallow.FrameOf(helper)})
	}
	symbol := h.symbolFor(helper)
	switch {
	case r.nodes[symbol] != nil:
	case r == h.reacher:
		r.add(symbol, code{helper.Node, r.shallow.FrameOf(helper)})
	default:
		r.nodes[symbol] = helper.Node
		h.asked <- helper
	}
	return symbol
}

func (h *helperReader) symbolFor(helper eval.Helper) *Symbol {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.shared[helper] == nil {
		h.shared[helper] = newSymbol(helper.Node)
	}
	return h.shared[helper]
}
