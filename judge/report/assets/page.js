// Connects the controls to the address, and draws the page from it.

// Returns a function that brings one problem's section into line with the address.
function setUp(section, index) {
  if (!section.querySelector(".solutions")) return () => {};
  const problem = data.problems[index];
  const state = problemState(index);
  const controls = section.querySelectorAll("[data-state]");
  const drawTable = solutionsTable(section, problem, state, redraw);
  let drawn;

  function redraw() {
    // Opening or closing a card leaves the tables alone, and so their focus and scrolling.
    const keys = ["sort", "page", "casePage", ...[...controls].map((control) => control.dataset.state)];
    const wanted = JSON.stringify([narrowScreen.matches, ...keys.map(state.read)]);
    if (wanted === drawn) return;
    drawn = wanted;
    for (const control of controls) {
      const value = state.read(control.dataset.state);
      if (control.type === "checkbox") control.checked = Boolean(value);
      else if (control.value !== value) control.value = value;
    }
    drawMatrix(section, problem, drawTable(), state, redraw);
  }

  for (const control of controls) {
    control.autocomplete = "off"; // or the browser restores it, whatever the address says
    control.oninput = () => {
      const value = control.type === "checkbox" ? control.checked && "1" : control.value;
      state.write({ casePage: "", [control.dataset.state]: value });
      if (!control.closest(".cases")) state.write({ page: "" });
      redraw();
    };
  }
  navigate(section.querySelector(".matrix tbody"));
  return redraw;
}

const redraws = [...document.querySelectorAll(".problem")].map(setUp);

function drawPage() {
  for (const redraw of redraws) redraw();
  showCard();
}

for (const share of document.querySelectorAll(".shares i")) share.style.flexGrow = share.dataset.count;
document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault(); // its own address would drop the filters
  openCard(Object.fromEntries(new URLSearchParams(link.hash.slice(1))));
});
addEventListener("popstate", drawPage);
narrowScreen.addEventListener("change", () => redraws.forEach((redraw) => redraw()));
adoptCard();
drawPage();
