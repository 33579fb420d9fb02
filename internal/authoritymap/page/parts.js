// Small pieces of the page. Scanned text only ever becomes a text node.

const byId = (id) => document.getElementById(id);

// el("p.note", {title: "…"}, "text", child) makes an element. Empty children are left out.
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(element, children.shift());
  element.append(...children.flat().filter(Boolean));
  return element;
}

const button = (selector, onclick, ...children) => el(`button.${selector}`, { type: "button", onclick }, ...children);
const decisionBadge = (decision) => el(`span.badge.${decisions[decision].tone}`, decisions[decision].label);
const severityBadge = (severity) => el(`span.badge.${severity}`, sentence(severity));
const markBadge = (mark) => mark && el("span.badge.mark", sentence(mark));
const ruleNumber = (rule) => el(`span.number.${rule.severity}`, String(rule.number));
const dot = (decision) => el(`span.dot.${decisions[decision].tone}`, { title: decisions[decision].label });
const actionChip = (action) =>
  button("chip", () => showAction(action), dot(action.decision), el("span.name", action.name), markBadge(action.mark));

// paged shows the first items in a container, and the rest on request.
function paged(container, items, first, render) {
  let shown = 0;
  const more = button("plain.more", () => {
    const [element] = add(Math.max(first, 200));
    element.tabIndex = element.tabIndex < 0 ? -1 : 0;
    element.focus();
  });
  function add(n) {
    const elements = items.slice(shown, (shown += n)).map((item) => render(item));
    more.remove();
    container.append(...elements);
    if (shown < items.length) {
      more.textContent = `${(items.length - shown).toLocaleString("en")} more…`;
      container.append(more);
    }
    return elements;
  }
  add(items.length === first + 1 ? first + 1 : first);
  return container;
}

function commandBox(command) {
  const code = el("code", command);
  const copy = button(
    "plain.copy",
    async () => {
      getSelection().selectAllChildren(code);
      try {
        await navigator.clipboard.writeText(command);
        copy.textContent = "Copied";
      } catch {
        copy.textContent = "Selected";
      }
    },
    "Copy",
  );
  copy.setAttribute("aria-live", "polite");
  copy.onblur = () => (copy.textContent = "Copy");
  return el("div.command", code, copy);
}

// contrast marks the words of a text that another lacks, with some of what stands around them.
function contrast(text, other) {
  const context = 40;
  const [own, others] = [text, other].map((side) => side.split(/(\s+)/));
  const shared = Math.min(own.length, others.length);
  let start = 0;
  let end = 0;
  while (start < shared && own[start] === others[start]) start++;
  while (start + end < shared && own.at(-1 - end) === others.at(-1 - end)) end++;
  const stop = own.length - end;
  return [
    start > context && "… ",
    own.slice(Math.max(0, start - context), start).join(""),
    stop > start && el("mark", own.slice(start, stop).join("")),
    own.slice(stop, stop + context).join(""),
    end > context && " …",
  ];
}

const lineTones = { "+": "came", "-": "went", "@": "place" };
const diffLine = (line) => el(`span.${lineTones[line[0]] ?? "stays"}`, line);

// changeEntry leads to what a change is about, except to the action whose panel it stands in.
function changeEntry(change, within) {
  const named = change.actions.filter((action) => action !== within);
  const side = (label, text, other) =>
    text && el(`div.side.${label.toLowerCase()}`, el("span.muted", label), el("p.prose", contrast(text, other)));
  return el(
    "div.entry",
    el(
      "p.entry-head",
      severityBadge(change.severity),
      el("strong", change.title),
      change.file && el("code.muted", position(change)),
    ),
    el("p.prose", change.message),
    change.rule && ruleButton(change.rule),
    named.length > 0 && paged(el("div.chips"), named, 6, actionChip),
    change.before &&
      el("div.sides", side("Before", change.before, change.after), side("After", change.after, change.before)),
    change.lines.length > 0 && el("pre.lines", change.lines.map(diffLine)),
    change.accept && commandBox(change.accept),
  );
}

function fillSelect(select, all, options) {
  select.append(new Option(all, ""), ...options.map(([value, label]) => new Option(label, value)));
  select.hidden = options.length < 2;
}

// showValue falls back to a select's first option where the address names one that this map lacks.
function showValue(control, value) {
  if (control.value !== value) control.value = value;
  if (control.selectedIndex < 0) control.selectedIndex = 0;
}

const scopeOptions = () => scopes.map((scope) => [scope.key, `${scope.name} (${scope.drawn.length})`]);

function goTo(id) {
  byId(id).focus({ preventScroll: true });
  byId(id).scrollIntoView();
}
