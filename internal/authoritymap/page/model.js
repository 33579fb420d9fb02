"use strict";

// The data, with indexes replaced by the records that they stand for.

const data = JSON.parse(document.getElementById("data").textContent);

// The decisions, tightest first.
const decisions = {
  gate: { tone: "gate", label: "Gate", meaning: "high-risk" },
  review_fail_closed: { tone: "review", label: "Review", meaning: "needs a look" },
  pass_through: { tone: "pass", label: "Pass", meaning: "only reads" },
};
const decisionOrder = Object.keys(decisions);

const words = (code) => code.replaceAll("_", " ");
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const sentence = (code) => capital(words(code));
const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const position = (at) => (at.line ? `${at.file}:${at.line}` : at.file);
const unique = (items) => [...new Set(items)];

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

const severityWeight = { critical: 8, high: 4, medium: 2, low: 1 };

// A key starts with its package's folder, which is left out where the rest is enough.
const shortName = (scope) =>
  scope.kind === "list" ? scope.file : scope.kind === "unattached" ? scope.key : scope.key.split(/[:#]/).at(-1);
for (const [name, sharing] of groupBy(data.scopes, shortName)) {
  for (const scope of sharing)
    Object.assign(scope, { name: sharing.length === 1 && name ? name : scope.key, actions: [], borrowed: new Set() });
}
for (const action of data.actions) {
  action.scope = data.scopes[action.scope];
  action.scope.actions.push(action);
  action.decision = action.classification.decision;
  action.capabilities = action.can.map((capability) => capability.name);
  action.indirect = action.can.filter((capability) => capability.indirect).map((capability) => capability.name);
  action.rules = new Set();
  action.inFindings = new Set();
  action.changes = [];
  action.forbidden = [];
  action.text = [
    action.name,
    action.description,
    action.file,
    action.scope.key,
    action.route?.path,
    ...action.capabilities.map(words),
  ]
    .join("\n")
    .toLowerCase();
}
// An id stands for an action in the address, and outlasts a new scan.
for (const [id, sharing] of groupBy(data.actions, (action) => `${action.scope.key}/${action.name}`)) {
  sharing.forEach((action, i) => (action.id = i ? `${id}/${i + 1}` : id));
}
data.rules.forEach((rule, i) => {
  rule.number = i + 1;
  for (const finding of rule.findings) {
    finding.scope = data.scopes[finding.scope];
    for (const member of finding.members) {
      member.action = data.actions[member.action];
      if (member.action.scope !== finding.scope) finding.scope.borrowed.add(member.action);
      member.action.rules.add(rule);
      member.action.inFindings.add(member.capability);
    }
  }
});
for (const change of data.changes) {
  const added = new Set(change.added.map((i) => data.actions[i]));
  change.actions = change.actions.map((i) => data.actions[i]);
  change.rule = data.rules.find((rule) => rule.id === change.rule);
  for (const action of change.rule ? [] : change.actions) {
    action.changes.push(change);
    action.mark = added.has(action) || action.mark === "new" ? "new" : "changed";
  }
}

for (const violation of data.forbidden) {
  violation.actions = violation.actions.map((i) => data.actions[i]);
  for (const action of violation.actions) action.forbidden.push(violation);
}

// Weight orders actions by how much they need a look.
for (const action of data.actions) {
  action.urgency =
    Math.max(0, ...[...action.rules].map((rule) => severityWeight[rule.severity])) + (action.mark ? 10 : 0);
  action.weight =
    10000 * (2 - decisionOrder.indexOf(action.decision)) +
    100 * action.urgency +
    10 * action.rules.size +
    action.can.length;
}
const byWeight = (a, b) => b.weight - a.weight;
const actions = [...data.actions].sort(byWeight);
for (const scope of data.scopes) {
  // A scope that hands work to others is drawn with those of their actions that are in its findings.
  scope.drawn = [...scope.actions, ...scope.borrowed].sort(byWeight);
  const urgency = scope.drawn.reduce((most, action) => Math.max(most, action.urgency), 0);
  scope.weight = 1e6 * urgency + scope.drawn.slice(0, 5).reduce((sum, action) => sum + action.weight + 1, 0);
}
const scopes = data.scopes.filter((scope) => scope.drawn.length > 0).sort(byWeight);
const scopeByKey = (key) => scopes.find((scope) => scope.key === key);
