"use strict";

// The data, with indexes replaced by the records that they stand for.

const data = JSON.parse(document.getElementById("data").textContent);

// The decisions, tightest first.
const decisions = {
  gate: { tone: "gate", label: "Gate", meaning: "high-risk" },
  review_fail_closed: { tone: "review", label: "Review", meaning: "changes or unclear" },
  pass_through: { tone: "pass", label: "Pass", meaning: "only reads" },
};
const decisionOrder = Object.keys(decisions);

const words = (code) => code.replaceAll("_", " ");
const sentence = (code) => code.charAt(0).toUpperCase() + words(code.slice(1));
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

for (const scope of data.scopes) {
  scope.name = scope.kind === "list" ? scope.file : scope.key;
  scope.actions = [];
}
for (const action of data.actions) {
  action.scope = data.scopes[action.scope];
  action.scope.actions.push(action);
  action.decision = action.classification.decision;
  action.capabilities = action.can.map((capability) => capability.name);
  action.rules = new Set();
  action.changes = [];
  action.text = [action.name, action.description, action.file, action.scope.name, action.route?.path, ...action.capabilities.map(words)]
    .join("\n")
    .toLowerCase();
}
data.rules.forEach((rule, i) => {
  rule.number = i + 1;
  for (const finding of rule.findings) {
    finding.scope = data.scopes[finding.scope];
    for (const member of finding.members) {
      member.action = data.actions[member.action];
      member.action.rules.add(rule);
    }
  }
});
for (const change of data.changes) {
  change.actions = change.actions.map((i) => data.actions[i]);
  for (const action of change.actions) {
    action.changes.push(change);
    action.mark = change.adds || action.mark === "new" ? "new" : "changed";
  }
}

// Weight orders actions by how much they need a look.
for (const action of data.actions) {
  const findings = [...action.rules].reduce((sum, rule) => sum + severityWeight[rule.severity], 0);
  action.weight = 1000 * (2 - decisionOrder.indexOf(action.decision)) + (action.mark ? 500 : 0) + 10 * findings + action.can.length;
}
const byWeight = (a, b) => b.weight - a.weight;
const actions = [...data.actions].sort(byWeight);
for (const scope of data.scopes) {
  scope.actions.sort(byWeight);
  scope.weight = scope.actions.slice(0, 5).reduce((sum, action) => sum + action.weight + 1, 0);
}
const scopes = data.scopes.filter((scope) => scope.actions.length > 0).sort(byWeight);
