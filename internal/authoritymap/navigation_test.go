package authoritymap

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
)

const (
	panelTitle = `document.querySelector("#details[open] h2")?.textContent`
	listState  = `[document.querySelector("#decision").value, document.querySelector("#search").value,
		document.querySelectorAll(".action").length]`
)

// becomes waits, since a step through the history ends after the call that starts it.
func (b tab) becomes(expression, want string) {
	b.Helper()
	for deadline := time.Now().Add(20 * time.Second); b.eval(expression) != want && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	b.want(expression, want)
}

type point struct{ x, y float64 }

// place scrolls to the first element that matches, and returns a point near its left edge.
func (b tab) place(selector string) point {
	b.Helper()
	element := fmt.Sprintf("document.querySelector(%q)", selector)
	b.eval(element + `.scrollIntoView({block: "center"})`)
	x, _ := strconv.ParseFloat(b.eval(element+".getBoundingClientRect().left"), 64)
	y, _ := strconv.ParseFloat(b.eval(element+".getBoundingClientRect().top"), 64)
	return point{x + 8, y + 8}
}

// drag presses the mouse at one point and lets go at another, as the nth click in a row.
func (b tab) drag(from, to point, nth int64) {
	b.Helper()
	for _, event := range []input.DispatchMouseEventParams{
		{Type: "mousePressed", X: from.x, Y: from.y},
		{Type: "mouseMoved", X: to.x, Y: to.y},
		{Type: "mouseReleased", X: to.x, Y: to.y},
	} {
		event.Button, event.ClickCount = "left", nth
		if _, err := chromedp.Call(b.ctx, input.DispatchMouseEvent, event); err != nil {
			b.Fatal(err)
		}
	}
}

func testChangesOpen(b tab) {
	m := sample(b.T)
	former := *m.Inventory
	former.Actions = slices.DeleteFunc(slices.Clone(former.Actions), func(a inventory.Action) bool {
		return a.Name == "issue_refund"
	})
	m.Baseline = "ambit.lock.json"
	m.Changes = baseline.Diff(
		baseline.New(assess(b.T, &former), baseline.Options{}), baseline.New(m.Assessment, baseline.Options{}))
	m.Forbidden = []baseline.Change{{
		Kind: baseline.Forbidden, Severity: composition.Critical, Actions: []string{"issue_refund"}, Message: "No refunds.",
	}}
	b.open(m)
	b.shows("#changes .verdict", "The agent can do more than before.", `"issue_refund" is a new tool`)
	b.shows("#changes .lines .came", "+ issue_refund(")
	b.shows(".tile.critical:has(+ .mark)", "1Forbidden")
	b.press("#forbidden .chip")
	b.shows("#details", "Forbidden by policy", "No refunds.")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.shows("#changes .entry:not(:has(.rule)) .chip", "issue_refundNew")
	b.press("#changes .entry:not(:has(.rule)) .chip")
	b.want(panelTitle, "issue_refund")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.shows("#changes .rule + .chips", "issue_refund")
	b.press("#changes .rule")
	b.want(panelTitle, b.eval(`document.querySelector("#changes .rule-title").textContent`))
}

func testBorrowedActions(b tab) {
	inv := &inventory.Inventory{
		Scopes: []inventory.Scope{
			{Key: "boss", Kind: inventory.ScopeAgent, Reaches: []string{"reader", "runner"}},
			{Key: "reader", Kind: inventory.ScopeAgent},
			{Key: "runner", Kind: inventory.ScopeAgent},
		},
		Actions: []inventory.Action{
			{Name: "look", Scope: "reader", Capabilities: []string{"untrusted_input"}},
			{Name: "work", Scope: "runner", Capabilities: []string{"code_execution"}},
		},
	}
	b.open(Map{Assessment: assess(b.T, inv)})
	b.shows(".node.scope", "boss", "0 actions", "2 through others")
	b.count("#picture .joins", 1)
	b.press(".node.scope")
	b.count(".node.scope", 1)
	b.shows("#picture", "look", "work")
	b.want(`document.querySelector("#picture .joins").getBBox().height > 0`, "true")
	b.press(".node.scope")
	b.count(".action", 2)
}

func testAddress(b tab) {
	b.open(sample(b.T))
	b.press(".tile.gate")
	gated := b.eval(listState)
	b.search("refund card")
	b.want(listState, "gate,refund card,1")
	b.press(".action")
	b.do(chromedp.Reload())
	b.want(listState, "gate,refund card,1")
	b.want(panelTitle, "issue_refund")
	b.eval("history.back()")
	b.becomes(panelTitle, "undefined")
	b.eval("history.back()")
	b.becomes(listState, gated)
	b.eval("history.back()")
	b.becomes(listState, ",,12")
	b.eval("history.forward()")
	b.becomes(listState, gated)
	b.press("#skip")
	b.want("location.hash", "#decision=gate")

	// An address from another map filters nothing unseen.
	b.eval(`location.hash = "decision=x&scope=x&capability=x&action=x&picture=x&changed=1"`)
	b.becomes(listState, ",,12")
}

func testIndirectWrite(b tab) {
	m := Map{Assessment: assess(b.T, listed(b.T, "a.json", []byte(`[{"name": "get_tide", "description": "Gets it."}]`)))}
	m.Actions[0].Can = []composition.Capability{{Name: "file_system_write", Indirect: true}}
	b.open(m)
	b.shows(".tile.pass", "1Pass", "apart from a cache")
	b.shows(".action", "file system write (indirect)")
	b.count(".link.indirect", 1)
	b.press(".action")
	b.shows("#details .aside", "file system write", "a cache or a login")
}

func testPanelBack(b tab) {
	b.open(sample(b.T))
	b.press("#finding-list .rule")
	rule := b.eval(panelTitle)
	b.count("#details .back", 0)
	b.press("#details .chip")
	b.count("#details h2.name", 1)
	b.press("#details .back")
	b.becomes(panelTitle, rule)
	b.press("#details .close")
	b.want(`[document.querySelector("#details").open, location.hash]`, "false,")
}

func testPointer(b tab) {
	b.open(sample(b.T))
	// The row's start is where the backdrop will be.
	beside := b.place(".action")
	b.drag(beside, beside, 1)
	b.drag(beside, beside, 2)
	b.count("#details[open]", 1)
	inside := b.place("#details .lead")
	b.drag(inside, beside, 1)
	b.drag(beside, inside, 1)
	b.count("#details[open]", 1)
	b.drag(beside, beside, 1)
	b.drag(beside, beside, 2)
	b.count("#details[open]", 0)
}

func testPanelOnPhone(b tab) {
	b.open(sample(b.T))
	b.do(chromedp.EmulateViewport(360, 500))
	b.press(".action")
	b.eval(`document.querySelector("#details").scrollTop = 9999`)
	b.want(`((panel) => [panel.scrollTop > 0, panel.scrollWidth <= innerWidth])(document.querySelector("#details"))`,
		"true,true")
	b.want(`((box) => [box.top >= 0, box.height >= 44])(document.querySelector(".close").getBoundingClientRect())`,
		"true,true")
	b.eval("history.back()")
	b.becomes(panelTitle, "undefined")
}

func testTerms(b tab) {
	b.open(sample(b.T))
	b.shows("#terms", "class_aOne named person", "quorumTwo people")
	b.search("issue_refund")
	b.press(".action")
	b.shows("#details dl", "class_aOne named person", "What an approval should name")
}
