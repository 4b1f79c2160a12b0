// Draws the matrix a page at a time, and the cards. Users' text only ever becomes text nodes.
"use strict";

const CASES_A_PAGE = 100;
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const data = JSON.parse(document.getElementById("data").textContent);
const dialog = document.querySelector("dialog");

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function outcome(solution, caseIndex) {
  const letter = solution.verdicts[caseIndex];
  const [verdict, failed] = data.verdicts[letter.toLowerCase().charCodeAt(0) - "a".charCodeAt(0)];
  const unexpected = letter !== letter.toLowerCase();
  const passed = verdict === "AC" ? "accepted" : "quiet";
  const style = unexpected ? "unexpected" : failed ? "expected" : passed;
  return { verdict, failed, unexpected, style, ran: verdict !== "SKIP" && verdict !== "CE" };
}

// A browser's wide letters are not exactly two spaces, so an unseen copy of them places the caret.
function pointerLine(line, lead) {
  const parts = lead ? [element("span", "unseen", lead), line.trimStart()] : [line];
  return element("span", "pointer", ...parts, "\n");
}

function cardRow([label, lines, pointer, lead]) {
  if (label === "svg") {
    const image = Object.assign(new Image(), { src: lines[0], alt: "A picture of this case" });
    return [element("dt", "", "picture"), element("dd", "", image)];
  }
  const shown = lines.map((line, at) => (at === pointer ? pointerLine(line, lead) : line + "\n"));
  return [element("dt", "", label), element("dd", "", element("pre", "", ...shown))];
}

function openCard(problem, solutionIndex, caseIndex) {
  const solution = problem.solutions[solutionIndex];
  const name = problem.cases[caseIndex];
  const { verdict, failed, style, ran } = outcome(solution, caseIndex);
  const card = problem.cards[`${solutionIndex},${caseIndex}`];
  const input = problem.inputs[caseIndex];
  const [cause, evidence] = card ?? [[], []];
  const rows = [...cause, ...(input ?? []), ...evidence].map((index) => problem.parts[index]);
  if (ran && !rows.some(([label]) => label === "used")) {
    const used = `${solution.ms[caseIndex]} of ${problem.limit} ms, ${solution.mib[caseIndex]} MiB`;
    rows.splice(cause.length, 0, ["used", [used]]);
  }
  if (!input || (failed && !card)) {
    rows.push(["note", ["This page holds no more about this case; the command shows it."]]);
  }
  const caseOption = problem.options[caseIndex] ?? `-c ${name}`;
  rows.push(["rerun", [`${problem.run} ${solution.option} ${caseOption}`]]);
  const badge = element("span", `badge ${style}`, verdict);
  dialog.querySelector("h2").replaceChildren(badge, ` ${solution.name} on ${name}`);
  dialog.querySelector("dl").replaceChildren(...rows.flatMap(cardRow));
  dialog.showModal();
}

function matrixCell(problem, solutionIndex, caseIndex) {
  const solution = problem.solutions[solutionIndex];
  const { verdict, unexpected, style, ran } = outcome(solution, caseIndex);
  const ms = solution.ms[caseIndex];
  const time = element("small", "", ran ? ` ${ms} ms` : "");
  const button = element("button", style, verdict + (unexpected ? " !" : ""), time);
  button.style.setProperty("--share", `${Math.min(100, Math.floor((100 * ms) / problem.limit))}%`);
  button.tabIndex = -1;
  button.onclick = () => openCard(problem, solutionIndex, caseIndex);
  return element("td", "", button);
}

function heading(text, scope) {
  return Object.assign(element("th", "", text), { scope });
}

// The matrix is one stop for Tab; the arrow keys move inside it.
function navigate(body) {
  body.addEventListener("focusin", ({ target }) => {
    body.querySelector("[tabindex='0']").tabIndex = -1;
    target.tabIndex = 0;
  });
  body.addEventListener("keydown", (event) => {
    if (!(event.key in MOVES)) return;
    event.preventDefault();
    const [down, right] = MOVES[event.key];
    const cell = event.target.closest("td");
    const row = body.rows[cell.parentElement.sectionRowIndex + down];
    row?.cells[cell.cellIndex + right]?.querySelector("button")?.focus();
  });
}

function setUp(section, problem) {
  if (!problem.solutions.length) return; // it has no tables
  const find = (selector) => section.querySelector(selector);
  const body = find(".matrix tbody");
  let matching = [];
  let first = 0;

  function draw(start) {
    first = start;
    const page = matching.slice(first, first + CASES_A_PAGE);
    const rows = page.map((caseIndex) => {
      const cells = problem.solutions.map((_, index) => matrixCell(problem, index, caseIndex));
      return element("tr", "", heading(problem.cases[caseIndex], "row"), ...cells);
    });
    body.replaceChildren(...rows);
    body.querySelector("button")?.setAttribute("tabindex", "0");
    find(".tall").scrollTop = 0;
    find(".previous").disabled = first === 0;
    find(".next").disabled = first + page.length >= matching.length;
    find(".shown").textContent = page.length
      ? `Cases ${first + 1} to ${first + page.length} of ${matching.length}`
      : "No case matches";
  }

  function filter() {
    const search = find(".search").value.toLowerCase();
    const wanted = find(".surprises").checked ? "unexpected" : find(".failures").checked && "failed";
    matching = [...problem.cases.keys()].filter(
      (index) =>
        problem.cases[index].toLowerCase().includes(search) &&
        (!wanted || problem.solutions.some((solution) => outcome(solution, index)[wanted])),
    );
    draw(0);
  }

  const names = ["Case", ...problem.solutions.map((solution) => solution.name)];
  find(".matrix thead").append(element("tr", "", ...names.map((name) => heading(name, "col"))));
  find(".controls").addEventListener("input", filter);
  find(".previous").onclick = () => draw(first - CASES_A_PAGE);
  find(".next").onclick = () => draw(first + CASES_A_PAGE);
  for (const button of section.querySelectorAll(".culprit")) {
    const index = Number(button.dataset.solution);
    button.onclick = () => openCard(problem, index, problem.solutions[index].culprit);
  }
  navigate(body);
  filter();
}

dialog.querySelector(".close").onclick = () => dialog.close();
document.querySelectorAll(".problem").forEach((section, at) => setUp(section, data.problems[at]));
