
// The list of actions, with its search and filters.

const textFilters = ["search", "decision", "capability", "scope"];
// among is the set of actions that was picked in the picture, if any.
let among = null;

function actionRow(action) {
  return button("action", () => showAction(action), decisionBadge(action.decision),
    el("span.action-text", el("span.entry-head", el("span.name", action.name), markBadge(action.mark), [...action.rules].map(ruleNumber)),
      el("span.muted.clip", action.description.slice(0, 300))),
    el("span.chips", action.capabilities.map((name) => el("span.tag", words(name)))),
    el("span.where.muted", scopes.length > 1 && el("span.clip", action.scope.name), el("code.clip", { title: position(action) }, position(action).split("/").at(-1))));
}

function filterActions() {
  const [search, decision, capability, scope] = textFilters.map((id) => byId(id).value);
  const terms = search.toLowerCase().split(/\s+/);
  const changed = byId("changed").checked;
  const matches = actions.filter((action) =>
    terms.every((term) => action.text.includes(term)) &&
    (!decision || action.decision === decision) &&
    (!capability || action.capabilities.includes(capability)) &&
    (!scope || action.scope === scopes[scope]) &&
    (!changed || action.mark) &&
    (!among || among.has(action)));
  const filtered = Boolean(search || decision || capability || scope || changed || among);
  byId("clear").hidden = !filtered;
  byId("matches").textContent = (filtered ? `${matches.length.toLocaleString("en")} of ` : "") + count(actions.length, "action") + (among ? ", picked in the picture" : "");
  byId("action-list").replaceChildren(matches.length ? paged(el("div.action-rows"), matches, 50, actionRow) : el("p.muted", "No action matches."));
}

// listActions replaces the filters, and moves to the list.
function listActions(filters) {
  for (const id of textFilters) byId(id).value = filters[id] ?? "";
  byId("changed").checked = false;
  among = filters.among ?? null;
  filterActions();
  goTo("actions");
}

function setUpActions() {
  fillSelect(byId("decision"), "Any decision", decisionOrder.map((decision) => [decision, decisions[decision].label]));
  fillSelect(byId("capability"), "Any capability", unique(actions.flatMap((action) => action.capabilities)).sort().map((name) => [name, sentence(name)]));
  fillSelect(byId("scope"), "Any scope", scopeOptions());
  byId("changed-label").hidden = !data.baseline;
  for (const id of [...textFilters, "changed"]) byId(id).oninput = filterActions;
  byId("clear").onclick = () => listActions({});
  document.onkeydown = (event) => {
    if (event.key === "/" && !dialog.open && !event.target.matches("input, select")) {
      event.preventDefault();
      byId("search").focus();
    }
  };
  filterActions();
}
