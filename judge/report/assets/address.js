// The open card and the filters live in the address, so that it can be reloaded and shared.

const CARD_KEYS = ["problem", "solution", "case"];

function readAddress() {
  return new URLSearchParams(location.hash.slice(1));
}

// Returns the present address with these keys changed. An empty value removes its key.
function addressWith(changes) {
  const address = readAddress();
  for (const [key, value] of Object.entries(changes)) {
    if (value) address.set(key, value);
    else address.delete(key);
  }
  return `#${address}`;
}

function addressWithoutCard() {
  return addressWith(Object.fromEntries(CARD_KEYS.map((key) => [key, ""])));
}

// A card is a step of its own in the history, so that Back closes it.
function pushCard(names) {
  history.pushState({ isCard: true }, "", addressWith(names));
}

function popCard() {
  if (history.state?.isCard) history.back();
  else history.replaceState(null, "", addressWithoutCard());
}

// Gives a card that was reached by a shared address a step to go back to.
function adoptCard() {
  if (!readAddress().has("case") || history.state?.isCard) return;
  const address = location.hash;
  history.replaceState(null, "", addressWithoutCard());
  history.pushState({ isCard: true }, "", address);
}

// One problem's filters, order and pages. Changing them adds no step to the history.
function problemState(index) {
  const keyOf = (name) => (index ? `${name}.${index + 1}` : name);
  return {
    read: (name) => readAddress().get(keyOf(name)) ?? "",
    write(changes) {
      const entries = Object.entries(changes).map(([name, value]) => [keyOf(name), value]);
      history.replaceState(history.state, "", addressWith(Object.fromEntries(entries)));
    },
  };
}

// Cuts out one page of a list, and sets the two buttons that turn it.
function pageOf(items, size, state, name, [back, forward], redraw) {
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  const number = Math.min(last, Math.max(0, parseInt(state.read(name)) || 0));
  for (const [button, to] of [[back, number - 1], [forward, number + 1]]) {
    button.hidden = last === 0;
    button.disabled = to < 0 || to > last;
    button.onclick = () => {
      state.write({ [name]: to });
      redraw();
    };
  }
  const first = number * size;
  const page = items.slice(first, first + size);
  return { page, range: `${first + 1} to ${first + page.length} of ${items.length}` };
}
