// The few functions of lodash, which LeetCode has in scope as `_`, that solutions mostly use.
function supplyLodash() {
  const picker = (by) => (typeof by === "function" ? by : by === undefined ? (item) => item : (item) => item[by]);
  // The first index whose key is not less than the value's, or with `after`, is greater.
  const bisect = (after, items, value, by) => {
    const key = picker(by);
    const wanted = key(value);
    let [low, high] = [0, items.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (after ? key(items[middle]) <= wanted : key(items[middle]) < wanted) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  const extreme = (isBetter, items, by) => {
    const key = picker(by);
    return items.reduce((best, item) => (isBetter(key(item), key(best)) ? item : best), items[0]);
  };
  const byKeys = (by) => (a, b) => {
    for (const key of (by.length ? by : [undefined]).map(picker)) {
      if (key(a) < key(b)) return -1;
      if (key(a) > key(b)) return 1;
    }
    return 0;
  };
  // site_needs.py reads these names, to refuse a solution that calls any other.
  const functions = {
    sortedIndex: (items, value) => bisect(false, items, value),
    sortedIndexBy: (items, value, by) => bisect(false, items, value, by),
    sortedLastIndex: (items, value) => bisect(true, items, value),
    sortedLastIndexBy: (items, value, by) => bisect(true, items, value, by),
    max: (items) => extreme((a, b) => a > b, items),
    maxBy: (items, by) => extreme((a, b) => a > b, items, by),
    min: (items) => extreme((a, b) => a < b, items),
    minBy: (items, by) => extreme((a, b) => a < b, items, by),
    sum: (items) => items.reduce((total, item) => total + item, 0),
    sumBy: (items, by) => functions.sum(items.map((item) => picker(by)(item))),
    last: (items) => items.at(-1),
    uniq: (items) => [...new Set(items)],
    sortedUniq: (items) => items.filter((item, at) => at === 0 || item !== items[at - 1]),
    sortBy: (items, ...by) => Object.values(items).sort(byKeys(by.flat())),
  };
  const get = (_, name) => {
    if (name in functions) return functions[name];
    throw new ReferenceError(`the judge does not supply lodash's _.${String(name)}`);
  };
  globalThis._ = new Proxy({}, { get });
}

