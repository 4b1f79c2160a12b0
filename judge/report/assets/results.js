// Reads the page's data. Users' text only ever becomes text nodes.

const data = JSON.parse(document.getElementById("data").textContent);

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

function timeText(solution, caseIndex) {
  const ms = solution.ms[caseIndex];
  const time = ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(2)} s`;
  return solution.wall.includes(caseIndex) ? `${time} wall` : time;
}

// Sets the length of the bar that shows a time against the limit.
function showShare(target, problem, ms) {
  target.style.setProperty("--share", `${Math.min(100, Math.floor((100 * ms) / problem.limit))}%`);
}
