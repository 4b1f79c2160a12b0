// The matrix of cases by the listed solutions, a page of cases at a time.

const CASES_A_PAGE = 100;
const narrowScreen = matchMedia("(max-width: 50rem)");
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function matrixCell(problem, solution, caseIndex) {
  const { verdict, unexpected, style, ran } = outcome(solution, caseIndex);
  const name = problem.cases[caseIndex];
  const time = ran ? ` ${timeText(solution, caseIndex)}` : "";
  const sign = unexpected && !data.isClass ? element("em", "", " !") : "";
  const button = element("button", style, element("span", "", verdict, sign), element("small", "", time));
  showShare(button, problem, solution.ms[caseIndex]);
  button.title = `${solution.name} on ${name}: ${verdict}${time}`;
  button.tabIndex = -1;
  button.onclick = () => openCard({ problem: problem.name, solution: solution.name, case: name });
  return element("td", "", button);
}

// With more columns than this, a cell has room for only its verdict.
function mostWideColumns() {
  return narrowScreen.matches ? 1 : 8;
}

// A compile error says nothing about a case, so it is not counted.
function failureCount(solutions, caseIndex) {
  return solutions.map((solution) => outcome(solution, caseIndex)).filter(({ failed, ran }) => failed && ran).length;
}

function heading(text, scope) {
  return Object.assign(element("th", "", element("span", "", text)), { scope, title: text });
}

// The matrix is one stop for Tab; the arrow keys move inside it.
function navigate(body) {
  body.addEventListener("focusin", ({ target }) => {
    body.querySelector("[tabindex='0']").tabIndex = -1;
    target.tabIndex = 0;
  });
  body.addEventListener("keydown", (event) => {
    if (!(event.key in MOVES) || event.altKey) return;
    event.preventDefault();
    const [down, right] = MOVES[event.key];
    const cell = event.target.closest("td");
    const row = body.rows[cell.parentElement.sectionRowIndex + down];
    row?.cells[cell.cellIndex + right]?.querySelector("button")?.focus();
  });
}

// Returns the indexes of the cases that the filters leave, in the chosen order.
function matchingCases(problem, solutions, state) {
  const search = state.read("cases").toLowerCase();
  const wanted = state.read("unexpected") ? "unexpected" : state.read("failures") && "failed";
  const matching = [...problem.cases.keys()].filter(
    (index) =>
      problem.cases[index].toLowerCase().includes(search) &&
      (!wanted || solutions.some((solution) => outcome(solution, index)[wanted])),
  );
  const order = state.read("order");
  if (!order) return matching;
  const slowest = (index) => Math.max(...solutions.map((solution) => solution.ms[index]));
  const failures = (index) => failureCount(solutions, index);
  const weights = [...problem.cases.keys()].map(order === "time" ? slowest : failures);
  return matching.sort((one, other) => weights[other] - weights[one]);
}

// `matching` are the solutions that pass the filters, and `listed` those of them on this page.
function drawMatrix(section, problem, { matching, listed }, state, redraw) {
  const find = (selector) => section.querySelector(selector);
  const cases = matchingCases(problem, matching, state);
  const { page, range } = pageOf(cases, CASES_A_PAGE, state, "casePage", [find(".previous"), find(".next")], redraw);
  const names = ["Case", ...listed.map((solution) => solution.name)];
  const rows = page.map((index) => {
    const cells = listed.map((solution) => matrixCell(problem, solution, index));
    const name = heading(problem.cases[index], "row");
    if (data.isClass) name.dataset.failures = failureCount(matching, index) || "";
    return element("tr", "", name, ...cells);
  });
  find(".cases").hidden = !listed.length;
  find(".matrix").classList.toggle("dense", listed.length > mostWideColumns());
  find(".matrix").style.setProperty("--columns", listed.length);
  find(".matrix thead").replaceChildren(element("tr", "", ...names.map((name) => heading(name, "col"))));
  find(".matrix tbody").replaceChildren(...rows);
  find(".matrix button")?.setAttribute("tabindex", "0");
  find(".tall").scrollTop = 0;
  find(".shown").textContent = page.length ? `Cases ${range}` : "No case matches";
}
