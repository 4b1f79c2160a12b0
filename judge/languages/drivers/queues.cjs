// The queues that LeetCode has in scope. A solution's own class of the same name hides these.
// With `hasItems`, a queue that orders by priority gives out `{priority, element}`.
function supplyQueues(hasItems) {
  class Collection {
    static fromArray(values, ...options) {
      const made = new this(...options);
      for (const value of values) made.push(value);
      return made;
    }
    isEmpty() { return this.size() === 0; }
    enqueue(...values) { return this.push(...values); }
    dequeue() { return this.pop(); }
    [Symbol.iterator]() { return this.toArray()[Symbol.iterator](); }
  }

  class PriorityQueue extends Collection {
    #heap = [];
    #compare;
    constructor(compare, values) {
      super();
      this.#compare = compare?.compare ?? compare;
      for (const value of values ?? []) PriorityQueue.prototype.push.call(this, value);
    }
    size() { return this.#heap.length; }
    clear() { this.#heap = []; }
    front() { return this.#heap[0] ?? null; }
    back() { return this.toArray().at(-1) ?? null; }
    toArray() { return [...this.#heap].sort(this.#compare); }
    contains(test) { return this.#heap.some(test); }
    remove(test) {
      const removed = this.#heap.filter(test);
      this.#heap = this.toArray().filter((value) => !test(value)); // a sorted list is a heap
      return removed;
    }
    push(value) {
      const heap = this.#heap;
      let at = heap.length;
      for (let up; at && this.#compare(heap[(up = (at - 1) >> 1)], value) > 0; at = up) heap[at] = heap[up];
      heap[at] = value;
      return this;
    }
    pop() {
      const heap = this.#heap;
      if (heap.length < 2) return heap.pop() ?? null;
      const [first, moved] = [heap[0], heap.pop()];
      let at = 0;
      for (let child; (child = 2 * at + 1) < heap.length; at = child) {
        if (child + 1 < heap.length && this.#compare(heap[child], heap[child + 1]) > 0) child++;
        if (!(this.#compare(moved, heap[child]) > 0)) break;
        heap[at] = heap[child];
      }
      heap[at] = moved;
      return first;
    }
  }

  const ordered = (sign) =>
    class extends PriorityQueue {
      #priority; // set only if the queue gives out items
      constructor(options, values) {
        const priority = typeof options === "function" ? options : (options?.priority ?? ((value) => value));
        const wraps = hasItems && !options?.compare && typeof options !== "function";
        const key = wraps ? (item) => item.priority : priority;
        super(options?.compare ?? ((a, b) => (key(a) < key(b) ? -sign : key(a) > key(b) ? sign : 0)), values);
        if (wraps) this.#priority = priority;
      }
      push(element, priority) {
        return super.push(this.#priority ? { priority: priority ?? this.#priority(element), element } : element);
      }
    };

  class Deque extends Collection {
    #items = new Map();
    #first = 0;
    constructor(values) {
      super();
      for (const value of values ?? []) this.pushBack(value);
    }
    #take(place) {
      const value = this.#items.get(place) ?? null;
      this.#items.delete(place);
      return value;
    }
    size() { return this.#items.size; }
    clear() { this.#items.clear(); }
    clone() { return new this.constructor(this.toArray()); }
    front() { return this.#items.get(this.#first) ?? null; }
    back() { return this.#items.get(this.#first + this.size() - 1) ?? null; }
    toArray() { return Array.from({ length: this.size() }, (_, at) => this.#items.get(this.#first + at)); }
    pushFront(value) { return this.#items.set(--this.#first, value), this; }
    pushBack(value) { return this.#items.set(this.#first + this.size(), value), this; }
    popFront() { return this.#take(this.#first++); }
    popBack() { return this.#take(this.#first + this.size() - 1); }
    push(value) { return this.pushBack(value); }
    pop() { return this.popFront(); }
  }

  const [MinPriorityQueue, MaxPriorityQueue] = [ordered(1), ordered(-1)];
  Object.assign(globalThis, { PriorityQueue, MinPriorityQueue, MaxPriorityQueue, Deque, Queue: Deque });
}

