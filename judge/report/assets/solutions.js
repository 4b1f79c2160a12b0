// Filters, sorts and pages the table of solutions, whose rows are in the page already.

const ROWS_A_PAGE = 40;
const STRIP_STEPS = 60;
const WORST_FIRST = ["unexpected", "expected", "quiet", "accepted"];
const LARGEST_FIRST = ["time", "memory"];
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

// Paints a solution's cases from left to right. Where several share a step, the worst shows.
function paintStrip(strip, solution) {
  const cases = solution.verdicts.length;
  const steps = Array.from({ length: Math.min(cases, STRIP_STEPS) }, () => new Set());
  for (let index = 0; index < cases; index++) {
    steps[Math.floor((index * steps.length) / cases)].add(outcome(solution, index).style);
  }
  const stops = steps.map((styles, at) => {
    const worst = WORST_FIRST.find((style) => styles.has(style));
    return `var(--${worst}-fill) 0 ${(100 * (at + 1)) / steps.length}%`;
  });
  strip.style.background = `linear-gradient(to right, ${stops})`;
}

function sorted(rows, order) {
  const key = order.replace(/^-/, "");
  const compare = ({ dataset: one }, { dataset: other }) => {
    if (key === "name") return byName(one.name, other.name);
    if (key !== "verdict") return one[key] - other[key];
    return WORST_FIRST.indexOf(one.style) - WORST_FIRST.indexOf(other.style) || byName(one.verdict, other.verdict);
  };
  return key ? [...rows].sort((one, other) => (order === key ? 1 : -1) * compare(one, other)) : rows;
}

function isListed({ dataset: { name, style } }, state) {
  const failed = style === "unexpected" || style === "expected" || (data.isClass && style === "quiet");
  if (state.read("unexpected") && style !== "unexpected") return false;
  return (failed || !state.read("failures")) && name.toLowerCase().includes(state.read("find").toLowerCase());
}

// Returns a function that draws the table, and gives the solutions for the matrix.
function solutionsTable(section, problem, state, redraw) {
  const find = (selector) => section.querySelector(selector);
  const rows = [...find(".solutions tbody").rows];
  const solutions = new Map(problem.solutions.map((solution) => [solution.name, solution]));
  const solutionsOf = (some) => some.flatMap((row) => solutions.get(row.dataset.name) ?? []);
  const buttons = section.querySelectorAll("[data-sort]");
  for (const row of rows) {
    const [strip, time] = [row.querySelector(".strip"), row.querySelector(".time")];
    if (strip) paintStrip(strip, solutions.get(row.dataset.name));
    if (time) showShare(time, problem, row.dataset.time * 1000);
  }
  for (const button of buttons) {
    const key = button.dataset.sort;
    const turns = LARGEST_FIRST.includes(key) ? [`-${key}`, key, ""] : [key, `-${key}`, ""];
    button.onclick = () => {
      state.write({ sort: turns[turns.indexOf(state.read("sort")) + 1] ?? turns[0], page: "" });
      redraw();
    };
  }

  return () => {
    const order = state.read("sort");
    for (const button of buttons) {
      const key = button.dataset.sort;
      button.parentElement.ariaSort = order === key ? "ascending" : order === `-${key}` ? "descending" : null;
    }
    const matching = sorted(rows.filter((row) => isListed(row, state)), order);
    const { page, range } = pageOf(matching, ROWS_A_PAGE, state, "page", [find(".earlier"), find(".later")], redraw);
    const noun = data.isClass ? "submitter" : "solution";
    const count = `${matching.length} of ${rows.length} ${noun}${rows.length === 1 ? "" : "s"}`;
    const filtered = matching.length < rows.length ? ` that match, among ${rows.length}` : ` ${noun}s`;
    find(".listed").textContent = page.length < matching.length ? range + filtered : count;
    find(".solutions tbody").replaceChildren(...page);
    return { matching: solutionsOf(matching), listed: solutionsOf(page) };
  };
}
