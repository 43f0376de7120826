// The filters and the table of association rules. Charts follow the filters through `whenFiltered`.
"use strict";

const PAGE_ROWS = 12;
const FORMATS = { count: whole, support: smallPercent, confidence: percent, lift: ratio, excess: whole, consequent_value: ratio };

const form = document.getElementById("filters");
const filters = form.elements;
const table = document.getElementById("rules");
const sorters = [...table.querySelectorAll("th[data-measure]")];
const view = { rules: data.rules, measure: "excess", descending: true, start: 0 };
const followers = [];

const itemsOf = (rule) => [...rule.antecedent, ...rule.consequent];
const segmentOf = (rule) => filters.segment.options[rule.segment + 1].text;
const searchable = (text) => text.normalize("NFD").replace(/\p{Diacritic}/gu, "").toLowerCase();
const itemTexts = data.items.map((item) => searchable(`${item.label} ${item.name}`));

function matchingRules() {
  const words = searchable(filters.search.value).split(/\s+/).filter(Boolean);
  const [item, side, segment] = [filters.chosen.value, filters.side.value, filters.segment.value];
  const [confidence, lift] = [Number(`${filters.confidence.value || 0}e-2`), Number(filters.lift.value)];
  const onlySure = filters.sure.checked;
  return data.rules.filter((rule) => {
    const items = side ? rule[side] : itemsOf(rule);
    return (
      (item === "" || items.includes(Number(item))) &&
      words.every((word) => items.some((each) => itemTexts[each].includes(word))) &&
      (segment === "" || rule.segment === Number(segment)) &&
      rule.confidence >= confidence &&
      rule.lift >= lift &&
      !(onlySure && rule.doubtful)
    );
  });
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function itemChip(item) {
  const { label, name } = data.items[item];
  return Object.assign(element("button", "chip", label), { title: name, onclick: () => chooseItem(item) });
}

function ruleRow(rule) {
  const numbers = sorters.map(({ dataset: { measure }, textContent }) => {
    const cell = element("td", `number ${measure}`, FORMATS[measure](rule[measure]));
    cell.dataset.caption = textContent;
    return cell;
  });
  const doubt = rule.doubtful ? [element("span", "doubt", "could be chance")] : [];
  return element(
    "tr",
    "",
    ...(rule.segment === null ? [] : [element("td", "segment", segmentOf(rule))]),
    element("td", "if", ...rule.antecedent.map(itemChip)),
    element("td", "then", ...rule.consequent.map(itemChip), ...doubt),
    ...numbers,
  );
}

function showTable(start) {
  const { rules, measure, descending } = Object.assign(view, { start });
  const sign = descending ? -1 : 1;
  const sorted = [...rules].sort((a, b) => (a[measure] === null) - (b[measure] === null) || sign * (a[measure] - b[measure]));
  const end = Math.min(start + PAGE_ROWS, rules.length);
  table.tBodies[0].replaceChildren(...sorted.slice(start, end).map(ruleRow));
  for (const sorter of sorters) {
    sorter.ariaSort = sorter.dataset.measure !== measure ? null : descending ? "descending" : "ascending";
  }
  const range = rules.length ? `${whole(start + 1)} to ${whole(end)} of ${whole(rules.length)}` : "No rule on this page meets the filters.";
  document.getElementById("range").textContent = range;
  document.getElementById("previous").disabled = start === 0;
  document.getElementById("next").disabled = end === rules.length;
}

function showMatches() {
  view.rules = matchingRules();
  const among = view.rules.length < data.rules.length ? `${whole(view.rules.length)} of ` : "";
  document.getElementById("matches").textContent = among + counted(data.rules.length, "rule");
  showTable(0);
}

let chartTimer;

function applyFilters() {
  showMatches();
  // Charts take longer to draw, so they wait for a pause in the typing.
  clearTimeout(chartTimer);
  chartTimer = setTimeout(() => followers.forEach((follow) => follow(view.rules)), 150);
}

function whenFiltered(follow) {
  followers.push(follow);
  follow(view.rules);
}

// Choosing the same item again lets go of it.
function chooseItem(item) {
  filters.chosen.value = filters.chosen.value === String(item) ? "" : item;
  applyFilters();
}

for (const sorter of sorters) {
  sorter.onclick = () => {
    view.descending = view.measure !== sorter.dataset.measure || !view.descending;
    view.measure = sorter.dataset.measure;
    showTable(0);
  };
}
document.getElementById("previous").onclick = () => showTable(view.start - PAGE_ROWS);
document.getElementById("next").onclick = () => showTable(view.start + PAGE_ROWS);
form.oninput = applyFilters;
form.onsubmit = (event) => event.preventDefault();
// The fields are cleared only after this event.
form.onreset = () => setTimeout(applyFilters);
showMatches();
