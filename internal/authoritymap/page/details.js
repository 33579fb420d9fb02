// The panel for one action or one rule.

const dialog = byId("details");

const openPanel = (panel) => go({ action: "", rule: "", ...panel }, { fromPanel: dialog.open });
const showAction = (action) => openPanel({ action: action.id });
const showRule = (rule) => openPanel({ rule: rule.id });
const closePanel = () => go({ action: "", rule: "" });

function setUpPanel() {
  // A drag that starts or ends in the panel also gives a click on the dialog.
  const beside = (event) => event.target === dialog && event.clientX < dialog.getBoundingClientRect().left;
  let pressedBeside = false;
  dialog.onpointerdown = (event) => (pressedBeside = beside(event));
  dialog.onclick = (event) => pressedBeside && beside(event) && closePanel();
  dialog.oncancel = closePanel;
  // The browser may close it without asking first.
  dialog.onclose = () => dialog.open || closePanel();
  follow(["action", "rule"], () => {
    const action = actions.find(({ id }) => id === view.get("action"));
    const rule = data.rules.find(({ id }) => id === view.get("rule"));
    if (action) fillAction(action);
    else if (rule) fillRule(rule);
    else dialog.close();
  });
}

function showDetails(title, badges, ...parts) {
  const back = history.state?.fromPanel && button("plain.back", () => history.back(), "← Back");
  const close = button("plain.close", closePanel, "Close");
  dialog.replaceChildren(
    el("nav.bar", back, close),
    el("div.panel", el("header", el("p.entry-head", badges), title), ...parts),
  );
  title.id = "details-title";
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  (back || close).focus();
}

const part = (title, ...content) => content.flat().some(Boolean) && el("section", el("h3", title), ...content);
const facts = (pairs) =>
  el(
    "dl",
    pairs.flatMap(([term, value]) => (value ? [el("dt", term), el("dd", value)] : [])),
  );

function evidenceEntry(evidence) {
  if (!evidence.path?.length) return el("p", el("q", evidence.text), ` in its ${evidence.source}`);
  return el(
    "ol.path",
    evidence.path.map((step) => el("li", el("code", step.name), " ", el("code.muted", position(step)))),
  );
}

const flowEntry = (flow) => el("div.entry", el("p", flow.text), evidenceEntry(flow));

function parameterEntry(parameter) {
  const notes = [parameter.type, parameter.required && "required", parameter.constrained && "constrained"].filter(
    Boolean,
  );
  return el(
    "div.entry",
    el("p.entry-head", el("code.name", parameter.name), el("span.muted", notes.join(" · "))),
    parameter.description && el("p.prose", parameter.description),
  );
}

function fillAction(action) {
  const judged = action.classification;
  const approval =
    { always: "Always asked", never: "Turned off" }[action.approval] ?? (action.approval && "Asked on a condition");
  showDetails(
    el("h2.name", action.name),
    [decisionBadge(action.decision), markBadge(action.mark)],
    el("p.lead", judged.reason, " ", judged.why),
    action.decision === "pass_through" &&
      action.indirect.length > 0 &&
      el(
        "p.quoted.aside",
        `It passes although its code reaches this: ${action.indirect.map(words).join(", ")}. ${terms.Indirect}`,
      ),
    facts([
      ["Decision", explained(decisions[action.decision].label, terms[decisions[action.decision].label])],
      [
        "Confidence",
        explained(
          sentence(judged.confidence) + (action.found === "high" ? "" : `; ${action.found} that it is a tool`),
          terms.Confidence,
        ),
      ],
      [
        "Material fields",
        judged.required_fields?.length &&
          explained(
            el(
              "span.chips",
              judged.required_fields.map((field) => el("code.tag", field)),
            ),
            terms["Material fields"],
          ),
      ],
      [
        "Assurance",
        judged.assurance_class && explained(el("code", judged.assurance_class), assurances[judged.assurance_class]),
      ],
      ["Scope", explained(action.scope.key, capital(`${scopeKinds[action.scope.kind] ?? "a package"}.`))],
      ["Hands work to", action.scope.reaches?.join(", ")],
      ["Defined at", el("code", position(action))],
      ["Route", action.route && el("code", `${action.route.method} ${action.route.path}`)],
      ["Approval", approval],
      [
        "Its own hints",
        Object.entries(action.hints)
          .map(([hint, value]) => `${hint}: ${value}`)
          .join(", "),
      ],
      ["Hosts", action.hosts?.join(", ")],
    ]),
    part(
      "Forbidden by policy",
      action.forbidden.map((violation) => changeEntry(violation, action)),
    ),
    part(
      "Changes since the baseline",
      action.changes.map((change) => changeEntry(change, action)),
    ),
    part("Findings", [...action.rules].map(ruleButton)),
    part("Where its arguments go", action.flows && paged(el("div"), action.flows, 10, flowEntry)),
    part(
      "What it can do",
      action.can.map((capability) =>
        el(
          "div.entry",
          el("p.entry-head", el("strong", sentence(capability.name)), el("span.muted", data.meanings[capability.name])),
          capability.indirect && el("p", el("span.tag", "Indirect"), " ", terms.Indirect),
          capability.evidence.map(evidenceEntry),
        ),
      ),
      action.can.length === 0 && el("p", "No known capability was found."),
      !action.hasCode && el("p.muted", "No handler was read, so this rests on what the tool declares."),
    ),
    action.protect &&
      part(
        "Protect it",
        el("p", "ambit-gate runs this tool only once a person approves the call. Fill in the approver and the server:"),
        commandBox(action.protect[0]),
        el("p", "Read ambit-gate.json, then record the review:"),
        commandBox(action.protect[1]),
      ),
    part("What the model is told", action.description && el("p.prose.quoted", action.description)),
    part("Parameters", action.parameters.length > 0 && paged(el("div"), action.parameters, 30, parameterEntry)),
  );
}

const scopeSubject = (finding) =>
  scopes.length > 1
    ? finding.scope.name
    : count(unique(finding.members.map((member) => member.action)).length, "action");

function ruleButton(rule) {
  const tools = rule.findings[0].tool;
  const subject =
    rule.findings.length > 1
      ? count(rule.findings.length, tools ? "action" : "scope")
      : tools || scopeSubject(rule.findings[0]);
  return button(
    "rule",
    () => showRule(rule),
    ruleNumber(rule),
    el(
      "span.rule-text",
      el("span.rule-title", rule.title),
      el("span.muted.clip", el(`span.severity.${rule.severity}`, sentence(rule.severity)), ` · ${subject}`),
    ),
    markBadge(rule.findings.some((finding) => finding.new) && "new"),
  );
}

// combination draws a finding as its roles, joined, with the actions that play each.
function combination(finding, severity) {
  const roles = [...groupBy(finding.members, (member) => member.role)].map(([role, members]) =>
    el(
      "div.role",
      el("p.role-name", sentence(role)),
      finding.tool
        ? members[0].evidence.slice(0, 2).map(evidenceEntry)
        : paged(el("div.chips"), members, 6, (member) => actionChip(member.action)),
    ),
  );
  const head = finding.tool
    ? unique(finding.members.map((member) => member.action))
        .slice(0, 5)
        .map(actionChip)
    : el("strong", finding.scope.name);
  const notes = [
    finding.tool && scopes.length > 1 && `in ${finding.scope.name}`,
    finding.severity !== severity && `${finding.severity} severity`,
    `${finding.confidence} confidence`,
  ].filter(Boolean);
  return el(
    "div.entry",
    el("p.entry-head", head, markBadge(finding.new && "new"), el("span.muted", notes.join(" · "))),
    el(`div.roles.${finding.severity}`, roles),
  );
}

function fillRule(rule) {
  showDetails(
    el("h2", rule.title),
    [ruleNumber(rule), severityBadge(rule.severity), el("code.muted", rule.id)],
    el("p.lead", rule.description),
    facts([
      ["What to do", rule.remedy],
      ["Limits", rule.doesNotProve],
    ]),
    part(
      "Where",
      paged(el("div"), rule.findings, 20, (finding) => combination(finding, rule.severity)),
    ),
  );
}
