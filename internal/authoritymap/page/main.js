// The summary, the findings, the changes and the blind spots.

function showCounts() {
  const tile = (tone, n, label, note, onclick) =>
    button(
      `tile.${n ? tone : "none"}`,
      onclick,
      el("span.figure", n.toLocaleString("en")),
      el("span.tile-text", el("strong", label), el("span.muted", note)),
    );
  const findings = data.rules.flatMap((rule) => rule.findings.map(() => rule.severity));
  const worst = findings[0];
  const tiles = decisionOrder.map((decision) => {
    const { tone, label, meaning } = decisions[decision];
    const decided = actions.filter((action) => action.decision === decision);
    const aside = decision === "pass_through" && decided.some((action) => action.indirect.length > 0);
    return tile(tone, decided.length, label, aside ? "reads, apart from a cache, a login or the like" : meaning, () =>
      listActions({ decision }),
    );
  });
  tiles.push(
    tile(
      worst,
      findings.length,
      "Findings",
      worst ? `${findings.filter((severity) => severity === worst).length} ${worst}` : "no rule matched",
      () => goTo("findings"),
    ),
    tile("neutral", data.blindSpots.length, "Blind spots", "not understood", () => goTo("blind-spots")),
  );
  if (data.forbidden.length > 0)
    tiles.push(tile("critical", data.forbidden.length, "Forbidden", "by the policy", () => goTo("forbidden")));
  if (data.baseline)
    tiles.push(tile("mark", data.changeCount, "Changes", "since the baseline", () => goTo("changes")));
  byId("counts").append(...tiles);
}

function showFindings() {
  byId("finding-list").append(
    paged(el("div"), data.rules, 11, (rule) => lightsUp(ruleButton(rule), memberPairs(rule.findings), rule)),
    el(
      "p.muted",
      data.rules.length === 0 && "No rule matched. ",
      data.ignored > 0 && `${count(data.ignored, "finding")} silenced by ignore entries.`,
    ),
  );
}

function showChanges() {
  byId("changes").hidden = !data.baseline;
  if (data.changes.length === 0)
    return byId("change-list").append(el("p.muted", `Nothing that needs review has changed since ${data.baseline}.`));
  byId("change-list").append(
    el(
      "div.entry.verdict",
      el("p", el("strong", data.verdict)),
      data.summary.map((point) => el("p", el("strong", `${point.label}: `), point.text)),
    ),
    paged(el("div"), data.changes, 8, changeEntry),
    el("div.entry", el("p", "Once you have read them all, this accepts every change:"), commandBox(data.acceptAll)),
  );
}

function showForbidden() {
  byId("forbidden").hidden = data.forbidden.length === 0;
  byId("forbidden-list").append(
    el("p.muted", "No lock accepts these, and “ambit diff” fails on them."),
    paged(el("div"), data.forbidden, 4, changeEntry),
  );
}

function byReason(spots, first) {
  const spot = (entry) =>
    el(
      "div",
      el("p", capital(entry.detail), " ", el("code.muted", position(entry))),
      entry.expression && el("code.quoted", entry.expression),
    );
  return [...groupBy(spots, (entry) => entry.reason)].map(([reason, entries]) =>
    el(
      "div.entry.spots",
      el("p", el("strong", sentence(reason)), " ", el("span.tag", String(entries.length))),
      paged(el("div"), entries, first, spot),
    ),
  );
}

function showAgentSettings() {
  byId("settings").hidden = data.agentSettings.length === 0;
  byId("setting-list").append(...byReason(data.agentSettings, 3));
}

function showBlindSpots() {
  if (data.blindSpots.length > 0) {
    byId("blind-list").append(
      el("p.muted", "Each of these may give an agent tools that this map does not show."),
      ...byReason(data.blindSpots, 1),
    );
  }
  const unread = actions.filter((action) => !action.hasCode).length;
  byId("coverage").textContent = [
    data.blindSpots.length === 0 && "Nothing that looks like a tool was left unresolved.",
    unread > 0 && `For ${count(unread, "action")} no handler was read, only the declaration.`,
    data.leftOut.length > 0 &&
      `Left out: ${data.leftOut.map((left) => `${words(left.reason)} (${left.count})`).join(", ")}.`,
    "What an agent does at run time is never visible here.",
  ]
    .filter(Boolean)
    .join(" ");
}

document.title = `${data.title} · Authority Map`;
byId("title").textContent = data.title;
const holders = scopes.filter((scope) => scope.actions.length > 0);
byId("subtitle").textContent =
  `${data.census.replace(/\d+/g, (n) => Number(n).toLocaleString("en"))}` +
  ` in ${count(holders.length, "scope")} · ${count(data.files, "file")} read`;
byId("version").textContent = `Made by Ambit ${data.version}.`;
showCounts();
showFindings();
showForbidden();
showChanges();
showBlindSpots();
showAgentSettings();
setUpActions();
setUpPicture();
setUpPanel();
byId("term-list").append(facts(Object.entries(terms)));
// Following the link would replace the view in the address.
byId("skip").onclick = (event) => {
  event.preventDefault();
  goTo("actions");
};
