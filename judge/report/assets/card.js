// The card of one solution on one case.

const PROSE = ["why", "hint", "used", "worker", "from", "no picture"];
const dialog = document.querySelector("dialog");

function markedLine(line, lead) {
  const [first = " ", ...rest] = line.slice(lead.length);
  return element("span", "", lead, element("mark", "", first), rest.join(""), "\n");
}

// A browser's wide letters are not exactly two spaces, so an unseen copy of them places the caret.
function pointerLine(line, lead) {
  const place = line.replace("^", "").trim();
  return element("span", "pointer", element("span", "unseen", lead), element("i", "", "^ "), place, "\n");
}

function field(label, ...content) {
  const made = element("div", "field", element("dt", "", label), element("dd", "", ...content));
  made.dataset.field = label;
  return made;
}

function storedField([label, lines, pointer, lead]) {
  if (label === "svg") {
    return field("picture", Object.assign(new Image(), { src: lines[0], alt: "A picture of this case" }));
  }
  if (PROSE.includes(label)) return field(label, lines.join("\n"));
  const shown = lines.map((line, at) => {
    if (at === pointer) return pointerLine(line, lead);
    return at + 1 === pointer ? markedLine(line, lead) : `${line}\n`;
  });
  return field(label, element("pre", "", ...shown));
}

function commandField(command) {
  const text = element("pre", "", command);
  const button = element("button", "copy", "Copy");
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(command);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(text); // a page served over plain HTTP has no clipboard
      button.textContent = "Selected";
    }
  };
  return field("rerun", text, button);
}

function cardFields(problem, solution, caseIndex) {
  const { verdict, failed, unexpected, ran } = outcome(solution, caseIndex);
  const compiled = verdict !== "CE";
  const card = problem.cards[`${problem.solutions.indexOf(solution)},${compiled ? caseIndex : 0}`];
  const input = compiled ? problem.inputs[caseIndex] : [];
  const stored = (indexes = []) => indexes.map((index) => storedField(problem.parts[index]));
  const fields = stored(card?.[0]);
  if (verdict === "SKIP") {
    fields.push(field("why", `not run: ${solution.skips.findLast(([from]) => from <= caseIndex)[1]}`));
  } else if (verdict === "RAN" && !fields.length) {
    fields.push(field("why", "it finished, but there is no answer to check its output against"));
  }
  if (failed && !unexpected) fields.push(field("note", `it is expected to get ${solution.expected}`));
  if (ran && !fields.some((each) => each.dataset.field === "used")) {
    const time = `${timeText(solution, caseIndex)} of ${problem.limitText}`;
    fields.push(field("used", `${time}, ${solution.mib[caseIndex]} MiB`));
  }
  fields.push(...stored(input), ...stored(card?.[1]));
  if (!input || (failed && !card)) {
    fields.push(field("note", "The page is full, so it holds no more about this case; the command shows it."));
  }
  const start = solution.rerun || `${problem.run} ${solution.option}`;
  const caseOption = problem.options[caseIndex] ?? `-c ${problem.cases[caseIndex]}`;
  return [...fields, commandField(solution.keepsState ? start : `${start} ${caseOption}`)];
}

// Shows the card that the address names, or closes the open one if it names none.
function showCard() {
  const [problemName, solutionName, caseName] = CARD_KEYS.map((key) => readAddress().get(key));
  const isWanted = (solution) => solution.name === solutionName;
  const problem = data.problems.find((each) => each.name === problemName && each.solutions.some(isWanted));
  const caseIndex = problem?.cases.indexOf(caseName) ?? -1;
  if (caseIndex < 0) return dialog.close();
  const solution = problem.solutions.find(isWanted);
  const { verdict, style } = outcome(solution, caseIndex);
  const where = verdict === "CE" ? "" : element("span", "quiet", ` on ${caseName}`);
  dialog.querySelector("h2").replaceChildren(element("b", `badge ${style}`, verdict), ` ${solution.name}`, where);
  dialog.querySelector("dl").replaceChildren(...cardFields(problem, solution, caseIndex));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

function openCard(names) {
  pushCard(names);
  showCard();
}

function closeCard() {
  dialog.close();
  popCard();
}

dialog.querySelector(".close").onclick = closeCard;
dialog.addEventListener("cancel", closeCard);
dialog.addEventListener("mousedown", ({ target, offsetX, offsetY }) => {
  const isInside = offsetX >= 0 && offsetY >= 0 && offsetX < dialog.offsetWidth && offsetY < dialog.offsetHeight;
  if (target === dialog && !isInside) closeCard();
});
